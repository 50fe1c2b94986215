"""Slows down a line whose bytes cannot be dropped, as they are parts of packets."""

import asyncio
import socket
from contextlib import suppress

from doorserver.net.meter import Flood, Meter

BYTES_A_SECOND = 32 * 1024  # beyond the meter's allowance
UNSENT_BYTES = 256 * 1024  # only a caller who asks for answers and reads none leaves this many
_SHORTEST_PAUSE = 0.05
_RECEIVE_BUFFER = 16 * 1024  # bounds what one read can bring


class Throttle:
    def __init__(self, line: asyncio.Transport) -> None:
        self._line, self._meter = line, Meter()
        with suppress(OSError):
            raw = line.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)

    def count(self, data: bytes, unsent: int) -> None:
        """Stop reading for as long as `data` should have taken. Raises Flood."""
        if unsent > UNSENT_BYTES:
            raise Flood
        if excess := len(data) - len(self._meter.allow(data)):
            self._line.pause_reading()
            pause = max(_SHORTEST_PAUSE, excess / BYTES_A_SECOND)
            asyncio.get_running_loop().call_later(pause, self._resume)

    def _resume(self) -> None:
        if not self._line.is_closing():
            self._line.resume_reading()
