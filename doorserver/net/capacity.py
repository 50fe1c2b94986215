"""What a full server keeps in hand: its last descriptors, and room for connections with no call.

A new descriptor always has the lowest free number. So a line's own number shows how full the
table is, whatever else has filled it, and nothing need be counted.

board has not yet said who it is.
"""

import asyncio
import socket
import sys
import time
from collections import Counter
from contextlib import suppress

LENT = 8  # at once: to lines that are being turned away, and as many again to the link
_OWN = 24  # for the database, backups, the log, the solver's process and imports
RESERVED = _OWN + 2 * LENT
_LOAN_SECONDS = 0.1  # before a line must give way to one that is waiting


def is_reserved(descriptor: int) -> bool:
    if sys.platform == "win32":
        return False
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return limit != resource.RLIM_INFINITY and descriptor >= limit - RESERVED


class ReservedDescriptors:
    """The few lines that hold a reserved descriptor for a moment."""

    def __init__(self) -> None:
        self._due: dict[socket.socket, float] = {}

    def lend(self, line: socket.socket) -> None:
        self._due[line] = time.monotonic() + _LOAN_SECONDS

    def extend(self, descriptor: int) -> None:
        """Let this line stay until it closes."""
        for line in self._due:
            if line.fileno() == descriptor:
                self._due[line] = float("inf")

    def make_room(self) -> bool:
        """Whether another can be lent now. If not, overdue lines are cut off, so ask again soon."""
        self._due = {line: due for line, due in self._due.items() if line.fileno() >= 0}
        if len(self._due) < LENT:
            return True
        for line, due in self._due.items():
            if due < time.monotonic():
                with suppress(OSError):
                    line.shutdown(socket.SHUT_RDWR)  # its transport sees the end, and closes it
        return False


WAITING = 256  # or as many as there may be callers, who all come at once after a restart
WAITING_FROM_ONE = 32
PARTING_SECONDS = 2  # for last words to be read


class PendingConnections:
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
