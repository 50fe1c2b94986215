"""Games on dice that somebody else has had: the daily game, and a race against a ghost."""

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.callers import Caller
from doorserver.hall.context import Context
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.model.games import Record, Terms
from doorserver.model.modes import DAILY, GHOST, Seed
from doorserver.model.seats import Ghost
from doorserver.names import tagged
from doorserver.rules.rulesets import RULESETS
from doorserver.store import daily, games

_SECRET = "Those are the daily game's dice, which are secret until its day is over."


class KnownDice:
    def __init__(self, context: Context, tables: Tables) -> None:
        self._context, self._tables = context, tables

    async def daily(self, caller: Caller) -> Table | None:
        """The caller's daily game; None if they have had today's."""
        context, player = self._context, caller.player
        if table := self._tables.playing(player.id, DAILY):
            if context.is_sealed(table.state.setup):
                return table
            await self._tables.umpire.resign_for(player.id, table)  # too old to count
        if player.guest:
            raise Refused("The daily game is one try each, so it needs a handle of your own.")
        if await context.db.read(daily.has_tried, player.id, context.today):
            return None
        await self._tables.check_allowance(caller)
        terms = Terms(DAILY, RULESETS[context.config.game.rules])
        return await self._tables.start(terms, [seating.person(player)], daily.enter)

    async def finished_game(self, game_id: str, viewer: int) -> Record:
        """The only way for a caller to see a past game, so that it gives no dice away."""
        db = self._context.db
        record = await db.read(games.find, game_id)
        if record is None or record.finished is None:
            raise Refused("That game has not finished.")
        sealed = self._context.is_sealed(record.setup)
        if sealed and not await db.read(daily.has_played_out, viewer, record.setup.day):
            raise Refused(_SECRET)
        return record

    async def ghost(self, caller: Caller, game_id: str, seat: int) -> Table:
        player = caller.player
        self._tables.check_open_games(player.id, GHOST)
        record = await self.finished_game(game_id, player.id)
        past, raced = record.setup, record.setup.seats[seat]
        if self._context.is_sealed(past):
            raise Refused(_SECRET)  # the race could be reviewed and exported by anyone
        if past.terms.mode.seed is Seed.A_PAST_GAMES or not record.replayed().cards[seat].complete:
            raise Refused("Only a card that was played out on fresh dice can be raced.")
        await self._tables.check_allowance(caller)
        ghost = Ghost(tagged(raced.name, "ghost"), game_id, seat, raced.stream)
        seats = (evolve(seating.person(player), stream=raced.stream), ghost)
        return await self._tables.start(
            Terms(GHOST, past.terms.rules),
            seats,
            lambda _, setup: evolve(setup, cup=past.cup, seats=seats),
        )
