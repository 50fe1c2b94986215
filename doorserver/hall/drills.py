"""Drills: a player's costliest choices as puzzles, and positions for those who have none."""

from doorserver.hall.coach import Coach
from doorserver.hall.context import Context


class Drills:
    def __init__(self, context: Context, coach: Coach) -> None:
        self._context, self._coach = context, coach
