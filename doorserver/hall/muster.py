"""Calls back the players who have kept a seat from another screen, once their table is full."""

from collections.abc import Callable, Collection

from doorserver.clock import Clock
from doorserver.hall.callers import Caller

MUSTER_SECONDS = 30  # that the others wait for them
_NUDGE_SECONDS = 2


class Muster:
    """No game exists until all are back, so meanwhile no clock runs and nobody can forfeit."""

    def __init__(
        self, clock: Clock, missing: Collection[Caller], give_up: Callable[[], None]
    ) -> None:
        self._clock, self._missing, self._give_up = clock, missing, give_up
        self._ends = clock.steady() + MUSTER_SECONDS
        for caller in missing:
            caller.connection.ring()
        self._nudge()

    def stop(self) -> None:
        self._timer.cancel()

    def _nudge(self) -> None:
        """Again and again, as a caller who could not be fetched just now may be by then."""
        left = self._ends - self._clock.steady()
        if left <= 0:
            self._give_up()
            return
        for caller in self._missing:
            caller.connection.wake()
        self._timer = self._clock.later(min(left, _NUDGE_SECONDS), self._nudge)
