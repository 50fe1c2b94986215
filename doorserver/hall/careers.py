"""Players' careers: their badges, their ranks and the figures of their profiles."""

from doorserver.hall.callers import Online
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.ships_log import ShipsLog


class Careers:
    def __init__(
        self, context: Context, online: Online, coach: Coach, newsroom: Newsroom, log: ShipsLog
    ) -> None:
        self._context, self._online, self._coach = context, online, coach
        self._newsroom, self._log = newsroom, log
