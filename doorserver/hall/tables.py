"""The tables in memory: live ones, and the unfinished games of whoever is on."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Container, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import islice
from typing import TypeVar

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.aftermath import Aftermath
from doorserver.hall.callers import Online
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.state import TableState
from doorserver.hall.table import Table
from doorserver.hall.umpire import Umpire
from doorserver.model.games import Record
from doorserver.model.modes import Lateness, Mode
from doorserver.model.players import Player
from doorserver.model.rows import OVERVIEW_ROWS
from doorserver.model.seats import Local, Person, Seat, players_in, taken_over
from doorserver.names import tagged
from doorserver.store import games
from doorserver.store.database import Unavailable

GRACE_SECONDS = 600  # after a restart, for somebody to come back before a clock runs
T = TypeVar("T")
log = logging.getLogger(__name__)


class Tables:
    def __init__(
        self, context: Context, online: Online, coach: Coach, aftermath: Aftermath
    ) -> None:
        self._context, self._online = context, online
        self.umpire = Umpire(context, online, coach, aftermath, self._turned)
        self.by_id: dict[str, Table] = {}
        self.on_show: dict[str, Table] = {}  # the public ones at which a player is present
        self._of_player: dict[int, list[Table]] = {}
        self._reseatings = 0

    def of(self, player: int) -> Sequence[Table]:
        """The unfinished games of a player who is on, the oldest first."""
        return self._of_player.get(player, ())

    def open(self, player: int, mode: Mode | None = None) -> list[Table]:
        """Those in which they have turns left, of one kind or of any."""
        tables = [table for table in self.of(player) if table.state.seats_of(player)]
        return [table for table in tables if table.state.mode is mode] if mode else tables

    def playing(self, player: int, mode: Mode) -> Table | None:
        """Their latest game of this kind in which they have turns left."""
        return max(self.open(player, mode), key=lambda table: table.visited, default=None)

    async def restore(self) -> None:
        self._load(await self._context.db.read(games.unattended))

    async def load_for(self, player: int) -> None:
        await self._read_and_load(games.under_way, player)

    async def load_vacated(self, numbers: Sequence[int]) -> None:
        """Games with a seat that has become nobody's, which resigns once its table is in memory.

        Call it while still `paused`, or a table may end and be forgotten as its game is read.
        """
        with suppress(Unavailable):  # then the next start loads them
            await self._read_and_load(games.unfinished, numbers)

    def let_go(self, player: int) -> None:
        """The player has hung up."""
        for table in list(self.of(player)):
            self._settle(table)

    def begin(self, state: TableState) -> Table:
        """The table of a game that has just been stored."""
        table = self._add(state, state.setup.started)
        # Whoever started it is about to sit down, and should see a bot's first move.
        self.umpire.schedule(table, at_least=1)
        self._settle(table)
        return table

    def presence_changed(self, table: Table) -> None:
        """A player has come to the table, or left it."""
        setup = table.state.setup
        if not setup.terms.public or self.by_id.get(setup.id) is not table:
            return
        if table.present:
            self.on_show[setup.id] = table
        else:
            self.on_show.pop(setup.id, None)
        self._context.lobby.changed()

    def rename(self, player: int, old: str, new: str) -> None:
        """In their own seats, and in those of their ghosts."""
        self._reseatings += 1
        changes = {(player, old): new, (None, tagged(old, "ghost")): tagged(new, "ghost")}
        for table in self.by_id.values():
            seats = table.state.setup.seats
            if any((it.player, it.name) in changes for it in seats):
                named = [
                    evolve(it, name=changes.get((it.player, it.name), it.name)) for it in seats
                ]
                self._reseat(table, named)

    @asynccontextmanager
    async def paused(self, *seated: int) -> AsyncIterator[None]:
        """No move is made at their tables meanwhile."""
        tables = {table.state.setup.id: table for player in seated for table in self.of(player)}
        async with AsyncExitStack() as held:
            for _, table in sorted(tables.items()):
                await held.enter_async_context(table.lock)
            yield

    def hand_over(
        self, gone: int, kept: int | None, vacated: Container[tuple[int, int]] = ()
    ) -> None:
        """Give a player's seats to another, or to nobody. A seat that is nobody's resigns.

        Those that are `vacated`, each a game's number and a player, go to nobody.
        """
        self._reseatings += 1
        for table in {*self.of(gone), *self.of(kept or gone)}:
            setup, seats = table.state.setup, []
            for seat in setup.seats:
                if isinstance(seat, Person | Local):
                    if (setup.number, seat.player) in vacated:
                        seat = evolve(seat, player=None)
                    elif seat.player == gone:
                        seat = evolve(seat, player=kept)
                seats.append(seat)
            self._unlist(table)
            self._reseat(table, seats)
            self._list(table)
            self._settle(table)

    def adopt(self, played: Iterable[Table], guest: Player, player: Player) -> None:
        """Give a guest's seats to their new account, at finished tables too."""
        for table in played:
            table.renumber(guest.id, player.id)
            seats = table.state.setup.seats
            self._reseat(table, [taken_over(it, guest, player) for it in seats])
        if under_way := self._of_player.pop(guest.id, None):
            self._of_player[player.id] = under_way
        self._reseatings += 1
        if player.id not in self._online:
            self.let_go(player.id)

    def close(self) -> None:
        for table in self.by_id.values():
            for timer in filter(None, (table.timer, table.reminder)):
                timer.cancel()

    async def _read_and_load(
        self, query: Callable[[sqlite3.Connection, T], list[Record]], which: T
    ) -> None:
        while True:
            reseatings = self._reseatings
            records = await self._context.db.read(query, which)
            # Otherwise what was read may have a name or a player that has since been changed.
            if reseatings == self._reseatings:
                return self._load(records)

    def _load(self, records: Iterable[Record]) -> None:
        for record in records:
            if record.setup.id in self.by_id:
                continue
            try:
                table = self._add(TableState.of(record), record.visited)
            except Refused as error:
                log.error("game %s is damaged, and was left as it is: %s", record.setup.id, error)
                continue
            self.umpire.set_clock(table, GRACE_SECONDS)
            self._settle(table)

    def _add(self, state: TableState, visited: float) -> Table:
        setup = state.setup
        if table := self.by_id.get(setup.id):
            return table
        table = self.by_id[setup.id] = Table(state, visited, self._context.clock.steady())
        self._list(table)
        self._context.lobby.changed()
        return table

    def _turned(self, table: Table) -> None:
        if table.state.game.over or self._is_in_a_lobby(table):
            self._context.lobby.changed()
        self._settle(table)

    def _is_in_a_lobby(self, table: Table) -> bool:
        """Among the tables that it lists, or the games of a player who is not at this one."""
        all_are_here = players_in(table.state.setup.seats) <= table.sitting
        return not all_are_here or table in islice(self.on_show.values(), OVERVIEW_ROWS)

    def _settle(self, table: Table) -> None:
        """Resign for players who are gone for good, and forget a table that nobody needs."""
        state, seats = table.state, table.state.setup.seats
        # A seat with no player is a deleted one's, and a guest cannot call back.
        no_account = {seat.player for seat in seats if seat.player is None or seat.player < 0}
        departed = {player for player in no_account if player not in self._online}
        if state.game.gone and state.claimable(self._context.clock.steady()):
            departed.add(state.mover.player)  # who has won, and has nobody left to claim it
        if lost := [player for player in departed if state.seats_of(player)]:
            self._context.tasks.start(self.umpire.resign_for(lost[0], table))
        elif state.game.over:
            self._drop(table)
        elif not self._needed(table):
            self._context.tasks.start(self._drop_when_still(table))

    def _needed(self, table: Table) -> bool:
        state = table.state
        moves_by_itself = state.mode.lateness is Lateness.TURN_IS_PLAYED or state.mover.automatic
        return moves_by_itself or any(seat.player in self._online for seat in state.setup.seats)

    async def _drop_when_still(self, table: Table) -> None:
        # The lock waits for a move on its way to the log, which a later load must not miss.
        async with table.lock:
            if not self._needed(table):
                self._drop(table)

    def _drop(self, table: Table) -> None:
        setup = table.state.setup
        if self.by_id.get(setup.id) is table:
            if table.timer:
                table.timer.cancel()
            del self.by_id[setup.id]
            self.on_show.pop(setup.id, None)
            self._unlist(table)

    def _list(self, table: Table) -> None:
        for player in players_in(table.state.setup.seats):
            self._of_player.setdefault(player, []).append(table)

    def _unlist(self, table: Table) -> None:
        for player in players_in(table.state.setup.seats):
            self._of_player[player].remove(table)
            if not self._of_player[player]:
                del self._of_player[player]

    def _reseat(self, table: Table, seats: Sequence[Seat]) -> None:
        table.state = evolve(table.state, setup=evolve(table.state.setup, seats=tuple(seats)))
        self.umpire.schedule(table)  # what was scheduled holds only for the table as it was
        table.changed()
