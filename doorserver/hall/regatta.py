"""The Regatta: each month's daily games are its races."""

from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.leaders import Leaders
from doorserver.hall.ships_log import ShipsLog


class Regatta:
    def __init__(self, context: Context, coach: Coach, leaders: Leaders, log: ShipsLog) -> None:
        self._context, self._coach, self._leaders, self._log = context, coach, leaders, log

    def open(self) -> None:
        pass

    def close(self) -> None:
        pass
