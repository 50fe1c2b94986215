"""Connections that carry no call. They are not callers: a page needs several at once, and a
board has not yet said who it is.
"""

import asyncio
from collections import Counter

WAITING = 256  # or as many as there may be callers, who all come at once after a restart
WAITING_FROM_ONE = 32
PARTING_SECONDS = 2  # for last words to be read


class Doorstep:
    """When it is full the oldest goes, so that silent connections cannot keep anybody out."""

    def __init__(self) -> None:
        self._lines: dict[asyncio.Transport, str] = {}
        self._from: Counter[str] = Counter()

    def enter(self, line: asyncio.Transport, source: str, callers: int, more: int = 0) -> None:
        """An empty `source` has no limit of its own, and any other may have `more` than usual."""
        if source and self._from[source] >= WAITING_FROM_ONE + more:
            self._evict(next(old for old, its in self._lines.items() if its == source))
        elif len(self._lines) >= max(WAITING, callers):
            self._evict(next(iter(self._lines)))
        self._lines[line] = source
        self._from[source] += 1

    def leave(self, line: asyncio.Transport) -> None:
        if line in self._lines:
            self._from -= Counter([self._lines.pop(line)])

    def clear(self) -> None:
        """Each has a moment more, to be told why if the server is stopping."""
        for line in self._lines:
            asyncio.get_running_loop().call_later(PARTING_SECONDS, self._evict_waiting, line)

    def _evict_waiting(self, line: asyncio.Transport) -> None:
        if line in self._lines:
            self._evict(line)

    def _evict(self, line: asyncio.Transport) -> None:
        self.leave(line)
        line.abort()
