"""Limits on connections that are not callers, so that a full server still answers."""

import asyncio
import socket
import sys
import time
from collections import Counter
from contextlib import suppress

LENT = 8  # at once: to callers who are being turned away, and as many again to the link
_OWN = 24  # for the database, backups, the log, the solver's process and imports
RESERVED = _OWN + 2 * LENT
_LOAN_SECONDS = 0.1  # before a connection must give way to one that is waiting

WAITING = 256  # or as many as there may be callers, who all come at once after a restart
WAITING_FROM_ONE = 32
PARTING_SECONDS = 2  # for last words to be read


def is_reserved(descriptor: int) -> bool:
    """Whether this is one of the last descriptors that the process may have.

    A new descriptor always has the lowest free number. So its number shows how full the table is,
    whatever else has filled it, and nothing need be counted.
    """
    if sys.platform == "win32":
        return False
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return limit != resource.RLIM_INFINITY and descriptor >= limit - RESERVED


class ReservedDescriptors:
    """The few sockets that hold a reserved descriptor for a moment."""

    def __init__(self) -> None:
        self._due: dict[socket.socket, float] = {}

    def lend(self, holder: socket.socket) -> None:
        self._due[holder] = time.monotonic() + _LOAN_SECONDS

    def extend(self, descriptor: int) -> None:
        """Let this one stay until it closes."""
        for holder in self._due:
            if holder.fileno() == descriptor:
                self._due[holder] = float("inf")

    def make_room(self) -> bool:
        """Whether another can be lent now. If not, overdue ones are cut off, so ask again soon."""
        self._due = {holder: due for holder, due in self._due.items() if holder.fileno() >= 0}
        if len(self._due) < LENT:
            return True
        for holder, due in self._due.items():
            if due < time.monotonic():
                with suppress(OSError):
                    holder.shutdown(socket.SHUT_RDWR)  # its transport sees the end, and closes it
        return False


class PendingConnections:
    """Connections that carry no call yet: a browser's requests, or a board that has not spoken.

    When there are too many the oldest goes, so that silent ones cannot keep anybody out.
    """

    def __init__(self) -> None:
        self._sources: dict[asyncio.Transport, str] = {}
        self._counts: Counter[str] = Counter()

    def enter(self, transport: asyncio.Transport, source: str, callers: int, more: int = 0) -> None:
        """Count one. An empty `source` has no limit, and any other may have `more` than usual."""
        if source and self._counts[source] >= WAITING_FROM_ONE + more:
            self._evict(next(old for old, origin in self._sources.items() if origin == source))
        elif len(self._sources) >= max(WAITING, callers):
            self._evict(next(iter(self._sources)))
        self._sources[transport] = source
        self._counts[source] += 1

    def leave(self, transport: asyncio.Transport) -> None:
        if transport in self._sources:
            self._counts -= Counter([self._sources.pop(transport)])

    def clear(self) -> None:
        """Evict them all, after a moment in which to be told why if the server is stopping."""
        for transport in self._sources:
            asyncio.get_running_loop().call_later(PARTING_SECONDS, self._evict, transport)

    def _evict(self, transport: asyncio.Transport) -> None:
        if transport in self._sources:
            self.leave(transport)
            transport.abort()
