"""The bodies that follow a game: the score sheet and the review."""

from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.pages.bodies import TopScores
from doorserver.rules.card import Card
from doorserver.rules.rulesets import Dice

MISTAKE_LETTERS = "ABCDEF"


class Series(NamedTuple):
    """One player's games on a score sheet."""

    name: str
    cards: tuple[Card, ...]
    wins: int


class SheetBody(NamedTuple):
    players: tuple[Series, ...]
    top: TopScores
    talk: tuple[Remark, ...]


class Breakdown(NamedTuple):
    """A total is par, plus luck, less what was given away."""

    name: str
    total: int
    par: float
    luck: float
    given_away: float


class Mistake(NamedTuple):
    round: int
    dice: Dice
    chosen: str
    better: str
    cost: float


class ReviewBody(NamedTuple):
    players: tuple[Breakdown, ...]
    chosen: int  # the player whom the next two are about
    mistakes: tuple[Mistake, ...]  # the costliest first, one for each letter at most
    unplayed: float  # given away by leaving the card unfinished
    game: str
    seed: str  # empty while it is secret
    hash: str
    remark: str = ""  # on that player's card
