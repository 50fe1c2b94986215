"""The board's date. A day that has closed stays closed, whatever the clock or time zone says."""

from collections.abc import Callable, Iterable

from doorserver.clock import Clock, day_of
from doorserver.store.daily import GRACE_SECONDS, first_not_closed, first_open_day

STEP_SECONDS = 5  # a larger difference between the two clocks is a step of the wall clock


class Calendar:
    """Says which days are open. `zone` gives the time zone; `closing` hears of each that closes."""

    def __init__(
        self, clock: Clock, zone: Callable[[], str], closing: Callable[[str], None]
    ) -> None:
        self._clock, self._zone, self._closing = clock, zone, closing
        self._begun: set[str] = set()  # and not yet closed
        self._closed: dict[str, float] = {}  # each with the time until which its games still count
        self._lead = clock.now() - clock.steady()  # of the wall clock; only a step changes it

    def load(self, closed: Iterable[str], begun: Iterable[str], last_zone: str) -> None:
        self._closed = dict.fromkeys(closed, 0)
        self._begun = set(begun)
        self._close_before(first_open_day(self._clock.now(), last_zone), 0)

    @property
    def today(self) -> str:
        self.catch_up()
        today = first_not_closed(day_of(self._clock.now(), self._zone()), self._closed)
        self._begun.add(today)
        return today

    @property
    def open_from(self) -> str:
        """The first day that has not closed."""
        return first_not_closed(self.catch_up(), self._closed)

    def counts(self, day: str) -> bool:
        """Whether a daily game of that day still counts, and so its dice are still secret."""
        first = self.catch_up()
        if day in self._closed:
            return self._clock.steady() < self._closed[day]
        return day >= first

    def catch_up(self) -> str:
        """Close the days that are over. Returns the first that is not, by the wall clock."""
        now, steady = self._clock.now(), self._clock.steady()
        stepped, self._lead = now - steady > self._lead + STEP_SECONDS, now - steady
        first = first_open_day(now, self._zone())
        # A game that the step has overtaken gets the grace that it would have had at midnight.
        self._close_before(first, steady + GRACE_SECONDS if stepped else 0)
        return first

    def _close_before(self, first: str, counts_until: float) -> None:
        for day in [day for day in self._begun if day < first]:
            self._begun.remove(day)
            self._closed[day] = counts_until
            self._closing(day)
