"""Bounds what one line may send, before anything is spent on parsing it."""

import re
import time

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
