"""A caller's place at a table, as a player or a watcher. It is all that a screen has of one."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.hall.attendance import Attendance
from doorserver.hall.callers import Caller
from doorserver.hall.context import Context
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.offer import Offer
from doorserver.hall.state import Move, TableState
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.hall.talk import Talk
from doorserver.hall.topics import Topic
from doorserver.hall.umpire import Umpire
from doorserver.model.messages import Remark
from doorserver.model.modes import Lateness, Mode
from doorserver.model.players import RatingChange
from doorserver.rules.events import Held
from doorserver.rules.game import Game


class Scene(NamedTuple):
    state: TableState
    pick: str  # the box that the player to move has picked
    feed: tuple[Remark, ...]
    present: frozenset[int]  # the seated players who are looking
    watchers: int
    ratings: Mapping[int, RatingChange]  # by player, once the game is over


class _Parts(NamedTuple):
    umpire: Umpire
    attendance: Attendance
    talk: Talk
    newsroom: Newsroom


class Chair:
    """It shows the table as it is now, and makes the caller's moves. They may raise Refused."""

    __slots__ = ("_caller", "_context", "_parts", "_table")

    def __init__(self, caller: Caller, table: Table, context: Context, parts: _Parts) -> None:
        self._caller, self._table = caller, table
        self._context, self._parts = context, parts

    @property
    def player(self) -> int:
        return self._caller.player.id

    @property
    def state(self) -> TableState:
        return self._table.state

    @property
    def held(self) -> Held:
        return self._table.held

    @property
    def pick(self) -> str:
        return self._table.pick

    @property
    def scene(self) -> Scene:
        """All else that is shown, and that changes less often than the dice are held."""
        table = self._table
        feed = self._caller.hears(table.feed)
        ratings = table.outcome.ratings
        return Scene(table.state, table.pick, feed, table.present, table.watchers, ratings)

    @property
    def seated(self) -> bool:
        """False for a watcher."""
        return self._table.seats(self.player)

    @property
    def topic(self) -> Topic:
        return self._table.players if self.seated else self._table.gallery

    @property
    def too_late(self) -> bool:
        """Whether it is a daily game whose day has closed."""
        return self._context.is_too_late(self.state.setup)

    @property
    def absentees(self) -> list[int]:
        """The seats of a live game's other players who are away."""
        return list(self.state.absentees(self.player, self._table.absent_since))

    @property
    def overdue(self) -> list[int]:
        """The seats that the caller may claim against."""
        table = self._table
        if not table.absent_since and table.state.mode.lateness is not Lateness.WIN_IS_CLAIMED:
            return []
        return table.state.overdue(self.player, table.absent_since, self._context.clock.steady())

    @property
    def news(self) -> tuple[int, ...]:
        """The caller's items of news that the table itself shows."""
        items = self._caller.table_news
        return tuple(item.id for item in items) if items else ()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Meanwhile the others see that the caller is there."""
        try:
            with self._parts.attendance.attended(self._table, self._caller):
                yield
        finally:
            self._parts.newsroom.stood_up(self._caller)

    def foresee(self, move: Move) -> Game:
        """The game as it would be after a resignation or a claim."""
        table, now = self._table, self._context.clock.steady()
        return table.state.game.replay(
            table.state.events_for(self.player, move, table.absent_since, now)
        )

    def mark(self, held: Held, pick: str) -> None:
        """Show the table which dice are held, and which box is picked."""
        self.state.check_turn(self.player)
        self._table.mark(held, pick)

    async def play(self, move: Move, seen: TableState) -> None:
        """Refused if the game has moved on since `seen`."""
        await self._parts.umpire.act(self.player, self._table, seen.seq, move)

    def hurry_bots(self) -> None:
        if self.seated:
            self._parts.umpire.hurry(self._table)

    async def say(self, text: str) -> None:
        await self._parts.talk.at_table(self._caller, text, self._table)


class Chairs:
    """Finds a caller's place at the tables that there are."""

    def __init__(
        self,
        context: Context,
        tables: Tables,
        attendance: Attendance,
        talk: Talk,
        newsroom: Newsroom,
    ) -> None:
        self._context, self._tables = context, tables
        self._parts = _Parts(tables.umpire, attendance, talk, newsroom)

    def at(self, table: Table, caller: Caller) -> Chair:
        return Chair(caller, table, self._context, self._parts)

    def of(self, caller: Caller) -> list[Chair]:
        """In each game where they have turns left, or may yet claim the win; the oldest first."""
        me = caller.player.id
        return [
            self.at(table, caller)
            for table in self._tables.of(me)
            if table.state.seats_of(me)
            or (table.state.mode.lateness is not Lateness.NO_CLOCK and me in table.state.staying())
        ]

    def latest(self, caller: Caller, mode: Mode) -> Chair | None:
        """Of their games of this kind in which they have turns left."""
        table = self._tables.playing(caller.player.id, mode)
        return self.at(table, caller) if table else None

    def to_resume(self, caller: Caller) -> Chair | None:
        """Where a call begins: at a table that expects them, or else the latest that counts."""
        tables = [
            it
            for it in self._tables.open(caller.player.id)
            if not (it.state.mode.turns_wait or self._context.is_too_late(it.state.setup))
        ]
        tables.sort(key=lambda it: (it.state.mode.leaving_forfeits, it.visited), reverse=True)
        return self.at(tables[0], caller) if tables else None

    def expected(self, caller: Caller) -> bool:
        """Whether they have a game that they cannot stay away from."""
        return any(it.state.mode.leaving_forfeits for it in self._tables.open(caller.player.id))

    def would_lose_a_game(self, caller: Caller) -> bool:
        """By hanging up: a guest has no handle to come back under."""
        return caller.player.guest and bool(self._tables.open(caller.player.id))

    def on_hanging_up(self, caller: Caller) -> str:
        """What becomes of their games."""
        if self.would_lose_a_game(caller):
            return "A guest's games are not kept, so yours are resigned."
        return "A guest's games are not kept." if caller.player.guest else "Your games are saved."

    def waiting_turns(self, caller: Caller) -> list[Chair]:
        """In their games by post where it is their turn, the most pressing first."""
        chairs = [
            self.at(table, caller)
            for table in self._tables.of(caller.player.id)
            if table.state.mode.turns_wait and table.state.awaits(caller.player.id)
        ]
        return sorted(chairs, key=lambda chair: chair.state.deadline or 0)

    def in_game(self, caller: Caller, game_id: str) -> Chair:
        """One of their own, or one that anyone may watch."""
        table = self._tables.by_id.get(game_id)
        if not table or not (table.seats(caller.player.id) or table.state.setup.terms.public):
            raise Refused("That game has ended.")
        return self.at(table, caller)

    async def when_started(self, caller: Caller, offer: Offer) -> Chair:
        """Call once the offer is settled. Raises Refused if there is no game."""
        if offer.starting is None:
            raise Refused(offer.closed)
        return self.at(await asyncio.shield(offer.starting), caller)
