"""A drill: one position, in which the caller is asked for the best choice."""

from typing import NamedTuple

from doorserver.model.habits import Habit
from doorserver.rules.game import Game

WORTH_DRILLING = 2.0  # points that a choice must give away
AS_GOOD = 0.2  # points short of the best, within which an answer is right


class Slip(NamedTuple):
    """Where a player's costly choice stands in the log."""

    game: str
    event: int
    day: str  # of that game
    cost: float
    missed: int  # times, as a drill


class Drill(NamedTuple):
    game: Game  # of one seat, which has rolled
    slip: Slip | None = None  # None for a lesson, which the solver made
    waiting: int = 0  # how many of their own the player has now, this one included
    habit: Habit | None = None  # if the drills are on one
