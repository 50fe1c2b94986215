"""The PROXY header, version 1 or 2, in which a proxy names the caller whom it brings."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple, cast

from doorserver.clock import Clock, Timer
from doorserver.hall.players.limits import Proxied, plain_address, within
from doorserver.net.tcp import address_of

V1, V2 = b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"
V1_BYTES = 107  # the most that the protocol allows
V2_BYTES = 4096  # leaves room for the extensions, which are skipped
_V1_TEXT = re.compile(rb"PROXY TCP([46]) ([\da-fA-F.:]+) ([\da-fA-F.:]+) (\d{1,5}) (\d{1,5})")
_V2_FIXED = 16  # the signature, the command, the family and the length
_V2_LOCAL, _V2_PROXY = 0x20, 0x21
_V2_TCP4, _V2_TCP6 = 0x11, 0x21
_V2_NO_TCP = (0x00, 0x12, 0x22, 0x31, 0x32)  # unspecified, UDP and Unix sockets

# A telnet client may say nothing until it is spoken to, while a proxy sends its header at once.
SILENCE_SECONDS = 0.2
SIGNATURE_SECONDS = 1  # for the next byte, while those so far could also be keys
HEADER_SECONDS = 5  # from the signature to the end of the header
log = logging.getLogger(__name__)


class BadHeader(Exception):
    """A malformed header. The message says what is wrong, and quotes none of it."""


class Header(NamedTuple):
    source: str | None  # None when it names nobody, as in a health check
    rest: bytes  # what the caller sent in the same packet


def starts_with_header(data: bytes) -> bool:
    return data.startswith((V1, V2))


def may_start_header(data: bytes) -> bool:
    """Whether `data` is too short to rule a header out."""
    return V1.startswith(data) or V2.startswith(data)


def read_header(data: bytes) -> Header | None:
    """The header that `data` begins with, or None while more is to come. Raises BadHeader."""
    return _version_1(data) if data.startswith(V1) else _version_2(data)


def _version_1(data: bytes) -> Header | None:
    end = data.find(b"\r\n", 0, V1_BYTES)
    if end < 0:
        if len(data) >= V1_BYTES:
            raise BadHeader(f"it is longer than {V1_BYTES} bytes")
        return None
    text, rest = data[:end], data[end + 2 :]
    if text.split(b" ")[1] == b"UNKNOWN":
        return Header(None, rest)
    fields = _V1_TEXT.fullmatch(text)
    if not fields or max(int(fields[4]), int(fields[5])) > 65535:
        raise BadHeader("it is not a family, two addresses and two ports")
    family = IPv4Address if fields[1] == b"4" else IPv6Address
    try:
        source, _ = family(fields[2].decode()), family(fields[3].decode())
    except ValueError:
        raise BadHeader("an address is not of its family") from None
    return Header(plain_address(str(source)), rest)


def _version_2(data: bytes) -> Header | None:
    if len(data) < _V2_FIXED:
        return None
    command, family, end = data[12], data[13], _V2_FIXED + int.from_bytes(data[14:16])
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise BadHeader("its version or command is unknown")
    if end > V2_BYTES:
        raise BadHeader(f"it is longer than {V2_BYTES} bytes")
    if len(data) < end:
        return None
    body, rest = data[_V2_FIXED:end], data[end:]
    if command == _V2_LOCAL or family in _V2_NO_TCP:
        return Header(None, rest)
    if family not in (_V2_TCP4, _V2_TCP6):
        raise BadHeader("its address family is unknown")
    size = 4 if family == _V2_TCP4 else 16
    if len(body) < 2 * size + 4:
        raise BadHeader("it is too short for two addresses and two ports")
    return Header(plain_address(str(ip_address(body[:size]))), rest)


class HeaderReader(asyncio.Protocol):
    """Holds a connection until its caller's address is known. Then `protocol(address)` takes it."""

    def __init__(
        self, clock: Clock, proxies: Iterable[str], protocol: Callable[[str], asyncio.Protocol]
    ) -> None:
        self._clock, self._proxies, self._protocol = clock, proxies, protocol
        self._heard = b""
        self._header_is_over = False
        self._timer: Timer | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer = address_of(transport)
        if not transport.get_extra_info("peername"):  # reset already, as health checks do
            self._transport.abort()
        elif within(self._peer, self._proxies):
            self._peer = Proxied(self._peer)
            self._wait(SILENCE_SECONDS, self._serve_peer)
        else:
            self._serve_peer()

    def data_received(self, data: bytes) -> None:
        had_begun = starts_with_header(self._heard)
        self._heard += data
        if self._header_is_over:
            self._serve_peer()
        elif starts_with_header(self._heard):
            if not had_begun:
                self._wait(HEADER_SECONDS, lambda: self._hang_up("it did not end in time"))
            self._take_header()
        elif may_start_header(self._heard):
            self._wait(SIGNATURE_SECONDS, self._serve_peer)
        else:
            self._serve_peer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()

    def _take_header(self) -> None:
        try:
            header = read_header(self._heard)
        except BadHeader as error:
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
        if self._transport.is_closing():
            return
        protocol = self._protocol(address)
        self._transport.set_protocol(protocol)
        protocol.connection_made(self._transport)
        if self._heard and not self._transport.is_closing():
            # If the caller has been refused, that protocol has given it up.
            cast(asyncio.Protocol, self._transport.get_protocol()).data_received(self._heard)

    def _hang_up(self, fault: str) -> None:
        log.warning("hung up on the proxy %s for its PROXY header: %s", self._peer, fault)
        self._stop_waiting()
        self._transport.abort()

    def _wait(self, seconds: float, then: Callable[[], None]) -> None:
        self._stop_waiting()
        self._timer = self._clock.later(seconds, then)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
