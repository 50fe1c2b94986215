"""Topics: how a session learns that it should look again. They carry no data."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from doorserver.clock import Clock

Wake = Callable[[], None]

_SECONDS_A_WATCHER = 0.005
_SLICE = 20  # watchers woken before the players get another turn of the loop
_SLICE_SECONDS = 0.004


class Topic:
    """Something that can be watched for changes. It wakes its watchers at once."""

    def __init__(self) -> None:
        self.watchers: set[Wake] = set()

    def changed(self) -> None:
        for wake in self.watchers:
            wake()

    @contextmanager
    def watched_by(self, wake: Wake) -> Iterator[None]:
        self.watchers.add(wake)
        try:
            yield
        finally:
            self.watchers.discard(wake)


class CrowdTopic(Topic):
    """A topic that wakes its watchers a few at a time, and less often the more there are."""

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._clock = clock
        self.version = 0  # goes up with each waking, or each change while nobody watches
        self._due = False
        self._rested = 0.0

    def changed(self) -> None:
        if not self.watchers:
            self.version += 1
        elif not self._due:
            self._due = True
            self._clock.later(self._rested - self._clock.steady(), self._announce)

    def _announce(self) -> None:
        self._due = False
        self.version += 1
        rest = min(1.0, len(self.watchers) * _SECONDS_A_WATCHER)
        self._rested = self._clock.steady() + rest
        self._wake(list(self.watchers))

    def _wake(self, sleepers: list[Wake]) -> None:
        for wake in sleepers[-_SLICE:]:
            wake()
        del sleepers[-_SLICE:]
        if sleepers:
            self._clock.later(_SLICE_SECONDS, lambda: self._wake(sleepers))
