"""Bounds what one connection may send, before anything is spent on parsing it."""

import asyncio
import socket
import time
from contextlib import suppress

BURST_BYTES = 4096
BYTES_A_SECOND = 2048
FLOOD_BYTES = 1024 * 1024  # dropped with no pause in between, before the connection is closed
_OVERDRAFT = 8  # Enters that may still pass when all else is being dropped

THROTTLED_BYTES_A_SECOND = 32 * 1024  # beyond the meter's allowance
UNSENT_BYTES = 256 * 1024  # only a caller who asks for answers and reads none leaves this many
_SHORTEST_PAUSE = 0.05
_RECEIVE_BUFFER = 16 * 1024  # bounds what one read can bring


class Flood(Exception):
    """The far end sends more than any caller would, or what no caller would."""


class Meter:
    """Drops the input that comes too fast."""

    __slots__ = ("_allowance", "_dropped", "_when")

    def __init__(self) -> None:
        self._allowance: float = BURST_BYTES
        self._dropped = 0
        self._when = time.monotonic()

    def allow(self, data: bytes) -> bytes:
        """As much of `data` as may pass now. A long paste keeps its start and its Enter."""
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


class Throttle:
    """Slows down input that cannot be dropped, as its bytes are parts of packets."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._meter = transport, Meter()
        with suppress(OSError):
            raw = transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)

    def count(self, data: bytes, unsent: int) -> None:
        """Stop reading for as long as `data` should have taken. Raises Flood."""
        if unsent > UNSENT_BYTES:
            raise Flood
        if excess := len(data) - len(self._meter.allow(data)):
            self._transport.pause_reading()
            pause = max(_SHORTEST_PAUSE, excess / THROTTLED_BYTES_A_SECOND)
            asyncio.get_running_loop().call_later(pause, self._resume)

    def _resume(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()
