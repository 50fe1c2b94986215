"""The rows of the board's lists."""

from typing import NamedTuple

from doorserver.model.players import Rating

SETTLED = 3  # reviewed games before a place in the skill table is firm; an index has it too


class Entry(NamedTuple):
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
        """As `scores --json` gives it."""
        fields = ("rank", "name", "score", "rules", "date", "game")
        return dict(zip(fields, self, strict=False))


class Skill(NamedTuple):
    player: int
    name: str
    given_away: float  # in an average game
    games: int


class Best(NamedTuple):
    """One player on one ladder."""

    ladder: str
    games: int
    average: float
    given_away: float | None
    best: Entry


class Realm(NamedTuple):
    tag: str
    players: int
    games: int
    average: float
    best: int


class Tally(NamedTuple):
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
    others: tuple[tuple[str, int, int], ...]  # name, total and place
