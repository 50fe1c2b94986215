"""A study: one finished card with its review, from which a player's career and drills are made."""

from typing import NamedTuple

from doorserver.model.games import Record
from doorserver.rules.game import Game


class Lapse(NamedTuple):
    """A choice of the player's own that was short of the best."""

    event: int  # the index of the roll or score that carried it out
    cost: float


class Study(NamedTuple):
    record: Record
    game: Game  # as it ended
    seat: int
    luck: float
    given_away: float
    lapses: tuple[Lapse, ...]
