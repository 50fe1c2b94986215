"""What is kept of a game besides its moves."""

from enum import StrEnum

from attrs import frozen

from doorserver.rules.dice import Cup
from doorserver.rules.events import Event
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Ruleset


class Kind(StrEnum):
    SOLO = "solo"
    BOTS = "bots"  # one caller against bots
    HOT_SEAT = "hotseat"
    LIVE = "live"  # between callers, perhaps with bots
    POST = "post"  # between two callers, with days on the clock
    DAILY = "daily"
    GHOST = "ghost"


class Sitter(StrEnum):
    PERSON = "person"  # a caller, under their own name
    LOCAL = "local"  # a name typed at a caller's keyboard
    BOT = "bot"
    GHOST = "ghost"  # a seat of a finished game, played again


@frozen
class Seat:
    kind: Sitter
    name: str
    player: int | None = None  # whose keyboard plays it; below 0 for a guest, who is not stored
    source: str = ""  # or what plays it instead: a bot's level, or a ghost's GAME:SEAT
    stream: int = 0  # which of the seed's dice it draws
    rating: str = ""  # as shown; not stored with the game

    @property
    def account(self) -> int | None:
        """The player whom this seat's result belongs to."""
        return self.player if self.kind is Sitter.PERSON and (self.player or 0) > 0 else None


@frozen
class Terms:
    kind: Kind
    rules: Ruleset
    clock: int = 0  # seconds a turn; 0 for none
    public: bool = False  # others may watch
    rated: bool = False
    sheet: str = ""  # the id of the first game on its score sheet


@frozen
class Setup:
    id: str
    terms: Terms
    seats: tuple[Seat, ...]
    cup: Cup
    started: float
    day: str
    number: int = 0  # the store's own key, once it has one

    def new_game(self) -> Game:
        return Game.new(self.terms.rules, len(self.seats))


@frozen
class Record:
    setup: Setup
    events: tuple[Event, ...]
    deadline: float | None
    finished: float | None
    visited: float  # when a player last sat down at it

    def replayed(self) -> Game:
        return self.setup.new_game().replay(self.events)
