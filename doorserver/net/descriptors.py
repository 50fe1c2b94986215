"""Keeps the last of the process's file descriptors from callers.

A new descriptor always has the lowest free number. So a line's own number shows how full the
table is, whatever else has filled it, and nothing need be counted.
"""

import socket
import sys
import time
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


class Loans:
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
