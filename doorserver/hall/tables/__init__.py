"""Tables: the games in play. A screen has only a `Chair`, which is its caller's place at one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller
from doorserver.hall.records import Records
from doorserver.hall.tables.loaded import LoadedTables
from doorserver.hall.tables.state import Move, TableState
from doorserver.hall.tables.table import Table
from doorserver.hall.topics import Topic
from doorserver.model.games import players_in
from doorserver.model.gatherings import Standings
from doorserver.model.modes import Lateness, Mode
from doorserver.model.names import short
from doorserver.model.news import NewsItem, NewsKind, Remark
from doorserver.model.players import RatingChange
from doorserver.rules.game import Game, Held
from doorserver.store import news


class Scene(NamedTuple):
    state: TableState
    pick: str  # the box that the player to move has picked
    feed: tuple[Remark, ...]
    present: frozenset[int]  # the seated players who are looking
    watchers: int
    ratings: Mapping[int, RatingChange]  # by player, once the game is over
    standings: Standings | None = None  # of the event in which this is one card


class Chair:
    """It shows the table as it is now, and makes the caller's moves. They may raise Refused."""

    def __init__(
        self, caller: Caller, table: Table, context: Context, loaded: LoadedTables, inbox: Inbox
    ) -> None:
        self._caller, self._table, self.player = caller, table, caller.player.id
        self._context, self._loaded, self._inbox = context, loaded, inbox
        self._is_a_player = table.seats(self.player)

    @property
    def guest(self) -> bool:
        return self._caller.player.guest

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
        table, room, ratings = self._table, self._table.room, self._table.outcome.ratings
        if room:
            standings = room.live if table.state.waits else room.settled
            talk = self._caller.hears(room.talk)
            return Scene(table.state, table.pick, talk, table.present, 0, ratings, standings)
        feed = self._caller.hears(table.feed if self._is_a_player else table.gallery_feed)
        return Scene(table.state, table.pick, feed, table.present, table.watchers, ratings)

    @property
    def seated(self) -> bool:
        """False for a watcher."""
        return self._table.seats(self.player)

    @property
    def is_unheard(self) -> bool:
        """What a watcher says at a rated game could help a player, so it waits for the end."""
        return self.state.setup.terms.rated and not (self.seated or self.state.game.over)

    @property
    def others(self) -> dict[int, str]:
        """The name of everyone else who plays here, or has lately spoken; by id."""
        named = [*self.state.setup.seats, *self.scene.feed]
        return {it.player: it.name for it in named if it.player and it.player != self.player}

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
        items = self._inbox.of(self._caller).at_table
        return tuple(item.id for item in items) if items else ()

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Meanwhile the others see that the caller is there."""
        table, seated = self._table, self.seated
        if seated:
            self._loaded.sit_down(table, self.player)
        else:
            table.count_watcher(1)
        try:
            with table.room.topic.watched_by(table.changed) if table.room else nullcontext():
                yield
        finally:
            if seated:
                self._loaded.stand_up(table, self.player)
                self._inbox.stood_up(self._caller)
            else:
                table.count_watcher(-1)

    @contextmanager
    def at_the_sheet(self) -> Iterator[None]:
        """Meanwhile the others see that the caller is still there, though the game is over."""
        table = self._table
        table.at_sheet |= {self.player}
        table.changed()
        try:
            yield
        finally:
            table.at_sheet -= {self.player}
            table.changed()

    def tell_of_leaving(self) -> None:
        """To the players who stay, once the caller has left both the table and its sheet."""
        if self.seated and self.still_there - {self.player}:
            self._table.add(Remark(f"{short(self._caller.player.name, 16)} has left the table."))

    @property
    def still_there(self) -> frozenset[int]:
        """The players who are looking at the table, or at its score sheet."""
        return self._table.present | self._table.at_sheet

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
        self._loaded.keep_holds(self._table)

    async def play(self, move: Move, seen: TableState) -> None:
        """Refused if the game has moved on since `seen`."""
        await self._loaded.umpire.act(self.player, self._table, seen.seq, move)

    def hurry_bots(self) -> None:
        if self.seated:
            self._loaded.umpire.hurry(self._table)

    async def say(self, text: str) -> None:
        if not (remark := self._inbox.wall.remark(self._caller, text)):
            return
        if self._table.room:
            self._table.room.add(remark)
        elif self.is_unheard:
            self._table.withhold(remark)
        else:
            self._table.add(remark)
        if self.state.mode.turns_wait:  # whose opponent is seldom at the table, so it is news too
            kind, facts = NewsKind.SAID, {"text": remark.text}
            for other in players_in(self.state.setup.seats) - {self.player}:
                item = await self._context.db.write(
                    news.from_player, other, self.player, kind, facts
                )
                said = NewsItem(item, kind, remark.name, facts, self.player)
                self._inbox.from_table([(other, said)], self._table.sitting)


class Tables:
    def __init__(
        self, context: Context, players: Players, inbox: Inbox, records: Records, coach: Coach
    ) -> None:
        self._context, self._inbox = context, inbox
        self.loaded = LoadedTables(context, players.online, coach, inbox, records)

    def chair(self, table: Table, caller: Caller) -> Chair:
        return Chair(caller, table, self._context, self.loaded, self._inbox)

    def of(self, caller: Caller) -> list[Chair]:
        """In each game where they have turns left, or may yet claim the win; the oldest first."""
        me = caller.player.id
        return [
            self.chair(table, caller)
            for table in self.loaded.of(me)
            if table.state.seats_of(me)
            or (table.state.mode.lateness is not Lateness.NO_CLOCK and me in table.state.staying())
        ]

    def latest(self, caller: Caller, mode: Mode) -> Chair | None:
        """Of their games of this kind in which they have turns left."""
        tables = self.loaded.open(caller.player.id, mode)
        table = max(tables, key=lambda it: it.visited, default=None)
        return self.chair(table, caller) if table else None

    def to_resume(self, caller: Caller) -> Chair | None:
        """Where a call begins: at a table that expects them, or else the latest that counts."""
        tables = [
            it
            for it in self.loaded.open(caller.player.id)
            if not (it.state.mode.turns_wait or self._context.is_too_late(it.state.setup))
        ]
        tables.sort(key=lambda it: (it.state.mode.leaving_forfeits, it.visited), reverse=True)
        return self.chair(tables[0], caller) if tables else None

    def expected(self, caller: Caller) -> bool:
        """Whether they have a game that they cannot stay away from."""
        return self.loaded.expects(caller.player.id)

    def would_lose_a_game(self, caller: Caller) -> bool:
        """By quitting: a guest has no handle to come back under."""
        return caller.player.guest and bool(self.loaded.open(caller.player.id))

    def waiting_turns(self, caller: Caller) -> list[Chair]:
        """In their games by post where it is their turn, the most pressing first."""
        chairs = [
            self.chair(table, caller)
            for table in self.loaded.of(caller.player.id)
            if table.state.mode.turns_wait and table.state.awaits(caller.player.id)
        ]
        return sorted(chairs, key=lambda chair: chair.state.deadline or 0)

    def in_game(self, caller: Caller, game_id: str) -> Chair:
        """One of their own, or one that anyone may watch."""
        table = self.loaded.by_id.get(game_id)
        if not table or not (table.seats(caller.player.id) or table.state.setup.terms.public):
            raise Refused("That game has ended.")
        return self.chair(table, caller)
