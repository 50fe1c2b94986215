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
    """What a table shows, apart from the holds, which change more often."""

    state: TableState
    pick: str  # the box that the player to move has picked
    feed: tuple[Remark, ...]
    present: frozenset[int]  # the seated players who are looking
    watchers: int
    ratings: Mapping[int, RatingChange]  # by player, once the game is over
    standings: Standings | None = None  # of the event in which this is one card


class Chair:
    """A caller's place at a table. It shows the table, and makes moves, which may be Refused."""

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
        table, room, ratings = self._table, self._table.room, self._table.outcome.ratings
        if room:
            standings = room.live if table.state.waits else room.settled
            talk = self._caller.hears(room.talk)
            return Scene(table.state, table.pick, talk, table.present, 0, ratings, standings)
        feed = self._caller.hears(table.feed if self._is_a_player else table.gallery_feed)
        return Scene(table.state, table.pick, feed, table.present, table.watchers, ratings)

    @property
    def seated(self) -> bool:
        """Whether the caller plays here, and is not a watcher."""
        return self._table.seats(self.player)

    @property
    def is_unheard(self) -> bool:
        """Whether their talk waits for the end, as a watcher's could help in a rated game."""
        return self.state.setup.terms.rated and not (self.seated or self.state.game.over)

    @property
    def others(self) -> dict[int, str]:
        """The name of everyone else who plays here, or has lately spoken; by id."""
        named = [*self.state.setup.seats, *self.scene.feed]
        others = (person for person in named if person.player != self.player)
        return {other.player: other.name for other in others if other.player}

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
        """Sit down or watch. Meanwhile the others see that the caller is there."""
        table, seated = self._table, self.seated
        if seated:
            self._loaded.sit_down(table, self.player)
            if self.player in table.said_to_have_left:
                table.said_to_have_left -= {self.player}
                self._tell("is back at the table")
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
        """Show the others that the caller is still there, at the score sheet."""
        table = self._table
        table.at_sheet |= {self.player}
        table.changed()
        try:
            yield
        finally:
            table.at_sheet -= {self.player}
            table.changed()

    def tell_of_leaving(self) -> None:
        """Tell those who stay that the caller has left both the table and its sheet."""
        if self.seated and self.still_there and self.player not in self.still_there:
            self._table.said_to_have_left |= {self.player}
            self._tell("has left the table")

    def _tell(self, deed: str) -> None:
        self._table.add(Remark(f"{short(self._caller.player.name, 16)} {deed}."))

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
        self._loaded.save_holds_soon(self._table)

    async def play(self, move: Move, seen: TableState) -> None:
        """Make a move. It is refused if the game has moved on since `seen`."""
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
    """Finds a caller's games, and gives them a chair at each."""

    def __init__(
        self, context: Context, players: Players, inbox: Inbox, records: Records, coach: Coach
    ) -> None:
        self._context, self._inbox = context, inbox
        self.loaded = LoadedTables(context, players.online, coach, inbox, records)

    def chair(self, table: Table, caller: Caller) -> Chair:
        return Chair(caller, table, self._context, self.loaded, self._inbox)

    def of(self, caller: Caller) -> list[Chair]:
        """Their games with turns left, or a win that may yet be claimed; the oldest first."""
        me = caller.player.id
        return [
            self.chair(table, caller)
            for table in self.loaded.of(me)
            if table.state.seats_of(me)
            or (table.state.mode.lateness is not Lateness.NO_CLOCK and me in table.state.staying())
        ]

    def latest(self, caller: Caller, mode: Mode) -> Chair | None:
        """Their last visited game of this kind in which they have turns left."""
        return self._last_visited(self.loaded.open(caller.player.id, mode), caller)

    def to_resume(self, caller: Caller) -> Chair | None:
        """The game at which a call begins: one that expects them, or the latest that counts."""
        tables = [
            table
            for table in self.loaded.open(caller.player.id)
            if not (table.state.mode.turns_wait or self._context.is_too_late(table.state.setup))
        ]
        expecting = [table for table in tables if table.state.mode.leaving_forfeits]
        return self._last_visited(expecting or tables, caller)

    def expected(self, caller: Caller) -> bool:
        """Whether they have a game that they cannot stay away from."""
        return self.loaded.expects(caller.player.id)

    def would_lose_a_game(self, caller: Caller) -> bool:
        """Whether quitting would lose them a game, as a guest has no handle to come back to."""
        return caller.player.guest and bool(self.loaded.open(caller.player.id))

    def waiting_turns(self, caller: Caller) -> list[Chair]:
        """Their games by post in which it is their turn, the most pressing first."""
        chairs = [
            self.chair(table, caller)
            for table in self.loaded.of(caller.player.id)
            if table.state.mode.turns_wait and table.state.awaits(caller.player.id)
        ]
        return sorted(chairs, key=lambda chair: chair.state.deadline or 0)

    def in_game(self, caller: Caller, game_id: str) -> Chair:
        """A chair at this game, if it is their own or anyone may watch it."""
        table = self.loaded.by_id.get(game_id)
        if not table or not (table.seats(caller.player.id) or table.state.setup.terms.public):
            raise Refused("That game has ended.")
        return self.chair(table, caller)

    def _last_visited(self, tables: list[Table], caller: Caller) -> Chair | None:
        table = max(tables, key=lambda table: table.visited, default=None)
        return self.chair(table, caller) if table else None
