"""What is kept of a game besides its moves: its seats, its terms, and whether it is void.

A seat's `player` is whose keyboard plays it, or None for nobody's. Its `account` is whom its result
belongs to, and its `stream` says which of the seed's dice it draws.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from attrs import evolve, frozen

from doorserver.model.modes import Ladder, Lateness, Mode
from doorserver.rules.dice import Cup
from doorserver.rules.game import Event, Game, Held
from doorserver.rules.rulesets import Ruleset
from doorserver.text import counted

DAILY_LADDER = "daily"  # every other ladder is named after its ruleset
SHEET_GAMES = 6  # on one score sheet
DAY_SECONDS = 24 * 3600


@frozen
class Person:
    """A caller, under their own name."""

    name: str
    player: int | None
    stream: int = 0
    rating: str = ""  # as shown; not stored with the game
    guest: bool = False
    automatic: ClassVar[bool] = False

    @property
    def account(self) -> int | None:
        return None if self.guest else self.player


@frozen
class Local:
    """A name typed at a caller's keyboard."""

    name: str
    player: int | None
    stream: int = 0
    account: ClassVar[None] = None
    automatic: ClassVar[bool] = False


@frozen
class Bot:
    name: str
    level: str
    stream: int = 0
    player: ClassVar[None] = None
    account: ClassVar[None] = None
    automatic: ClassVar[bool] = True


@frozen
class Ghost:
    """A seat of a finished game, played again."""

    name: str
    game: str
    seat: int
    stream: int = 0
    player: ClassVar[None] = None
    account: ClassVar[None] = None
    automatic: ClassVar[bool] = True


Seat = Person | Local | Bot | Ghost


def players_in(seats: Iterable[Seat]) -> set[int]:
    return {seat.player for seat in seats if seat.player}


class Void(StrEnum):
    """Why a result does not count. These words are stored and exported."""

    NO = ""
    CALLED_OFF = "called off"
    ABANDONED = "abandoned"


def void_of_game(seats: Sequence[Seat], game: Game) -> Void:
    if len(seats) == 1 or not game.gone:
        return Void.NO
    if any(isinstance(seats[seat], Local) for seat in game.gone):
        return Void.ABANDONED  # one key resigns for everyone at that keyboard
    played = [seat for index, seat in enumerate(seats) if index not in game.idle]
    if len(played) < 2 or all(seat.automatic for seat in played) or (game.over and game.deserted):
        return Void.CALLED_OFF
    return Void.NO


def void_of_seat(seats: Sequence[Seat], game: Game, seat: int) -> Void:
    idle = len(seats) > 1 and seat in game.idle
    return void_of_game(seats, game) or (Void.CALLED_OFF if idle else Void.NO)


def clock_words(seconds: int, each: str = "turn") -> str:
    for size, unit in ((DAY_SECONDS, "day"), (3600, "hour"), (60, "minute"), (1, "second")):
        if seconds and not seconds % size:
            return f"{counted(seconds // size, unit)} a {each}"
    return "no clock"


@frozen
class Terms:
    mode: Mode
    rules: Ruleset
    clock: int = 0  # seconds a turn; 0 for none
    public: bool = False  # others may watch
    rated: bool = False
    sheet: str = ""  # the key of its score sheet: most often the id of the first game on it
    logged: bool = True  # its result goes into the ship's log

    @property
    def in_words(self) -> str:
        """The clock, and whether the game is rated."""
        clock = clock_words(self.clock, "round" if self.mode.in_rounds else "turn")
        return f"{clock}, {'rated' if self.rated else 'not rated'}"

    @property
    def in_brief(self) -> str:
        minutes, seconds = divmod(self.clock, 60)
        clock = f"{minutes}:{seconds:02}" if self.clock else "no clock"
        return f"{clock} {'rated' if self.rated else 'unrated'}"

    def same_as(self, other: "Terms") -> bool:
        """Whether whoever has agreed to the one has agreed to the other."""
        return evolve(self, public=other.public, sheet=other.sheet, logged=other.logged) == other

    def allowed(self, seats: Iterable[Seat]) -> "Terms":
        """These terms, less whatever their mode or these seats rule out."""
        mode = self.mode
        return evolve(
            self,
            clock=0 if mode.lateness is Lateness.NO_CLOCK else self.clock,
            public=self.public and mode.may_be_watched,
            rated=self.rated and mode.may_be_rated and all(seat.account for seat in seats),
        )


@frozen
class Setup:
    id: str
    terms: Terms
    seats: tuple[Seat, ...]
    cup: Cup
    started: float
    day: str
    number: int = 0  # the store's own key, once it has one
    table: int = 0  # its number in the lobby, if others may watch

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @cached_property
    def levels(self) -> tuple[str | None, ...]:
        """The level of each seat's bot, or None."""
        return tuple(seat.level if isinstance(seat, Bot) else None for seat in self.seats)

    @property
    def ladder(self) -> str:
        """The high scores that this game is measured against."""
        return DAILY_LADDER if self.terms.mode.ladder is Ladder.ITS_DAY else self.terms.rules.id

    def new_game(self) -> Game:
        return Game.new(self.terms.rules, len(self.seats))


@frozen
class Record:
    setup: Setup
    events: tuple[Event, ...]
    deadline: float | None
    finished: float | None
    visited: float  # when a player last sat down at it
    results: tuple[tuple[int, Void], ...] = ()  # each seat's, once it has finished; with its place
    dated: str = ""  # the day on which it ended; a daily game's is its own
    held: Held | None = None  # if dice have been held since the last roll

    @property
    def day(self) -> str:
        """The one date by which every list and page knows the game."""
        return self.dated or self.setup.day

    def replayed(self) -> Game:
        return self.setup.new_game().replay(self.events)

    def before(self, event: int) -> Game:
        """The game as it was before the event with this index."""
        return self.setup.new_game().replay(self.events[:event])
