"""The tables in memory, and who is at each: live games, and the games of whoever is on."""

import logging
from collections.abc import Iterable, Sequence
from itertools import islice
from weakref import WeakValueDictionary

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.players.callers import Online
from doorserver.hall.records import Records
from doorserver.hall.tables.state import AWAY_SECONDS, TableState
from doorserver.hall.tables.table import Table
from doorserver.hall.tables.umpire import Umpire
from doorserver.model.games import Ghost, Record, Seat, players_in
from doorserver.model.modes import Lateness, Mode
from doorserver.model.players import Changed
from doorserver.model.rows import OVERVIEW_ROWS
from doorserver.store import games

GRACE_SECONDS = 600  # after a restart, for somebody to come back before a clock runs
HOLD_SECONDS = 0.5  # after which a hold is stored, with all the others of that time
log = logging.getLogger(__name__)


class LoadedTables:
    def __init__(
        self, context: Context, online: Online, coach: Coach, inbox: Inbox, records: Records
    ) -> None:
        self._context, self._online = context, online
        self.umpire = Umpire(context, online, coach, inbox, records, self._turn_ended)
        self.by_id: dict[str, Table] = {}
        self.on_show: dict[str, Table] = {}  # the public ones at which a player is present
        self._of_player: dict[int, list[Table]] = {}
        self._in_use = WeakValueDictionary[int, Table]()  # by number; finished ones too
        self._with_new_holds: set[Table] = set()

    def of(self, player: int) -> Sequence[Table]:
        """The unfinished games of a player who is on, the oldest first."""
        return self._of_player.get(player, ())

    def open(self, player: int, mode: Mode | None = None) -> list[Table]:
        """A player's games in which they have turns left, of one kind or of any."""
        tables = [table for table in self.of(player) if table.state.seats_of(player)]
        return [table for table in tables if table.state.mode is mode] if mode else tables

    def expects(self, player: int) -> bool:
        """Whether the player has a game that they cannot stay away from."""
        return any(table.state.mode.leaving_forfeits for table in self.open(player))

    def save_holds_soon(self, table: Table) -> None:
        if not self._with_new_holds:
            self._context.clock.later(HOLD_SECONDS, self.save_holds)
        self._with_new_holds.add(table)

    def save_holds(self) -> None:
        if tables := self._with_new_holds:
            holds = [(table.state.setup.number, table.state.seq, table.held) for table in tables]
            self._context.write_later(games.hold, holds)
            tables.clear()

    async def restore(self) -> None:
        self._load(await self._context.db.read(games.unattended))

    def table_of(self, record: Record) -> Table:
        """A game's table in memory. A finished game's is made, and follows its players' names."""
        if record.finished is None and record.setup.id in self.by_id:
            return self.by_id[record.setup.id]
        table = Table(TableState.of(record), record.visited, self._context.clock)
        return self._in_use.setdefault(record.setup.number, table)

    async def load_for(self, player: int) -> None:
        self._load(await self._context.db.read(games.under_way, player))

    async def follow(self, changed: Changed) -> None:
        """Rename these players' talk, and read again the seats of theirs or of their ghosts."""
        numbers = []
        for number, table in self._in_use.items():
            table.follow(changed)
            seats = table.state.setup.seats
            if any(seat.player in changed or isinstance(seat, Ghost) for seat in seats):
                numbers.append(number)
        await self.reseat(numbers)

    async def reseat(self, numbers: Iterable[int] = ()) -> None:
        """Take these games' seats from the store, and have any seat that is nobody's resign."""
        for record in await self._context.db.read(games.with_a_vacant_seat, list(numbers)):
            table = self._in_use.get(record.setup.number)
            if table and (record.finished or record.setup.id in self.by_id):
                self._reseat(table, record.setup.seats)
            elif not record.finished:
                self._load([record])

    def begin(self, state: TableState) -> Table:
        """Set up the table of a game that has just been stored."""
        table = self.by_id.get(state.setup.id) or self._add(state, state.setup.started)
        # Whoever started it is about to sit down, and should see a bot's first move.
        self.umpire.schedule(table, at_least=1)
        self._resign_or_drop(table)
        return table

    def hung_up(self, player: int) -> None:
        for table in list(self.of(player)):
            self._resign_or_drop(table)

    def sit_down(self, table: Table, player: int) -> None:
        """Note that a player has the table on screen. That ends any grace after a restart."""
        table.sitting |= {player}
        self.update_presence(table, player)
        table.visited = self._context.clock.now()
        self._context.write_later(games.visit, table.state.setup.number, table.visited)
        whole = self.umpire.deadline(table.state)
        if whole and (table.state.deadline or 0) > whole and not table.room:
            self.umpire.set_clock(table)

    def stand_up(self, table: Table, player: int) -> None:
        table.sitting -= {player}
        self.update_presence(table, player)

    def update_presence(self, table: Table, player: int) -> None:
        """Mark a player present if the table is on their screen and their connection is up."""
        caller, setup = self._online.get(player), table.state.setup
        if player in table.sitting and caller and not caller.away:
            table.present |= {player}
            table.absent_since.pop(player, None)
        else:
            table.present -= {player}
            table.absent_since.setdefault(player, self._context.clock.steady())
        self._remind(table)
        if table.room:
            table.room.cards.changed()
        if setup.terms.public and self.by_id.get(setup.id) is table:
            if table.present:
                self.on_show[setup.id] = table
            else:
                self.on_show.pop(setup.id, None)
            self._context.lobby.changed()

    def _remind(self, table: Table) -> None:
        """Show the table now, and again when next one of its players has been away too long."""
        clock = self._context.clock
        table.changed()
        if table.reminder:
            table.reminder.cancel()
            table.reminder = None
        if table.present and table.state.mode.leaving_forfeits and not table.state.game.over:
            waits = (since + AWAY_SECONDS - clock.steady() for since in table.absent_since.values())
            if wait := min((wait for wait in waits if wait > 0), default=0):
                table.reminder = clock.later(wait, lambda: self._remind(table))

    def _load(self, records: Iterable[Record]) -> None:
        for record in records:
            if record.setup.id in self.by_id:
                continue
            try:
                table = self._add(TableState.of(record), record.visited)
            except Refused as error:
                log.error("game %s is damaged, and was left as it is: %s", record.setup.id, error)
                continue
            if record.held is not None and table.state.game.dice:
                table.held = record.held
            self.umpire.set_clock(table, GRACE_SECONDS)
            self._resign_or_drop(table)

    def _add(self, state: TableState, visited: float) -> Table:
        table = Table(state, visited, self._context.clock)
        if state.setup.terms.public:
            number = self._context.numbers.take(table, state.setup.table)
            table.state = evolve(state, setup=evolve(state.setup, table=number))
        self.by_id[state.setup.id] = self._in_use[state.setup.number] = table
        self._index(table)
        self._context.lobby.changed()
        return table

    def _reseat(self, table: Table, seats: tuple[Seat, ...]) -> None:
        if is_loaded := table.state.setup.id in self.by_id:
            self._unindex(table)
        pairs = zip(table.state.setup.seats, seats, strict=True)
        if any(old.account and old.name != new.name for old, new in pairs):
            table.forget_commentary()  # which has the old name
        table.state = evolve(table.state, setup=evolve(table.state.setup, seats=seats))
        table.changed()
        if is_loaded:
            self._index(table)
            self.umpire.schedule(table)  # what was scheduled holds only for the table as it was
            self._turn_ended(table)

    def _turn_ended(self, table: Table) -> None:
        all_are_here = players_in(table.state.setup.seats) <= table.sitting
        is_listed = table in islice(self.on_show.values(), OVERVIEW_ROWS)
        if table.state.game.over or is_listed or not all_are_here:  # so some lobby shows it
            self._context.lobby.changed()
        self._resign_or_drop(table)
        if table.room:
            table.room.cards.changed()

    def _resign_or_drop(self, table: Table) -> None:
        """Resign for players who are gone for good, and forget a table that nobody needs."""
        state, start = table.state, self._context.tasks.start
        if state.seats_of(None):
            start(self.umpire.resign_for(None, table))
        elif state.game.gone and state.claimable(self._context.clock.steady()):
            start(self.umpire.resign_for(state.mover.player, table))  # a winner who does not stop
        elif state.game.over:
            self._drop(table)
        elif not self._needed(table):
            start(self._drop_when_still(table))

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
            if table in self._with_new_holds:
                self.save_holds()  # before the game can be read again
            del self.by_id[setup.id]
            self.on_show.pop(setup.id, None)
            self._context.numbers.give_up(setup.table, table)
            self._unindex(table)

    def _index(self, table: Table) -> None:
        for player in players_in(table.state.setup.seats):
            self._of_player.setdefault(player, []).append(table)

    def _unindex(self, table: Table) -> None:
        for player in players_in(table.state.setup.seats):
            self._of_player[player].remove(table)
            if not self._of_player[player]:
                del self._of_player[player]
