"""What follows from a move outside its table: news, ratings and the high scores."""

from attrs import evolve

from doorserver.hall.callers import Online
from doorserver.hall.leaders import Leaders
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.state import TableState
from doorserver.hall.table import Table
from doorserver.model.modes import Ladder
from doorserver.names import short
from doorserver.store.results import Outcome


class Aftermath:
    def __init__(self, online: Online, leaders: Leaders, newsroom: Newsroom) -> None:
        self._online, self._leaders, self._newsroom = online, leaders, newsroom

    async def finishing(self, state: TableState, outcome: Outcome) -> None:
        """The result is saved, and is about to be shown."""
        for player, change in outcome.ratings.items():
            if caller := self._online.get(player):
                caller.player = evolve(caller.player, rating=change.after)
        self._newsroom.notify(outcome.passed)
        if state.mode.ladder is Ladder.ITS_DAY:
            await self._leaders.refresh_daily(state.setup.day)
        else:
            await self._leaders.refresh(state.game.rules.id)

    def shown(self, table: Table, before: TableState, outcome: Outcome) -> None:
        self._newsroom.from_table(table, outcome.news)
        state = table.state
        if not state.mode.turns_wait or outcome.news or state.game.seat == before.game.seat:
            return
        caller = self._online.get(state.mover.player or 0)
        if caller and caller.player.id not in table.sitting:
            rival = short(before.mover.name, 16)
            caller.connection.mention(f"{rival} has moved: a turn by post waits in the lobby.")
