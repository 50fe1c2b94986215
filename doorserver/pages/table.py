"""The table's body (the cards, the dice, and what stands beside them), and how dice are held.

The functions that change the marks raise Refused, with the reason, if the game does not allow it.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model.coaching import Grade, Why
from doorserver.model.gatherings import Placing, Standings
from doorserver.model.news import Remark
from doorserver.pages.actions import RELEASE_ALL, Action, Hold, Marks, Pick, Refusal, Step
from doorserver.pages.blocks import Row, Rows, TopScores
from doorserver.pages.columns import COMMENT, NAME, NUMBER, POSITION
from doorserver.pages.keys import Key
from doorserver.rules.game import NONE_HELD, Game, Held
from doorserver.rules.rulesets import DICE, Dice
from doorserver.text import ordinal

BOX_LETTERS = "ABCDEFGHIJKLMNO"
NEW_RECORD = "A new record for the board!"
HURRY_SECONDS = 15  # left on the clock, from which it is shown as urgent
_MARKS = (Marks, Hold, Pick, Step, Refusal)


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
        """The box that an opponent has filled last, while the game is on."""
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


class EventStandings(NamedTuple):
    """An event's standings, as one of its players is shown them."""

    heading: str
    standings: Standings
    viewer: int

    def placings(self, most: int) -> Sequence[Placing]:
        """At most so many: those of the leaders and of the viewer."""
        return self.standings.around(self.viewer, most)

    @property
    def in_brief(self) -> str:
        placings = self.standings.placings
        if not placings[0].total:
            return f"{len(placings)} play"
        own = placings[self.standings.rows.get(self.viewer, 0)]
        return f"{ordinal(own.place)} of {len(placings)}"


class Play(NamedTuple):
    """What stands beside a game under way."""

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
    field: EventStandings | None = None  # in an event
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
        return Rows((POSITION, NAME, NUMBER, COMMENT), tuple(map(Row, self.standings)))


class Annotation(NamedTuple):
    """What stands beside one choice of a replay."""

    heading: str
    story: str
    expected: float  # total, after it
    verdict: str  # its grade, and what was better
    grade: Grade = Grade.BEST
    why: Why | None = None  # None if nothing was better


class Puzzle(NamedTuple):
    """What stands beside one choice that is set as a drill."""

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


Beside = Play | GameOver | Annotation | Puzzle | None  # None beside a replay's final cards
Die = tuple[int, int, int, bool, bool]  # its place, slot and face, and whether held and hinted


class TableBody(NamedTuple):
    cards: Cards
    beside: Beside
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
        """The dice in the order shown. One that tumbles, or was never rolled, has face 0."""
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


def changes_marks(action: Action | None) -> bool:
    return isinstance(action, _MARKS) or action == RELEASE_ALL


def marks_after(game: Game, marks: Marks, action: Action) -> Marks:
    """The marks after an action for which `is_a_mark` holds. To hold a die drops the pick."""
    match action:
        case Marks(_, pick):
            if pick:
                game.points_for(pick)
            return action
        case Refusal(reason):
            raise Refused(reason)
        case Pick(place):
            box = game.rules.boxes[place].id
            game.points_for(box)
            return Marks(marks.held, box)
        case Step(by):
            return Marks(marks.held, _box_beyond(game, marks.pick, by))
    check_holding(game)
    return Marks(marks.held ^ {action.slot} if isinstance(action, Hold) else NONE_HELD)


@lru_cache(4096)
def held_after(digits: str, held: Held, names: Dice) -> Held:
    """The dice that are held after these digits, where `names` has each die's digit.

    A digit holds one more such die, or else releases them all. But a list with every held die in
    it is the dice to keep, and so is one that begins with 0.
    """
    typed = [int(digit) for digit in digits.removeprefix("0")]
    if digits.startswith("0") or Counter(names[slot] for slot in held) <= Counter(typed):
        held = NONE_HELD
    for digit in typed:
        slots = frozenset(slot for slot, name in enumerate(names) if name == digit)
        if not slots:
            raise Refused(_too_few(0, digit))
        held = held | {min(slots - held)} if slots - held else held - slots
    return held


def keeping(game: Game, faces: tuple[int, ...]) -> Marks:
    """The marks that hold just one die for each of these faces."""
    if faces:
        check_holding(game)
    for face in faces:
        if game.dice.count(face) < faces.count(face):
            raise Refused(_too_few(game.dice.count(face), face))
    return Marks(held_after("".join(map(str, faces)), NONE_HELD, game.dice))


def check_holding(game: Game) -> None:
    if not game.dice:
        raise Refused("Roll first.")
    if not game.rolls_left:
        raise Refused("No rolls left: pick a box.")


def _box_beyond(game: Game, pick: str, step: int) -> str:
    """The next box that may be picked, or the one before."""
    legal = list(game.options)
    if not legal:
        raise Refused("Roll first.")
    at = legal.index(pick) + step if pick in legal else min(step, 0)
    return legal[at % len(legal)]


def _too_few(count: int, face: int) -> str:
    if not count:
        return f"No die shows {face}."
    return f"Only one die shows {face}." if count == 1 else f"Only {count} dice show {face}."
