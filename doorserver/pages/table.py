"""The table's body: the cards, the dice, and what stands beside them."""

from enum import Enum, auto
from typing import NamedTuple

from doorserver.model.coaching import Grade, Why
from doorserver.model.gatherings import Standings
from doorserver.model.messages import Remark
from doorserver.pages.actions import Marks
from doorserver.pages.blocks import Row, Rows, TopScores
from doorserver.pages.columns import COMMENT, NAME, NUMBER, POSITION
from doorserver.pages.keys import Key
from doorserver.rules.events import NONE_HELD, Held
from doorserver.rules.game import Game
from doorserver.rules.rulesets import DICE
from doorserver.text import ordinal

BOX_LETTERS = "ABCDEFGHIJKLMNO"
NEW_RECORD = "A new record for the board!"
HURRY_SECONDS = 15  # left on the clock, from which it is shown as urgent


class Cards(NamedTuple):
    names: tuple[str, ...]
    game: Game
    pick: str = ""  # the box that the player to move has picked
    tumbling: bool = False  # and so the dice, and what they would pay, are not shown yet
    by_face: bool = False  # the dice are sorted, and each is held by its face's digit
    own: int | None = None  # the seat that plays under the caller's own name
    bots: tuple[str | None, ...] = ()  # for each seat, the level of any bot in it

    def bot_at(self, seat: int) -> str | None:
        return self.bots[seat] if self.bots else None

    @property
    def mover(self) -> int | None:
        return None if self.game.over else self.game.seat

    @property
    def pays(self) -> dict[str, int]:
        """What the dice would score in each box, once that is to be shown."""
        return {} if self.tumbling else self.game.options

    def last_box(self, seat: int) -> str:
        """The one that an opponent has filled last, while the game is on."""
        game = self.game
        return "" if game.over or seat == self.own or not self.names[1:] else game.last_boxes[seat]

    @property
    def next_bot(self) -> str | None:
        """The level of the bot that is to move, or else of the next that will be."""
        seat = self.game.seat
        return next(filter(None, self.bots[seat:] + self.bots[:seat]), None)


class Suggestion(NamedTuple):
    choice: str
    expected: float  # total
    keep: Held
    box: str | None  # None if it is to roll again

    def against(self, best: "Suggestion") -> str:
        return "best" if self is best else f"{self.expected - best.expected:.1f}"


class Field(NamedTuple):
    """An event's standings, as one of its players is shown them."""

    heading: str
    standings: Standings
    viewer: int

    @property
    def in_brief(self) -> str:
        placings = self.standings.placings
        if not placings[0].total:
            return f"{len(placings)} play"
        own = placings[self.standings.rows.get(self.viewer, 0)]
        return f"{ordinal(own.place)} of {len(placings)}"


class Play(NamedTuple):
    """Beside a game under way."""

    about: tuple[str, ...]  # a word on each player, such as a rating or "left"
    your_turn: bool
    roll: str  # what the button for it says, if there is one now
    may_release: bool
    hint: tuple[Suggestion, ...]  # the best first
    cheer: bool  # for five alike
    talk: tuple[Remark, ...]
    watchers: int
    way_out: Key | None  # resigning or claiming, which the key bar has no room for
    hash: str = ""  # of the seed
    away: frozenset[int] = frozenset()  # the seats of players whose line is down
    company: bool = False  # another person would hear a remark
    field: Field | None = None  # in an event
    why: Why | None = None  # the hint's best is better than another choice
    chances: str = ""  # of winning, for a watcher


class Verdict(Enum):
    HIGH_SCORE = "HIGH SCORE!"
    WIN = "YOU WIN!"
    DRAW = "A DRAW"
    GOOD_GAME = "GOOD GAME"
    SECOND = "2ND PLACE"
    THIRD = "3RD PLACE"
    FOURTH = "4TH PLACE"
    NO_RESULT = "NO RESULT"


class Finale(Enum):
    """The scene that goes with a verdict."""

    WIN = auto()
    LOSS = auto()
    RECORD = auto()  # the caller's card now heads the board's table, whatever the result
    CALM = auto()  # the caller has neither won nor lost


class Standing(NamedTuple):
    place: str  # empty if the game does not count for them
    name: str
    total: str
    rating: str  # the new one and its change, if the game was rated


class GameOver(NamedTuple):
    verdict: Verdict
    standings: tuple[Standing, ...]  # the winner first
    top: TopScores
    talk: tuple[Remark, ...]
    seed: str  # empty while it is secret
    hash: str = ""
    finale: Finale | None = None  # a game with no result has none

    @property
    def table(self) -> Rows:
        return Rows((POSITION, NAME, NUMBER, COMMENT), tuple(Row(it) for it in self.standings))


class Annotation(NamedTuple):
    """Beside one choice of a replay."""

    heading: str
    story: str
    expected: float  # total, after it
    verdict: str  # its grade, and what was better
    grade: Grade = Grade.BEST
    why: Why | None = None  # None if nothing was better


class Puzzle(NamedTuple):
    """Beside one choice that is set as a drill."""

    heading: str
    story: str  # the question, and afterwards the verdict: at most 130 characters
    roll: str  # what the button for it says, if there is one now
    answers: tuple[Suggestion, ...] = ()  # once it is answered: at most four, the best first
    own: int | None = None  # which of them the caller gave
    why: Why | None = None  # the best is better than theirs, or else than the next

    @property
    def your_turn(self) -> bool:
        return not self.answers

    @property
    def may_release(self) -> bool:
        return bool(self.roll)


Die = tuple[int, int, int, bool, bool]  # its place, slot and face, and whether held and hinted


class TableBody(NamedTuple):
    cards: Cards
    beside: Play | GameOver | Annotation | Puzzle | None  # None beside a replay's final cards
    held: Held = NONE_HELD
    clock: int | None = None  # seconds that the player to move has left
    teaching: bool = False  # how to play is shown over the cards

    @property
    def turn(self) -> Play | Puzzle | None:
        """What stands beside the cards, if it is of a kind at which moves are made."""
        return self.beside if isinstance(self.beside, Play | Puzzle) else None

    @property
    def your_turn(self) -> bool:
        return self.turn is not None and self.turn.your_turn

    @property
    def marks(self) -> Marks:
        return Marks(self.held, self.cards.pick)

    @property
    def dice(self) -> list[Die]:
        """In the order that they are shown. One that tumbles, or was never rolled, has face 0."""
        game, hinted = self.cards.game, best.keep if (best := self.best) else NONE_HELD
        faces = game.dice or (0,) * DICE
        if self.cards.tumbling:
            faces = tuple(face * (slot in game.held) for slot, face in enumerate(faces))
        slots = (
            sorted(range(DICE), key=lambda slot: faces[slot] or 7)
            if self.cards.by_face
            else range(DICE)
        )
        return [
            (at, slot, faces[slot], slot in self.held, slot in hinted)
            for at, slot in enumerate(slots)
        ]

    @property
    def best(self) -> Suggestion | None:
        """The choice whose dice or box are marked."""
        match self.beside:
            case Play(hint=(best, *_)) | Puzzle(answers=(best, *_)):
                return best
        return None
