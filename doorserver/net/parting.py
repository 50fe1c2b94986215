"""Hanging up so that the last words are read.

A closed socket answers a late key with a reset, and the client then drops what it has not read.
So only our half of the line is closed, and the caller has a moment to close theirs.
"""

import asyncio

PARTING_SECONDS = 3
PARTING_BYTES = 32 * 1024


def part(line: asyncio.Transport) -> None:
    """From here on its protocol must write nothing, and hears only of `connection_lost`."""
    if line.is_closing():
        return
    line.set_protocol(_Parting(line))
    try:
        line.write_eof()
    except (OSError, RuntimeError):  # the caller has gone already
        line.abort()


class _Parting(asyncio.Protocol):
    def __init__(self, line: asyncio.Transport) -> None:
        self._line, self._owner = line, line.get_protocol()
        self._late = asyncio.get_running_loop().call_later(PARTING_SECONDS, line.abort)
        self._heard = 0

    def data_received(self, data: bytes) -> None:
        self._heard += len(data)
        if self._heard > PARTING_BYTES:
            self._line.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._late.cancel()
        self._owner.connection_lost(exc)


class TcpPipe:
    """A TCP line as the pipe of a terminal."""

    def __init__(self, line: asyncio.Transport) -> None:
        self.line = line
        self._has_parted = False

    def write(self, data: bytes, /) -> None:
        self.line.write(data)

    def get_write_buffer_size(self) -> int:
        return self.line.get_write_buffer_size()

    def is_closing(self) -> bool:
        return self._has_parted or self.line.is_closing()

    def close(self) -> None:
        self._has_parted = True
        part(self.line)

    def abort(self) -> None:
        self.line.abort()
