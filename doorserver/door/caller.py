"""The caller's connection as the BBS lends it: a tty or console, a pair of pipes or a socket.

The BBS goes on using it afterwards, so it is never shut down or made non-blocking.
"""

import re
import select
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from doorserver.door import commodore
from doorserver.door.system import system
from doorserver.link import iac, wire

TYPE_AHEAD = 4096  # bytes; the rest of a longer paste is dropped
_PIECE = 256  # bytes that a connection which says it is writable takes without blocking
_LONGEST_PAUSE = 20  # seconds
_REPORTS = re.compile(rb"[\x1b\[0-9;R]*[\x1b\[;R]")  # or a piece of one
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")


class HungUp(Exception):
    """The caller has gone, or the BBS says so."""


class CallerConnection:
    """The caller's keys and screen. Any method may raise HungUp."""

    def __init__(self, channel: system.Channel) -> None:
        self._channel = channel
        self.screen = channel.screen  # the descriptor that the caller sees; -1 if it has none
        self.petscii = False  # the caller is a Commodore, and is sent its own codes
        self.synchronet_keys = False  # and their keys come through Synchronet's translation
        self._typed = b""
        self._filter = iac.Filter()
        self._undo: dict[bytes, bytes] = {}  # for each terminal mode that the server has changed

    def take(self) -> bytes:
        """What has been typed since the last time."""
        typed, self._typed = self._typed, b""
        return commodore.from_synchronet(typed) if self.synchronet_keys else typed

    def wait(self, other: int | None, seconds: float, *, for_key: bool = False) -> bool:
        """Wait for `other` to be readable, and return whether it is. Keys are kept for `take`."""
        ends = time.monotonic() + seconds
        keys = self._channel.reads
        watched = [keys] if other is None else [keys, other]
        while not (for_key and self._typed) and (left := ends - time.monotonic()) > 0:
            ready = select.select(watched, [], [], min(left, system.LONGEST_SELECT))[0]
            if keys in ready:
                self._read()
            if other in ready:
                return True
        return False

    def write(self, data: bytes) -> None:
        for mode, flag in _MODE.findall(data):
            if not self._undo.pop(mode, b"").endswith(flag):
                self._undo[mode] = b"\x1b[?" + mode + (b"l" if flag == b"h" else b"h")
        ends = time.monotonic() + wire.STALL_SECONDS
        while data:
            if (left := ends - time.monotonic()) <= 0:
                raise HungUp
            readable, writable, _ = select.select(
                [self._channel.reads], [self._channel.writes], [], min(left, system.LONGEST_SELECT)
            )
            if readable:
                self._read()
            if writable:
                data = data[self._put(data[:_PIECE]) :]
                ends = time.monotonic() + wire.STALL_SECONDS

    def say(self, text: str) -> None:
        if self.petscii:
            self.write(commodore.message(text))
        else:
            self.write(b"\r\n" + text.encode("ascii", "replace") + b"\r\n")

    def pause(self, seconds: float) -> None:
        """Wait for a key. A slow terminal's last cursor reports are waited out, and are no keys."""
        self.take()
        ends = time.monotonic() + _LONGEST_PAUSE
        while (left := ends - time.monotonic()) > 0:
            self.wait(None, min(seconds, left), for_key=True)
            if not _REPORTS.fullmatch(self.take()):
                return

    def tidy(self) -> None:
        """Put back the modes that a session left set, if that can be written without a wait."""
        undo, self._undo = b"".join(reversed(self._undo.values())), {}
        if undo and select.select([], [self._channel.writes], [], 0)[1]:
            self._put(b"\x1b[0m\x1b[2J\x1b[H" + undo)

    def _read(self) -> None:
        try:
            data = self._channel.read(TYPE_AHEAD)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            raise HungUp
        self._typed = (self._typed + self._filter.feed(data))[:TYPE_AHEAD]

    def _put(self, data: bytes) -> int:
        try:
            return self._channel.write(data)
        except BlockingIOError:
            return 0
        except OSError:
            raise HungUp from None


@contextmanager
def borrowed(socket: int | None) -> Iterator[CallerConnection]:
    """Borrow that socket, or else stdio with its tty raw. Any hang-up ends the block quietly."""
    channel = system.Channel(socket)
    caller = CallerConnection(channel)
    try:
        # The end of the input and a signal often come together, so HungUp may be raised twice.
        with suppress(HungUp):
            try:
                for number in system.HANG_UPS:
                    signal.signal(number, _hang_up)
                channel.take_over()
                yield caller
            finally:
                _ignore_hang_ups()
    finally:
        with suppress(HungUp, OSError):
            caller.tidy()
        channel.give_back()


def _ignore_hang_ups() -> None:
    for number in system.HANG_UPS:
        signal.signal(number, lambda *_: None)


def _hang_up(*_: object) -> None:
    _ignore_hang_ups()
    raise HungUp
