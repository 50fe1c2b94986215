"""A line's first bytes, which are keys only once they cannot be a PROXY header."""

from collections.abc import Callable
from functools import partial

from doorserver.clock import Clock
from doorserver.net import proxy_header
from doorserver.net.meter import Flood, is_another_protocol
from doorserver.net.proxy import SILENCE_SECONDS, forbid_header


class Opening:
    """Passes all that a caller sends on to `take`. Return alone could begin a header."""

    def __init__(self, clock: Clock, way: str, address: str, take: Callable[[bytes], None]) -> None:
        self._clock, self._way, self._address, self._take = clock, way, address, take
        self._heard: bytes | None = b""  # None once it cannot be a header
        self._held = b""  # the end of that, not yet taken

    def feed(self, data: bytes) -> None:
        """Raises Flood if the line opens with a header, or with another protocol."""
        if self._heard is None:
            self._take(data)
            return
        self._heard += data
        self._held += data
        forbid_header(self._heard, self._way, self._address)
        if is_another_protocol(self._heard):
            raise Flood
        if proxy_header.may_begin(self._heard):
            self._clock.later(SILENCE_SECONDS, partial(self._release, self._heard))
        else:
            self._heard = None
            self._release(None)

    def _release(self, heard: bytes | None) -> None:
        """Unless more has come since `heard`."""
        if heard == self._heard:
            held, self._held = self._held, b""
            self._take(held)
