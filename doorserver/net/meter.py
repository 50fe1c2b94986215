"""Bounds what one line may send, before anything is spent on parsing it."""

import asyncio
import re
import socket
import time
from contextlib import suppress

BURST_BYTES = 4096
BYTES_A_SECOND = 2048
FLOOD_BYTES = 1024 * 1024  # dropped with no pause in between, before the line is closed
_OVERDRAFT = 8  # Enters that may still pass when all else is being dropped
_NOT_A_CALLER = re.compile(
    rb"\x16\x03|SSH-[12]\.|(?:GET|HEAD|POST|PUT|OPTIONS|CONNECT|PRI) \S+ (?:HTTP|RTSP|SIP)/"
)


class Flood(Exception):
    """The line sends more than any caller would."""


def is_another_protocol(first_bytes: bytes) -> bool:
    return bool(_NOT_A_CALLER.match(first_bytes, 0, BURST_BYTES))


class Meter:
    __slots__ = ("_allowance", "_dropped", "_when")

    def __init__(self) -> None:
        self._allowance: float = BURST_BYTES
        self._dropped = 0
        self._when = time.monotonic()

    def allow(self, data: bytes) -> bytes:
        """As much of `data` as the line may send now. A long paste keeps its start and Enter."""
        now = time.monotonic()
        passed, self._when = now - self._when, now
        self._allowance = min(BURST_BYTES, self._allowance + passed * BYTES_A_SECOND)
        if self._allowance == BURST_BYTES:
            self._dropped = 0
        if len(data) > self._allowance:
            data = self._cut(data)
        self._allowance -= len(data)
        return data

    def _cut(self, data: bytes) -> bytes:
        room = max(0, int(self._allowance))
        self._dropped += len(data) - room
        if self._dropped > FLOOD_BYTES:
            raise Flood
        entered = data.endswith((b"\r", b"\n", b"\r\0")) and self._allowance > -_OVERDRAFT
        return data[:room] + (b"\r" if entered else b"")


THROTTLED_BYTES_A_SECOND = 32 * 1024  # beyond the meter's allowance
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
            pause = max(_SHORTEST_PAUSE, excess / THROTTLED_BYTES_A_SECOND)
            asyncio.get_running_loop().call_later(pause, self._resume)

    def _resume(self) -> None:
        if not self._line.is_closing():
            self._line.resume_reading()
