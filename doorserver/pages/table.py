"""The table's body: the cards, the dice, and what stands beside them."""

from enum import Enum
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.pages.bodies import TopScores
from doorserver.rules.events import NONE_HELD, Held
from doorserver.rules.game import Game

BOX_LETTERS = "ABCDEFGHIJKLMNO"


class Cards(NamedTuple):
    names: tuple[str, ...]
    game: Game
    pick: str = ""  # the box that the player to move has picked
    tumbling: bool = False  # and so the dice, and what they would pay, are not shown yet


class Suggestion(NamedTuple):
    choice: str
    expected: float  # total


class Play(NamedTuple):
    """Beside a game under way."""

    about: tuple[str, ...]  # a word on each player, such as a rating or "away"
    your_turn: bool
    roll: str  # what the button for it says, if there is one now
    may_release: bool
    hint: tuple[Suggestion, ...]  # the best first
    cheer: bool  # for five alike
    talk: tuple[Remark, ...]
    watchers: int


class Verdict(Enum):
    HIGH_SCORE = "HIGH SCORE!"
    WIN = "YOU WIN!"
    DRAW = "A DRAW"
    GOOD_GAME = "GOOD GAME"


class GameOver(NamedTuple):
    verdict: Verdict
    top: TopScores
    talk: tuple[Remark, ...]
    seed: str  # empty while it is secret


class Annotation(NamedTuple):
    """Beside one choice of a replay."""

    heading: str
    story: str
    expected: float  # total, after it
    better: str  # empty if nothing was
    cost: float


class TableBody(NamedTuple):
    cards: Cards
    beside: Play | GameOver | Annotation | None  # None beside the final cards of a replay
    held: Held = NONE_HELD
    clock: int | None = None  # seconds that the player to move has left
    teaching: bool = False  # how to play is shown over the cards
