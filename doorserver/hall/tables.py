"""The tables in memory: live ones, and the unfinished games of whoever is on."""

import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Callable, Container, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall import allowance
from doorserver.hall.aftermath import Aftermath
from doorserver.hall.callers import Caller, Online
from doorserver.hall.coach import Coach
from doorserver.hall.commentary import OVER_LIMIT
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.state import TableState
from doorserver.hall.table import Table
from doorserver.hall.umpire import Umpire
from doorserver.model.games import Record, Setup, Terms
from doorserver.model.modes import Lateness, Mode
from doorserver.model.players import Player
from doorserver.model.seats import Local, Person, Seat, taken_over
from doorserver.names import tagged
from doorserver.rules.dice import SEED_BYTES, Cup
from doorserver.store import games, players, ratings

GRACE_SECONDS = 600  # after a restart, for somebody to come back before a clock runs
log = logging.getLogger(__name__)

Adjust = Callable[[sqlite3.Connection, Setup], Setup]


class Tables:
    def __init__(
        self,
        context: Context,
        online: Online,
        limits: Limits,
        coach: Coach,
        aftermath: Aftermath,
    ) -> None:
        self._context, self._online, self._limits = context, online, limits
        self.umpire = Umpire(context, online, coach, aftermath, self._turned)
        self.by_id: dict[str, Table] = {}
        self.on_show: dict[str, Table] = {}  # those that anyone may watch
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

    def check_open_games(self, player: int, mode: Mode) -> None:
        """Raises Refused if their games under way leave no room for one of this kind."""
        for other in (table.state.mode for table in self.open(player)):
            if mode.leaving_forfeits and other.leaving_forfeits:
                raise Refused(other.too_many)  # nobody can stay at two tables
        if len(self.open(player, mode)) >= mode.most_open:
            raise Refused(mode.too_many)

    async def restore(self) -> None:
        self._load(await self._context.db.read(games.unattended))

    async def load_for(self, player: int) -> None:
        while True:
            reseatings = self._reseatings
            records = await self._context.db.read(games.under_way, player)
            # Otherwise what was read may have a name or a player that has since been changed.
            if reseatings == self._reseatings:
                return self._load(records)

    def let_go(self, player: int) -> None:
        """The player has hung up."""
        for table in list(self.of(player)):
            self._settle(table)

    async def check_allowance(self, caller: Caller, *, for_a_seat: bool = False) -> None:
        """Raises Refused if the caller may not start another game yet.

        A seat that they hold has the day's last, unless this game is `for_a_seat` in its place.
        """
        self._limits.check_new_game(caller)
        keep_one = caller.held is not None and not for_a_seat
        await allowance.check(self._context, self._limits, caller, keep_one)

    async def start(
        self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None = None
    ) -> Table:
        """`adjust` runs in the transaction that creates the game, and may refuse it."""
        return await self._context.tasks.shielded(self._start(terms, seats, adjust))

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

    async def _start(self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None) -> Table:
        context, game_id = self._context, secrets.token_hex(6)
        limit = context.config.game.games_per_day
        callers = list(filter(None, map(self._online.get, _players(seats))))
        for caller in callers:
            self._limits.count_new_game(caller)
        setup = Setup(
            game_id,
            evolve(terms.allowed(seats), sheet=terms.sheet or game_id),
            tuple(evolve(seat, stream=place) for place, seat in enumerate(seats)),
            Cup(new_seed(), context.config.game.dice),
            context.clock.now(),
            context.today,
        )
        deadline = self.umpire.deadline(TableState(setup, setup.new_game()))
        accounts = [seat.account for seat in seats if seat.account]
        over_limit = (
            setup.terms.rated
            and not terms.mode.turns_wait  # such a game ends on another day
            and not await context.db.read(ratings.may_rate, accounts, setup.day)
        )
        setup = await context.db.write(_create, setup, deadline, limit, adjust)
        table = self._add(TableState(setup, setup.new_game(), 0, deadline), setup.started)
        for caller in callers:
            if caller.player.guest:
                caller.guest_tables.append(table)
        if over_limit:
            table.add(OVER_LIMIT)
        # Whoever started it is about to sit down, and should see a bot's first move.
        self.umpire.schedule(table, at_least=1)
        self._settle(table)
        return table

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
        if setup.terms.public:
            self.on_show[setup.id] = table
        self._context.lobby.changed()
        return table

    def _turned(self, table: Table) -> None:
        self._context.lobby.changed()
        self._settle(table)

    def _settle(self, table: Table) -> None:
        """Resign for players who are gone for good, and forget a table that nobody needs."""
        state, seats = table.state, table.state.setup.seats
        passing = (seat.player for seat in seats if (seat.player or -1) < 0)  # guests, or deleted
        departed = {player for player in passing if player not in self._online}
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
        for player in _players(table.state.setup.seats):
            self._of_player.setdefault(player, []).append(table)

    def _unlist(self, table: Table) -> None:
        for player in _players(table.state.setup.seats):
            self._of_player[player].remove(table)
            if not self._of_player[player]:
                del self._of_player[player]

    def _reseat(self, table: Table, seats: Sequence[Seat]) -> None:
        table.state = evolve(table.state, setup=evolve(table.state.setup, seats=tuple(seats)))
        self.umpire.schedule(table)  # what was scheduled holds only for the table as it was
        table.changed()


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def _players(seats: Iterable[Seat]) -> set[int]:
    return {seat.player for seat in seats if seat.player}


def _create(
    db: sqlite3.Connection, setup: Setup, deadline: float | None, limit: int, adjust: Adjust | None
) -> Setup:
    for seat in setup.seats:
        if seat.account and not players.by_id(db, seat.account):
            raise Refused("That player is gone.")
        if limit and seat.player and games.has_started(db, seat.player, limit, setup.day):
            raise Refused(allowance.spent(f"{seat.name} has", limit))
    return games.create(db, adjust(db, setup) if adjust else setup, deadline)
