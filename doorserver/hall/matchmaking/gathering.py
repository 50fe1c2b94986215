"""One private table or event in memory: who has come to it, and the starting of its games."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from attrs import evolve

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.matchmaking import starter
from doorserver.hall.players.callers import Presence
from doorserver.hall.records.ships_log import ShipsLog
from doorserver.hall.tables.loaded import GRACE_SECONDS, LoadedTables
from doorserver.hall.tables.rounds import RETURN_SECONDS, Rounds
from doorserver.hall.tables.table import Room
from doorserver.hall.tasks import RETRY_SECONDS
from doorserver.model.games import Record, Seat, Setup
from doorserver.model.gatherings import Entry, Plan, Stage
from doorserver.model.news import Remark
from doorserver.solver.levels import LEVELS
from doorserver.store import games, gatherings, post
from doorserver.store.database import Unavailable

PAUSE_SECONDS = 20  # between two games of an event
LINGER_SECONDS = 3600  # for which an event waits for anyone after a game, or shows its podium


class Services(NamedTuple):
    """What a gathering needs from the rest of the hall."""

    context: Context
    starter: starter.Starter
    tables: LoadedTables
    ships_log: ShipsLog
    changed: Callable[["Gathering"], None]
    started: Callable[["Gathering", Sequence[Presence]], None]  # these players now have a game


class Gathering:
    """A private table or an event.

    Whatever changes its entry or its members holds its lock, and saves before it shows.
    """

    def __init__(self, entry: Entry, services: Services) -> None:
        self.entry, self._services, self._context = entry, services, services.context
        clock = self._context.clock
        self.members: dict[int, Presence] = {}  # by id, the host first
        self.attending: set[int] = set()  # the players who have its page open
        self.closed = ""  # why it is gone
        self.is_new = False  # its plan was made in this run of the server
        self.lock = asyncio.Lock()
        self.room = Room(clock)
        self.topic = self.room.topic
        self.rounds = Rounds(self.room, services.tables.umpire, clock, self._game_over)
        self.pause_seconds = PAUSE_SECONDS
        self._pause: Timer | None = None

    @property
    def plan(self) -> Plan:
        return self.entry.plan

    @property
    def host(self) -> Presence | None:
        return next(iter(self.members.values()), None)

    @property
    def is_waiting(self) -> bool:
        """Whether its first game is yet to start."""
        return self.entry.stage is Stage.WAITING

    @property
    def is_open(self) -> bool:
        """Whether anyone can still get a game at it."""
        return self.is_waiting or (self.plan.is_event and self.entry.stage is Stage.PLAYING)

    @property
    def is_between_games(self) -> bool:
        return self.is_open and not (self.is_waiting or self.rounds.is_in_play)

    @property
    def has_more_games(self) -> bool:
        return len(self.rounds.cards) < self.plan.games

    @property
    def available(self) -> list[Presence]:
        """The members who would play if a game began now."""
        if self.plan.terms.mode.turns_wait:
            return [member for member in self.members.values() if not member.player.guest]
        return [
            member
            for player, member in self.members.items()
            if not (member.away or self._services.tables.expects(player))
            and (player in self.attending or not self.rounds.has_resigned(player))
        ]

    async def resume(self) -> None:
        """Take up any games that it had as an event. Raises Illegal if one is damaged."""
        if self.is_waiting or not self.plan.is_event:
            return
        by_sheet: dict[str, list[Record]] = {}
        for record in await self._context.db.read(games.of_event, self.entry.id):
            by_sheet.setdefault(record.setup.terms.sheet, []).append(record)
        table_of = self._services.tables.table_of
        cards = [[(table_of(record), record) for record in game] for game in by_sheet.values()]
        if self.is_open:
            self.entry = self._renewed_entry()
        self.rounds.resume(cards, GRACE_SECONDS)
        if self.is_between_games:
            self.pause_seconds = RETURN_SECONDS

    async def alter(self, change: Callable[[], Awaitable[None]]) -> None:
        """Make a caller's change with the lock held. It goes on even if they hang up."""

        async def locked() -> None:
            async with self.lock:
                await change()

        await self._context.tasks.shielded(locked())

    def go_on_if_due(self) -> None:
        """Start its next game, or end it, if that needs nobody's word."""
        tasks = self._context.tasks
        if self._is_due or self._is_over:
            tasks.start(self._go_on(lambda: self._is_due))
        elif self.is_between_games and self.available and not self._pause:
            self._pause = tasks.start_in(self.pause_seconds, self._after_the_pause)

    async def start(self) -> None:
        """Start the next game with those who have come, or raise Refused. Hold the lock."""
        if not (self.is_waiting or (self.is_between_games and self.has_more_games)):
            raise Refused("It has started already.")
        if not self._has_enough:
            raise Refused("Nobody else is here to play yet.")
        players = self.available
        seats = [starter.person(member.player) for member in players]
        entry = evolve(self._renewed_entry(), stage=Stage.PLAYING)
        await (self._start_cards if self.plan.is_event else self._start_table)(seats, entry)
        self._services.started(self, players)
        self._services.changed(self)

    @property
    def _has_enough(self) -> bool:
        count = len(self.available)
        return count > 0 and (max(count, self.plan.bots) > 1 or not self.is_waiting)

    @property
    def _is_due(self) -> bool:
        if self.closed or not self.is_waiting:
            return False
        if self.plan.starts:
            return self.plan.starts <= self._context.clock.now() and self._has_enough
        return len(self.members) == self.plan.size == len(self.available)

    @property
    def _is_over(self) -> bool:
        is_deserted = not self.members or self.entry.expires <= self._context.clock.now()
        return self.is_between_games and (is_deserted or not self.has_more_games)

    def _renewed_entry(self) -> Entry:
        """Its entry, with its time counted afresh from now."""
        return evolve(self.entry, expires=self._context.clock.now() + LINGER_SECONDS)

    async def _after_the_pause(self) -> None:
        self._pause = None
        await self._go_on(lambda: self.is_between_games and self._has_enough)

    async def _go_on(self, is_due: Callable[[], bool]) -> None:
        try:
            async with self.lock:
                if self._is_over:
                    await self._finish()
                elif is_due():
                    await self.start()
        except Unavailable:
            self._context.clock.later(RETRY_SECONDS, self.go_on_if_due)
        except Refused as refusal:
            self.room.add(Remark(f"It cannot start: {refusal}"))

    async def _start_table(self, seats: Sequence[Seat], entry: Entry) -> None:
        """Start the one game of a private table."""
        terms = evolve(self.plan.terms, sheet=entry.id, logged=False)

        def begin(db: sqlite3.Connection, setup: Setup) -> Setup:
            for seat in seats if terms.mode.turns_wait else ():
                post.check_room(db, seat.player or 0, f"{seat.name} has")
            gatherings.update(db, entry)
            return setup

        table = await self._services.starter.start(terms, starter.drawn(seats), begin)
        self.entry = entry
        table.add(*(remark for remark in self.room.talk if remark.player))

    async def _start_cards(self, people: Sequence[Seat], entry: Entry) -> None:
        """Start a card for each player of an event. The bots of its first game play in all."""
        empty_seats = max(0, self.plan.made_up_to - len(people))
        count = self.rounds.bots if self.rounds.cards else empty_seats
        seats = [*people, *starter.bots(list(LEVELS)[:count])]
        sheet = f"{entry.id}/{len(self.rounds.cards) + 1}"
        terms = evolve(self.plan.terms, sheet=sheet, logged=False)
        self._context.sheets_in_play.add(sheet)
        cards = await self._services.starter.start_cards(
            terms, seats, lambda db: gatherings.update(db, entry)
        )
        if self._pause:
            self._pause.cancel()
        self.entry, self._pause, self.pause_seconds = entry, None, PAUSE_SECONDS
        self.room.talk = tuple(remark for remark in self.room.talk if remark.player)
        self.rounds.begin(cards)

    def _game_over(self) -> None:
        self._context.sheets_in_play.discard(f"{self.entry.id}/{len(self.rounds.cards)}")
        self.entry = self._renewed_entry()
        self._services.changed(self)

    async def _finish(self) -> None:
        context, standings = self._context, self.room.live
        winners = [placing for placing in standings.placings if placing.place == 1]
        absent = [
            player
            for player, member in self.members.items()
            if player in standings.rows and member.away
        ]
        self.entry = await context.db.write(
            gatherings.finish,
            self._renewed_entry(),
            standings,
            [self.rounds.last_card(winner).state.setup for winner in winners],
            absent,
            context.today,
        )
        self._services.ships_log.changed()
        self._services.changed(self)
