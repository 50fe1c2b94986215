"""The Regatta's scoring, and the rows of its lists.

A Regatta is a month, a race is one of its daily games, and a boat is a player or a bot in it.
"""

from bisect import bisect_left, bisect_right
from calendar import month_name, monthrange
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

FLEET = ("easy", "medium", "perfect")  # the levels of the bots that sail every race
RACES_COUNTED = 20  # of each boat's, the best
BOATS_COUNTED = 3  # of each board's, the best


def month_of(day: str) -> str:
    return day[:7]


def days_of(month: str) -> tuple[str, str]:
    """The first and the last day of a month."""
    return f"{month}-01", f"{month}-{monthrange(int(month[:4]), int(month[5:]))[1]}"


def name_of_month(month: str) -> str:
    return month_name[int(month[5:])]


def name_of_realm(realm: str) -> str:
    return realm or "direct callers"


class RaceResult(NamedTuple):
    """A boat in one race."""

    day: str
    player: int | None
    name: str  # a bot's is its level, until the hall names it
    score: int
    place: int  # 0 for the moment that it takes to score the race
    points: int
    boats: int  # in that race


class Standing(NamedTuple):
    """A player or a bot in a month's standings."""

    place: int
    player: int | None
    name: str  # a bot's is its level, until the hall names it
    points: int
    races: int


class BoardStanding(NamedTuple):
    """A board in a month's standings."""

    place: int
    realm: str
    points: int
    players: int
    races: int


class MonthWinner(NamedTuple):
    """Who won a month."""

    month: str
    name: str
    points: int
    realm: str
    realm_points: int


class StandingsView(NamedTuple):
    """The standings that somebody may see: those of the closed races, and of these open ones."""

    month: str
    open_days: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[str, str]:
        return self.month, " ".join(self.open_days)


class RaceTotals(NamedTuple):
    """One boat's races in a month."""

    player: int | None
    bot: str | None
    points: int
    races: int
    total: int  # of the scores of all its races
    first: int  # the lower, the sooner it first finished one
    counted: str  # the points of each race that counts, with spaces between


def places_and_points(scores: Sequence[int]) -> dict[int, tuple[int, int]]:
    """The place and points of each score in a race. A tie shares a place, and beats neither."""
    rising = sorted(scores)
    return {
        score: (1 + len(rising) - bisect_right(rising, score), 1 + bisect_left(rising, score))
        for score in set(rising)
    }


def added_up(campaigns: Iterable[RaceTotals]) -> list[RaceTotals]:
    """Add up each boat's races, the best boat first. Of equal points the higher total leads."""
    by_boat: dict[int | str | None, RaceTotals] = {}
    for campaign in campaigns:
        boat = campaign.player or campaign.bot
        by_boat[boat] = _joined(by_boat[boat], campaign) if boat in by_boat else campaign
    counted = map(_best_races, by_boat.values())
    return sorted(counted, key=lambda campaign: (-campaign.points, -campaign.total, campaign.first))


def board_standings(
    standings: Sequence[RaceTotals], realms: Mapping[int, str]
) -> list[BoardStanding]:
    """The boards, the best first. Of equal points the one with the best-placed player leads."""
    crews = defaultdict(list)
    for boat in standings:
        if boat.player:
            crews[realms[boat.player]].append(boat)
    points = {
        realm: sum(boat.points for boat in crew[:BOATS_COUNTED]) for realm, crew in crews.items()
    }
    ranked = sorted(crews.items(), key=lambda item: -points[item[0]])
    return [
        BoardStanding(place, realm, points[realm], len(crew), sum(boat.races for boat in crew))
        for place, (realm, crew) in enumerate(ranked, 1)
    ]


def _joined(one: RaceTotals, other: RaceTotals) -> RaceTotals:
    return RaceTotals(
        one.player,
        one.bot,
        one.points + other.points,
        one.races + other.races,
        one.total + other.total,
        min(one.first, other.first),
        f"{one.counted} {other.counted}",
    )


def _best_races(campaign: RaceTotals) -> RaceTotals:
    if campaign.races <= RACES_COUNTED:
        return campaign
    best = sorted(campaign.counted.split(), key=int)[-RACES_COUNTED:]
    return campaign._replace(points=sum(map(int, best)), counted=" ".join(best))
