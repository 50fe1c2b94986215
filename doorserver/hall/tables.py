"""The tables in memory: live ones, and the unfinished games of whoever is on."""

import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Callable, Container, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.callers import Caller, Online
from doorserver.hall.coach import Coach
from doorserver.hall.house import House
from doorserver.hall.limits import Limits
from doorserver.hall.room import Room
from doorserver.hall.table import Table
from doorserver.hall.umpire import Finishing, Umpire
from doorserver.model.games import Record, Setup, Terms
from doorserver.model.modes import Lateness, Mode
from doorserver.model.seats import Local, Person, Seat
from doorserver.names import tagged
from doorserver.rules.dice import SEED_BYTES, Cup
from doorserver.store import games, players
from doorserver.text import counted

GRACE_SECONDS = 600  # after a restart, for somebody to come back before a clock runs
log = logging.getLogger(__name__)

Adjust = Callable[[sqlite3.Connection, Setup], Setup]


class Tables:
    def __init__(
        self,
        house: House,
        online: Online,
        limits: Limits,
        coach: Coach,
        finishing: Finishing,
    ) -> None:
        self._house, self._online, self._limits = house, online, limits
        self.umpire = Umpire(house, coach, finishing, self._turned)
        self.rooms: dict[str, Room] = {}
        self.on_show: dict[str, Room] = {}  # those that anyone may watch
        self._of_player: dict[int, list[Room]] = {}
        self._reseatings = 0

    def of(self, player: int) -> Sequence[Room]:
        """The unfinished games of a player who is on, the oldest first."""
        return self._of_player.get(player, ())

    def playing(self, player: int, mode: Mode) -> Room | None:
        """Their latest game of this kind in which they have turns left."""
        return max(self._open(player, mode), key=lambda room: room.visited, default=None)

    def to_resume(self, player: int) -> Room | None:
        """Where a call begins: at a table that expects them, or else at their latest."""
        rooms = [it for it in self._open(player) if not it.table.mode.turns_wait]
        return max(rooms, key=lambda it: (it.table.mode.leaving_forfeits, it.visited), default=None)

    def expects(self, player: int) -> bool:
        """Whether they have a game that they cannot stay away from."""
        return any(room.table.mode.leaving_forfeits for room in self._open(player))

    def check_room(self, player: int, mode: Mode) -> None:
        """Raises Refused if they have as many games of this kind as are allowed."""
        if len(self._open(player, mode)) >= mode.most_open:
            raise Refused(mode.too_many)

    def waiting_on(self, player: int) -> list[Room]:
        """Their games by post in which it is their turn, the most pressing first."""
        rooms = [r for r in self.of(player) if r.table.mode.turns_wait and r.table.awaits(player)]
        return sorted(rooms, key=lambda room: room.table.deadline or 0)

    async def restore(self) -> None:
        self._load(await self._house.db.read(games.unattended))

    async def load_for(self, player: int) -> None:
        while True:
            reseatings = self._reseatings
            records = await self._house.db.read(games.under_way, player)
            # Otherwise what was read may have a name or a player that has since been changed.
            if reseatings == self._reseatings:
                return self._load(records)

    def let_go(self, player: int) -> None:
        """The player has hung up."""
        for room in list(self.of(player)):
            self._settle(room)

    def resume(self, room: Room) -> None:
        """A player has sat down: any grace after a restart is over."""
        room.visited = self._house.clock.now()
        self._house.jot(games.visit, room.table.setup.number, room.visited)
        whole = self.umpire.deadline(room.table)
        if whole and (room.table.deadline or 0) > whole:
            self.umpire.set_clock(room)

    async def check_allowance(self, caller: Caller) -> None:
        """Raises Refused if the caller may not start another game yet."""
        limit, today = self._house.config.game.games_per_day, self._house.today
        self._limits.check_new_game(caller, _spent("You have", limit))
        if limit and await self._house.db.read(games.has_started, caller.player.id, limit, today):
            raise Refused(_spent("You have", limit))

    async def start(
        self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None = None
    ) -> Room:
        """`adjust` runs in the transaction that creates the game, and may refuse it."""
        return await self._house.chores.see_through(self._start(terms, seats, adjust))

    def rename(self, player: int, old: str, new: str) -> None:
        """In their own seats, and in those of their ghosts."""
        self._reseatings += 1
        changes = {(player, old): new, (None, tagged(old, "ghost")): tagged(new, "ghost")}
        for room in self.rooms.values():
            seats = room.table.setup.seats
            if any((it.player, it.name) in changes for it in seats):
                named = [
                    evolve(it, name=changes.get((it.player, it.name), it.name)) for it in seats
                ]
                self._reseat(room, named)

    @asynccontextmanager
    async def stilled(self, *seated: int) -> AsyncIterator[None]:
        """No move is made at their tables meanwhile."""
        rooms = {room.table.setup.id: room for player in seated for room in self.of(player)}
        async with AsyncExitStack() as held:
            for _, room in sorted(rooms.items()):
                await held.enter_async_context(room.lock)
            yield

    def hand_over(
        self, gone: int, kept: int | None, vacated: Container[tuple[int, int]] = ()
    ) -> None:
        """Give a player's seats to another, or to nobody. A seat that is nobody's resigns.

        Those that are `vacated`, each a game's number and a player, go to nobody.
        """
        self._reseatings += 1
        for room in {*self.of(gone), *self.of(kept or gone)}:
            setup, seats = room.table.setup, []
            for seat in setup.seats:
                if isinstance(seat, Person | Local):
                    if (setup.number, seat.player) in vacated:
                        seat = evolve(seat, player=None)
                    elif seat.player == gone:
                        seat = evolve(seat, player=kept)
                seats.append(seat)
            self._unlist(room)
            self._reseat(room, seats)
            self._list(room)
            self._settle(room)

    def close(self) -> None:
        for room in self.rooms.values():
            if room.timer:
                room.timer.cancel()

    def _open(self, player: int, mode: Mode | None = None) -> list[Room]:
        """Their games, of one kind or of any, in which they have turns left."""
        rooms = [room for room in self.of(player) if room.table.seats_of(player)]
        return [room for room in rooms if room.table.mode is mode] if mode else rooms

    async def _start(self, terms: Terms, seats: Sequence[Seat], adjust: Adjust | None) -> Room:
        house, game_id = self._house, secrets.token_hex(6)
        limit = house.config.game.games_per_day
        for caller in filter(None, map(self._online.get, _players(seats))):
            self._limits.count_new_game(caller)
        setup = Setup(
            game_id,
            evolve(terms.allowed(seats), sheet=terms.sheet or game_id),
            tuple(evolve(seat, stream=place) for place, seat in enumerate(seats)),
            Cup(new_seed(), house.config.game.dice),
            house.clock.now(),
            house.today,
        )
        deadline = self.umpire.deadline(Table(setup, setup.new_game()))
        setup = await house.db.write(_create, setup, deadline, limit, adjust)
        room = self._add(Table(setup, setup.new_game(), 0, deadline), setup.started)
        # Whoever started it is about to sit down, and should see a bot's first move.
        self.umpire.schedule(room, at_least=1)
        self._settle(room)
        return room

    def _load(self, records: Iterable[Record]) -> None:
        for record in records:
            if record.setup.id in self.rooms:
                continue
            try:
                room = self._add(Table.of(record), record.visited)
            except Refused as error:
                log.error("game %s is damaged, and was left as it is: %s", record.setup.id, error)
                continue
            self.umpire.set_clock(room, GRACE_SECONDS)
            self._settle(room)

    def _add(self, table: Table, visited: float) -> Room:
        setup = table.setup
        if room := self.rooms.get(setup.id):
            return room
        room = self.rooms[setup.id] = Room(table, visited)
        self._list(room)
        if setup.terms.public:
            self.on_show[setup.id] = room
        self._house.lobby.changed()
        return room

    def _turned(self, room: Room) -> None:
        self._house.lobby.changed()
        self._settle(room)

    def _settle(self, room: Room) -> None:
        """Resign for players who are gone for good, and forget a table that nobody needs."""
        table, seats = room.table, room.table.setup.seats
        passing = (seat.player for seat in seats if (seat.player or -1) < 0)  # guests, or deleted
        departed = {player for player in passing if player not in self._online}
        if table.game.gone and table.claimable(self._house.clock.steady()):
            departed.add(table.mover.player)  # who has won, and has nobody left to claim it
        if lost := [player for player in departed if table.seats_of(player)]:
            self._house.chores.start(self.umpire.resign_for(lost[0], room))
        elif table.game.over:
            self._drop(room)
        elif not self._needed(room):
            self._house.chores.start(self._drop_when_still(room))

    def _needed(self, room: Room) -> bool:
        table = room.table
        moves_by_itself = table.mode.lateness is Lateness.TURN_IS_PLAYED or table.mover.automatic
        return moves_by_itself or any(seat.player in self._online for seat in table.setup.seats)

    async def _drop_when_still(self, room: Room) -> None:
        # The lock waits for a move on its way to the log, which a later load must not miss.
        async with room.lock:
            if not self._needed(room):
                self._drop(room)

    def _drop(self, room: Room) -> None:
        setup = room.table.setup
        if self.rooms.get(setup.id) is room:
            del self.rooms[setup.id]
            self.on_show.pop(setup.id, None)
            self._unlist(room)

    def _list(self, room: Room) -> None:
        for player in _players(room.table.setup.seats):
            self._of_player.setdefault(player, []).append(room)

    def _unlist(self, room: Room) -> None:
        for player in _players(room.table.setup.seats):
            self._of_player[player].remove(room)
            if not self._of_player[player]:
                del self._of_player[player]

    def _reseat(self, room: Room, seats: Sequence[Seat]) -> None:
        room.table = evolve(room.table, setup=evolve(room.table.setup, seats=tuple(seats)))
        self.umpire.schedule(room)  # what was scheduled holds only for the table as it was
        room.changed()


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def _players(seats: Iterable[Seat]) -> set[int]:
    return {seat.player for seat in seats if seat.player}


def _spent(who: str, limit: int) -> str:
    return f"{who} had today's {counted(limit, 'game')}. Call again tomorrow."


def _create(
    db: sqlite3.Connection, setup: Setup, deadline: float | None, limit: int, adjust: Adjust | None
) -> Setup:
    for seat in setup.seats:
        if seat.account and not players.by_id(db, seat.account):
            raise Refused("That player is gone.")
        if limit and seat.player and games.has_started(db, seat.player, limit, setup.day):
            raise Refused(_spent(f"{seat.name} has", limit))
    return games.create(db, adjust(db, setup) if adjust else setup, deadline)
