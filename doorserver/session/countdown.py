"""The clocks on one call: the board's time, the login and idleness."""

import math
from typing import Protocol

from doorserver.clock import Timer
from doorserver.hall.hall import Hall
from doorserver.model.cues import cue

WARNING_SECONDS = 120  # before the board's time runs out
_IDLE_WARNING_SECONDS = 60
_STILL_THERE = f"Still there? {cue('Press a key', 'Tap a button')}, or the line will be closed."


class Connection(Protocol):
    """What the clocks do to their call."""

    def wake(self) -> None: ...
    def ring(self) -> None: ...
    def tell(self, notice: str, subject: str = "") -> None: ...
    def cut_off(self, reason: str) -> None: ...


class Countdown:
    def __init__(self, hall: Hall, connection: Connection, seconds_left: float | None) -> None:
        self._hall, self._connection = hall, connection
        self.began = self._active = hall.clock.steady()
        self._timed = seconds_left is not None
        self.logged_in = False
        self.minutes_left: int | None = None  # of the board's time, if it has set any
        self._ends = math.inf if seconds_left is None else self.began + seconds_left
        self.idle_warning = ""
        self._warned = self._stopped = False
        self._timer: Timer | None = None

    @property
    def idle_seconds(self) -> float:
        return self._hall.clock.steady() - self._active

    def keep_awake(self) -> None:
        self._active = self._hall.clock.steady()
        if self.idle_warning:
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
        if self.logged_in and left <= WARNING_SECONDS and not self._warned:
            self._warned = True
            self._connection.ring()
            self._connection.tell("Time is nearly up. Your game will be saved.", "time")
        is_idle = idle_left <= _IDLE_WARNING_SECONDS < limits.idle_minutes * 60
        self.idle_warning = _STILL_THERE if is_idle else ""
        due = [60.0, login_left, idle_left, idle_left - _IDLE_WARNING_SECONDS]
        if self._timed:
            self.minutes_left = min(9999, math.ceil(left / 60))
            due.append(left % 60 or 60)
        self._timer = self._hall.clock.later(min(s for s in due if s > 0), self.check)
        return self._connection.wake()
