"""Moves a table on, by a player's move, a bot's or the clock's. Always: save, then show."""

import logging
from collections.abc import Callable, Sequence

from attrs import define, evolve

from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.players.callers import Online
from doorserver.hall.records import Records
from doorserver.hall.tables.state import Move, Resign, Roll, Score, TableState
from doorserver.hall.tables.table import Table
from doorserver.model.games import Bot, Ghost, Record, Setup
from doorserver.model.modes import Lateness
from doorserver.model.names import short
from doorserver.model.players import BOT_SPEEDS
from doorserver.rules.game import Event, Game, Left, Rolled, Scored
from doorserver.store import games, moves, results
from doorserver.store.database import Unavailable
from doorserver.store.results import Ending, Outcome

PACE_SECONDS = 0.7  # between the steps of a bot
RETRY_SECONDS = 2.0
ABANDONED_SECONDS = 24 * 3600  # with no move, time out a turn at a live table that has no clock
log = logging.getLogger(__name__)


@define(eq=False)
class Umpire:
    _context: Context
    _online: Online
    _coach: Coach
    _inbox: Inbox
    _records: Records
    _turn_ended: Callable[[Table], None]  # called when a turn, or the game, has ended

    async def act(self, player: int, table: Table, seq: int, move: Move) -> None:
        """Make a move against the table as it was at `seq`, or raise Refused."""
        await self._context.tasks.shielded(self._act(player, table, seq, move))

    async def resign_for(self, player: int | None, table: Table) -> None:
        """Resign the seats of someone who can never come back."""
        try:
            async with table.lock:
                if seats := table.state.seats_of(player):
                    await self._commit(table, [Left(seat, "resigned") for seat in seats])
        except Unavailable:
            self._context.tasks.start_in(RETRY_SECONDS, lambda: self.resign_for(player, table))

    def hurry(self, table: Table) -> None:
        if table.state.mover.automatic and not table.hurry:
            table.hurry = True
            self.schedule(table)

    def set_clock(self, table: Table, grace: float = 0) -> None:
        """Give the player to move at a live table a whole turn's time again, and `grace`."""
        state = table.state
        if state.mode.lateness is Lateness.TURN_IS_PLAYED and (deadline := self.deadline(state)):
            table.state = evolve(state, deadline=deadline + grace)
            table.changed()
        self.schedule(table)

    def set_round(self, table: Table, deadline: float, *, waits: bool = False) -> None:
        """Give an event's card the clock of its round. Unless it `waits`, it may then play."""
        table.state = evolve(table.state, deadline=deadline, waits=waits)
        table.changed()
        self.schedule(table)

    def deadline(self, state: TableState) -> float | None:
        """The deadline of a turn that starts now; None if it has no clock."""
        clock = state.setup.terms.clock
        timed = clock and not state.game.over and not state.mover.automatic
        return self._context.clock.steady() + clock if timed else None

    def schedule(self, table: Table, at_least: float = 0) -> None:
        """Arrange whatever happens next at this table without a player."""
        state, clock = table.state, self._context.clock
        if table.timer:
            table.timer.cancel()
            table.timer = None
        if state.game.over or state.waits:
            return
        if state.mover.automatic:
            wait = 0 if table.hurry else self._pace(table)
        else:
            table.hurry = False
            if state.mode.lateness is not Lateness.TURN_IS_PLAYED:
                if state.game.gone and state.deadline:  # a winner by post has one turn's time
                    wait = state.deadline - clock.steady() + RETRY_SECONDS
                    table.timer = clock.later(wait, lambda: self._turn_ended(table))
                return
            wait = state.deadline - clock.steady() if state.deadline else ABANDONED_SECONDS
        wait = max(wait, at_least)
        table.timer = self._context.tasks.start_in(wait, lambda: self._auto_step(table, state))

    def _pace(self, table: Table) -> float:
        """The seconds between a bot's steps, by the slowest speed that anyone present likes."""
        callers = self._online.among(table.present)
        speeds = (BOT_SPEEDS.get(caller.player.options.bot_speed, 1) for caller in callers)
        return PACE_SECONDS * max(speeds, default=0)

    async def _act(self, player: int, table: Table, seq: int, move: Move) -> None:
        async with table.lock:
            # A resignation stands whatever the others have done meanwhile.
            if seq != table.state.seq and not isinstance(move, Resign):
                raise Refused("The game has moved on.")
            now = self._context.clock.steady()
            events = table.state.events_for(player, move, table.absent_since, now)
            try:
                await self._commit(table, events)
            except Unavailable:
                self.set_clock(table)
                raise

    async def _auto_step(self, table: Table, state: TableState) -> None:
        """Take a bot's or a ghost's next step, or time out a person's turn."""
        try:
            move = await self._automatic_move(state)
            async with table.lock:
                if table.state is not state:
                    return
                if move is None:
                    await self._commit(table, state.time_out())
                # A bot first holds its dice or picks its box, as a person would.
                elif isinstance(move, Roll) and table.held != move.held:
                    table.mark(move.held, "")
                    self.schedule(table)
                elif isinstance(move, Score) and table.pick != move.box:
                    table.mark(table.held, move.box)
                    self.schedule(table)
                else:
                    await self._commit(table, [state.event_for(move)])
        except Exception as error:
            fault = None if isinstance(error, Refused) else error
            log.warning("game %s is held up: %s", state.setup.id, error, exc_info=fault)
            self.set_clock(table)
            self.schedule(table, RETRY_SECONDS)

    async def _automatic_move(self, state: TableState) -> Roll | Score | None:
        """A bot's or a ghost's move; None if a person is to move."""
        game, seat = state.game, state.mover
        if not isinstance(seat, Bot | Ghost):
            return None
        if not game.dice:
            return Roll()
        if isinstance(seat, Ghost):
            return _as_it_was_played(game, seat, await self._context.db.read(games.find, seat.game))
        choice = await self._coach.decide(seat.level, game)
        return Score(choice.box) if choice.box else Roll(choice.held(game.dice))

    async def _commit(self, table: Table, events: Sequence[Event]) -> None:
        """Store these events, and then show them. Call with the table's lock held."""
        context, db, old = self._context, self._context.db, table.state
        events = old.concluded(events)
        setup, game = old.setup, old.game.replay(events)
        turned = game.over or game.seat != old.game.seat or isinstance(events[-1], Scored)
        waits = turned and old.mode.in_rounds  # and keeps the round's clock on show
        deadline = self.deadline(TableState(setup, game)) if turned and not waits else old.deadline
        outcome = Outcome()
        try:
            if game.over:
                end = Ending(context.clock.now(), context.today, context.is_too_late(setup))
                outcome = await db.write(results.finish, setup, old.seq, events, game, end)
                await self._take_in_result(setup, outcome)
            elif game.gone != old.game.gone:
                outcome = await db.write(results.leave, setup, old.seq, events, game, deadline)
            elif deadline != old.deadline:
                await db.write(games.advance, setup.number, old.seq, events, deadline)
            else:
                await db.write(moves.append, setup.number, old.seq, events)
        except moves.Conflict:
            # A commit that reported failure reached the disk after all. The log is the truth.
            if record := await db.read(games.find, setup.id):
                table.advance(TableState.of(record), (), Outcome())
                self.set_clock(table)
                self._turn_ended(table)
            raise
        # Names and the clock may have been changed while the write was under way.
        deadline = deadline if turned else table.state.deadline
        state = TableState(table.state.setup, game, old.seq + len(events), deadline, waits)
        table.advance(state, events, outcome)
        self._inbox.from_table(outcome.news, table.sitting)
        if state.mode.turns_wait and game.seat != old.game.seat and not outcome.news:
            self._mention_the_turn(table, old.mover.name)
        self.schedule(table)
        if not isinstance(events[-1], Rolled):
            self._turn_ended(table)

    async def _take_in_result(self, setup: Setup, outcome: Outcome) -> None:
        for player, change in outcome.ratings.items():
            self._online.set_rating(player, change.after)
        self._inbox.notify(outcome.passed)
        await self._records.refresh(setup.ladder, day=setup.day)

    def _mention_the_turn(self, table: Table, rival: str) -> None:
        for caller in self._online.among({table.state.mover.player or 0} - table.sitting):
            notice = f"{short(rival, 16)} has moved: a turn by post waits in the lobby."
            caller.connection.mention(notice)


def _as_it_was_played(game: Game, ghost: Ghost, record: Record | None) -> Roll | Score:
    filled = rolls = 0
    for event in record.events if record else ():
        if event.seat == ghost.seat and isinstance(event, Rolled | Scored):
            if (filled, rolls) == (game.card.filled, game.rolls):
                return Roll(event.held) if isinstance(event, Rolled) else Score(event.box)
            rolls += 1
            if isinstance(event, Scored):
                filled, rolls = filled + 1, 0
    raise Refused(f"Game {ghost.game}, which the ghost plays, is damaged.")
