"""The Regatta's terms, and the rows of its lists."""

from calendar import month_name, monthrange
from typing import NamedTuple

FLEET = ("easy", "medium", "perfect")  # the levels of the bots that sail every race
RACES_COUNTED = 20  # of each boat's, the best
BOATS_COUNTED = 3  # of each board's, the best


def month_of(day: str) -> str:
    return day[:7]


def days_of(month: str) -> tuple[str, str]:
    """The first and the last."""
    return f"{month}-01", f"{month}-{monthrange(int(month[:4]), int(month[5:]))[1]}"


def name_of_month(month: str) -> str:
    return month_name[int(month[5:])]


def name_of_realm(realm: str) -> str:
    return realm or "direct callers"


class Finisher(NamedTuple):
    """A boat in one race."""

    day: str
    player: int | None
    name: str  # a bot's is its level, until the hall names it
    score: int
    place: int  # 0 for the moment that it takes to score the race
    points: int
    boats: int  # in that race


class Boat(NamedTuple):
    """A player or a bot in a month's standings."""

    place: int
    player: int | None
    name: str  # a bot's is its level, until the hall names it
    points: int
    races: int


class Squadron(NamedTuple):
    """A board in a month's standings."""

    place: int
    realm: str
    points: int
    players: int
    races: int


class Trophy(NamedTuple):
    """Who won a month."""

    month: str
    name: str
    points: int
    realm: str
    realm_points: int


class Vantage(NamedTuple):
    """The standings that somebody may see: those of the closed races, and of these open ones."""

    month: str
    open_days: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[str, str]:
        return self.month, " ".join(self.open_days)
