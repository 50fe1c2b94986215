"""The rows of the board's lists."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from doorserver.model.games import Terms, Void
from doorserver.model.news import Remark
from doorserver.model.players import Rating

PERIODS = ("all", "month", "day")  # that a list of high scores can cover
SETTLED = 3  # reviewed games before a place in the skill table is firm; an index has it too
OVERVIEW_ROWS = 20  # of each list that the lobby has at hand
OWN_NUMBERS = range(6, 10)  # open a caller's own games in the lobby, and so are no table's


class HighScore(NamedTuple):
    """A high score."""

    rank: int
    name: str
    score: int
    rules: str
    day: str
    game: str
    seat: int
    player: int
    given_away: float | None

    def public(self) -> dict[str, object]:
        """Its fields as `scores --json` gives them."""
        fields = ("rank", "name", "score", "rules", "date", "game")
        return dict(zip(fields, self, strict=False))


class Skill(NamedTuple):
    player: int
    name: str
    given_away: float  # in an average game
    games: float  # one that was left or hinted counts as the part that was played


class Best(NamedTuple):
    """One player's figures and best score on one ladder."""

    ladder: str
    games: int
    average: float
    given_away: float | None
    best: HighScore


class Realm(NamedTuple):
    tag: str
    players: int
    games: int
    average: float
    best: int


class Tally(NamedTuple):
    """A player's rating and results."""

    player: int
    name: str
    rating: Rating
    won: int
    drawn: int
    lost: int


class Streak(NamedTuple):
    player: int
    name: str
    days: int
    best: int


class Summary(NamedTuple):
    """A finished game, as one of its players lists it."""

    id: str
    day: str
    mode: str
    rules: str
    seat: int
    total: int
    place: int
    void: Void
    seats: int
    rival: tuple[str, int, int] | None  # name, total and place
    forfeit: bool  # the player or that rival left it


class Profile(NamedTuple):
    tally: Tally
    ratings: Sequence[float]  # the latest ones, the oldest of them first
    bests: Sequence[Best]
    streak: int  # of daily games
    best_streak: int


class OpenTable(NamedTuple):
    """A table that may be joined or watched."""

    id: str
    number: int  # the same for every caller
    names: tuple[str, ...]
    terms: Terms
    progress: str
    waiting: bool  # for players


@frozen(eq=False)
class Overview:
    """What is going on, as everyone in the lobby is shown it. Each list is only the start."""

    tables: tuple[OpenTable, ...]
    table_count: int
    online: tuple[tuple[str, str], ...]  # name and doing, the latest arrival first
    online_count: int
    wall: tuple[Remark, ...]
