"""The clocks on one call: the board's time, the login, idleness, and how long a notice stays."""

import math
from typing import Protocol

from doorserver.clock import Timer
from doorserver.hall.hall import Hall
from doorserver.pages.page import Notices

NOTICE_SECONDS = 15
WARNING_SECONDS = 120  # before the board's time runs out
_IDLE_WARNING_SECONDS = 60


class Line(Protocol):
    """What the clocks do to their call."""

    def wake(self) -> None: ...
    def ring(self) -> None: ...
    def cut_off(self, reason: str) -> None: ...


class Countdown:
    def __init__(self, hall: Hall, connection: Line, seconds_left: float | None) -> None:
        self._hall, self._connection = hall, connection
        self.began = self._active = hall.clock.steady()
        self._timed = seconds_left is not None
        self.logged_in = False
        self.notices = Notices()  # none before the login
        self.minutes_left: int | None = None  # of the board's time, if it has set any
        self._notice: Notices | None = None
        self._ends = math.inf if seconds_left is None else self.began + seconds_left
        self._notice_ends = 0.0
        self._warned = self._stopped = False
        self._timer: Timer | None = None

    @property
    def idle_seconds(self) -> float:
        return self._hall.clock.steady() - self._active

    def keep_awake(self) -> None:
        self._active = self._hall.clock.steady()

    def post(self, notice: str, item: int = 0, *, aside: bool = False) -> None:
        """`item` is the news that it gives, if any."""
        self._notice = Notices(banner=notice, tells=item, aside=aside) if notice else None
        self._notice_ends = self._hall.clock.steady() + NOTICE_SECONDS
        self.check()

    def stop(self) -> None:
        self._stopped = True
        self.check()

    def check(self) -> None:
        """End a call that has run out, warn one that soon will, and come back when next needed."""
        if self._timer:
            self._timer.cancel()
        if self._stopped:
            return None
        limits, now = self._hall.config.limits, self._hall.clock.steady()
        left = self._ends - now
        idle_left = self._active + (limits.idle_minutes * 60 or math.inf) - now
        login_left = math.inf if self.logged_in else self.began + limits.login_seconds - now
        for seconds, farewell in (
            (left, "Your time on the board is up."),
            (login_left, f"No login within {limits.login_seconds} seconds. Please call again."),
            (idle_left, "No key for a long while, so goodbye."),
        ):
            if seconds <= 0:
                return self._connection.cut_off(farewell)
        if now >= self._notice_ends:
            self._notice = None
        if self.logged_in and left <= WARNING_SECONDS and not self._warned:
            self._warned = True
            self._connection.ring()
            return self.post("Time is nearly up. Your game will be saved.")
        if idle_left <= _IDLE_WARNING_SECONDS < limits.idle_minutes * 60 and not self._notice:
            return self.post("Still there? Press a key, or the line will be closed.")
        due = [60.0, login_left, idle_left, idle_left - _IDLE_WARNING_SECONDS]
        time_left = ""
        if self._timed:
            self.minutes_left = min(9999, math.ceil(left / 60))
            time_left = f"{self.minutes_left} min left"
            due.append(left % 60 or 60)
        if self.logged_in:
            self.notices = (self._notice or Notices())._replace(time_left=time_left)
        due.append(self._notice_ends - now)
        self._timer = self._hall.clock.later(min(s for s in due if s > 0), self.check)
        return self._connection.wake()
