"""Moves a table on, by a player's move, a bot's or the clock's. Always: save, then show."""

import logging
from collections.abc import Awaitable, Callable, Sequence

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.house import House
from doorserver.hall.room import Room
from doorserver.hall.stand_ins import next_move
from doorserver.hall.table import Move, Resign, Roll, Score, Table
from doorserver.model.messages import Remark
from doorserver.model.modes import Lateness
from doorserver.model.seats import Bot, Ghost
from doorserver.rules.events import Event, Left, Rolled, Scored
from doorserver.store import games, moves, results
from doorserver.store.database import Unavailable
from doorserver.store.results import Ending, Outcome

PACE_SECONDS = 0.7  # between the steps of a bot
RETRY_SECONDS = 2.0
ABANDONED_SECONDS = 24 * 3600  # with no move, time out a turn at a live table that has no clock
log = logging.getLogger(__name__)

Finishing = Callable[[Table, Outcome], Awaitable[Sequence[Remark]]]


class Umpire:
    def __init__(
        self,
        house: House,
        coach: Coach,
        finishing: Finishing,
        turned: Callable[[Room], None],
    ) -> None:
        self._house, self._coach = house, coach
        self._finishing = finishing  # the result is saved, and is about to be shown
        self._turned = turned  # a turn, or the game, has ended

    async def act(self, player: int, room: Room, seq: int, move: Move) -> None:
        """Make a move against the table as it was at `seq`, or raise Refused."""
        await self._house.chores.see_through(self._act(player, room, seq, move))

    async def resign_for(self, player: int | None, room: Room) -> None:
        """Resign the seats of someone who can never come back."""
        try:
            async with room.lock:
                if seats := room.table.seats_of(player):
                    await self._commit(room, [Left(seat, "resigned") for seat in seats])
        except Unavailable:
            start = self._house.chores.start
            self._house.clock.later(RETRY_SECONDS, lambda: start(self.resign_for(player, room)))

    def hurry(self, room: Room) -> None:
        if room.table.mover.automatic and not room.hurry:
            room.hurry = True
            self.schedule(room)

    def set_clock(self, room: Room, grace: float = 0) -> None:
        """Give the player to move at a live table a whole turn's time again, and `grace`."""
        table = room.table
        if table.mode.lateness is Lateness.TURN_IS_PLAYED and (deadline := self.deadline(table)):
            room.table = evolve(table, deadline=deadline + grace)
            room.changed()
        self.schedule(room)

    def deadline(self, table: Table) -> float | None:
        """For a turn that starts now."""
        clock = table.setup.terms.clock
        timed = clock and not table.game.over and not table.mover.automatic
        return self._house.clock.steady() + clock if timed else None

    def schedule(self, room: Room, at_least: float = 0) -> None:
        """Arrange whatever happens next at this table without a player."""
        table, clock = room.table, self._house.clock
        if room.timer:
            room.timer.cancel()
            room.timer = None
        if table.game.over:
            return
        if table.mover.automatic:
            wait = PACE_SECONDS if room.present and not room.hurry else 0
        else:
            room.hurry = False
            if table.mode.lateness is not Lateness.TURN_IS_PLAYED:
                return
            wait = table.deadline - clock.steady() if table.deadline else ABANDONED_SECONDS
        start = self._house.chores.start
        room.timer = clock.later(max(wait, at_least), lambda: start(self._unattended(room, table)))

    async def _act(self, player: int, room: Room, seq: int, move: Move) -> None:
        async with room.lock:
            # A resignation stands whatever the others have done meanwhile.
            if seq != room.table.seq and not isinstance(move, Resign):
                raise Refused("The game has moved on.")
            try:
                await self._commit(
                    room, room.table.events_for(player, move, self._house.clock.steady())
                )
            except Unavailable:
                self.set_clock(room)
                raise

    async def _unattended(self, room: Room, table: Table) -> None:
        try:
            move = None
            if isinstance(table.mover, Bot | Ghost):
                move = await next_move(table, table.mover, self._coach, self._house.db)
            async with room.lock:
                if room.table is not table:
                    return
                if move is None:
                    await self._commit(room, table.time_out())
                elif self._shows(room, move):
                    self.schedule(room)
                else:
                    await self._commit(room, [table.event_for(move)])
        except Exception as error:
            fault = None if isinstance(error, Refused) else error
            log.warning("game %s is held up: %s", table.setup.id, error, exc_info=fault)
            self.set_clock(room)
            self.schedule(room, RETRY_SECONDS)

    @staticmethod
    def _shows(room: Room, move: Roll | Score) -> bool:
        """Hold the dice or pick the box first, as a person would. False once that is done."""
        if isinstance(move, Score) and room.pick != move.box:
            room.choose(move.box)
        elif isinstance(move, Roll) and room.held != move.held:
            room.hold(move.held)
        else:
            return False
        return True

    async def _commit(self, room: Room, events: Sequence[Event]) -> None:
        """Call with the room's lock held."""
        house, old = self._house, room.table
        setup, game = old.setup, old.game.replay(events)
        table = Table(setup, game, old.seq + len(events), old.deadline)
        turned = game.over or game.seat != old.game.seat or isinstance(events[-1], Scored)
        if turned:
            table = evolve(table, deadline=self.deadline(table))
        afterword: Sequence[Remark] = ()
        try:
            if game.over:
                end = Ending(house.clock.now(), house.today, house.is_too_late(setup), room.present)
                outcome = await house.db.write(results.finish, setup, old.seq, events, game, end)
                afterword = await self._finishing(table, outcome)
            elif table.deadline != old.deadline:
                await house.db.write(games.advance, setup.number, old.seq, events, table.deadline)
            else:
                await house.db.write(moves.append, setup.number, old.seq, events)
        except moves.Conflict:
            # A commit that reported failure reached the disk after all. The log is the truth.
            if record := await house.db.read(games.find, setup.id):
                room.advance(Table.of(record), ())
                self.set_clock(room)
                self._turned(room)
            raise
        # Names and the clock may have been changed while the write was under way.
        deadline = table.deadline if turned else room.table.deadline
        room.advance(Table(room.table.setup, game, table.seq, deadline), events, afterword)
        self.schedule(room)
        if not isinstance(events[-1], Rolled):
            self._turned(room)
