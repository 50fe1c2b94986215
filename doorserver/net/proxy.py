"""Finds out who is calling through a listed proxy, and keeps others' headers out of the keys."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import cast

from doorserver.clock import Clock, Timer
from doorserver.hall.players.limits import Proxied, within
from doorserver.net import proxy_header
from doorserver.net.gate import address_of
from doorserver.net.meter import Flood

# A telnet client may say nothing until it is spoken to, while a proxy sends its header at once.
SILENCE_SECONDS = 0.2
SIGNATURE_SECONDS = 1  # for the next byte, while those so far could also be keys
HEADER_SECONDS = 5  # from the signature to the end of the header
log = logging.getLogger(__name__)


class PendingConnection(asyncio.Protocol):
    """A new line, until its caller's address is known. Then `protocol(address)` takes it over."""

    def __init__(
        self, clock: Clock, proxies: Iterable[str], protocol: Callable[[str], asyncio.Protocol]
    ) -> None:
        self._clock, self._proxies, self._protocol = clock, proxies, protocol
        self._heard = b""
        self._header_is_over = False
        self._timer: Timer | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._line = cast(asyncio.Transport, transport)
        self._peer = address_of(transport)
        if not transport.get_extra_info("peername"):  # reset already, as health checks do
            self._line.abort()
        elif within(self._peer, self._proxies):
            self._peer = Proxied(self._peer)
            self._wait(SILENCE_SECONDS, self._serve_peer)
        else:
            self._serve_peer()

    def data_received(self, data: bytes) -> None:
        had_begun = proxy_header.begins(self._heard)
        self._heard += data
        if self._header_is_over:
            self._serve_peer()
        elif proxy_header.begins(self._heard):
            if not had_begun:
                self._wait(HEADER_SECONDS, lambda: self._hang_up("it did not end in time"))
            self._read_header()
        elif proxy_header.may_begin(self._heard):
            self._wait(SIGNATURE_SECONDS, self._serve_peer)
        else:
            self._serve_peer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()

    def _read_header(self) -> None:
        try:
            header = proxy_header.read(self._heard)
        except proxy_header.BadHeader as error:
            self._hang_up(str(error))
            return
        if header is None:
            return
        self._heard, self._header_is_over = header.rest, True
        caller = Proxied(header.source or self._peer)
        if caller != self._peer or header.rest:
            self._serve(caller)
        else:  # a health check hangs up now, and so is never admitted or logged
            self._wait(SILENCE_SECONDS, self._serve_peer)

    def _serve_peer(self) -> None:
        self._serve(self._peer)

    def _serve(self, address: str) -> None:
        self._stop_waiting()
        if self._line.is_closing():
            return
        protocol = self._protocol(address)
        self._line.set_protocol(protocol)
        protocol.connection_made(self._line)
        if self._heard and not self._line.is_closing():
            # If the line has been refused, that protocol has given it up.
            cast(asyncio.Protocol, self._line.get_protocol()).data_received(self._heard)

    def _hang_up(self, fault: str) -> None:
        log.warning("hung up on the proxy %s for its PROXY header: %s", self._peer, fault)
        self._stop_waiting()
        self._line.abort()

    def _wait(self, seconds: float, then: Callable[[], None]) -> None:
        self._stop_waiting()
        self._timer = self._clock.later(seconds, then)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


def forbid_header(opening: bytes, way: str, address: str) -> None:
    """Raises Flood if a caller's own first bytes are a header."""
    if proxy_header.begins(opening):
        log.warning(
            "hung up on %s for a PROXY header that came late, or from outside [%s] proxies",
            address,
            way,
        )
        raise Flood
