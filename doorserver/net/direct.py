"""What telnet, PETSCII and RLogin share: a TCP connection that carries one caller's keys."""

import asyncio
import logging
import re
import socket
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar, cast

from doorserver.errors import Refused
from doorserver.net import proxy
from doorserver.net.accepting import Acceptor, serve
from doorserver.net.gate import Gate
from doorserver.net.meter import BURST_BYTES, Flood, Meter
from doorserver.net.tcp import tune
from doorserver.session import Session

_ANOTHER_PROTOCOL = re.compile(
    rb"\x16\x03|SSH-[12]\.|(?:GET|HEAD|POST|PUT|OPTIONS|CONNECT|PRI) \S+ (?:HTTP|RTSP|SIP)/"
)
log = logging.getLogger(__name__)


class DirectConnection(asyncio.Protocol, ABC):
    """Admits a caller, meters what they send, and ends their `_session` when they hang up."""

    way: ClassVar[str]

    def __init__(self, gate: Gate, address: str) -> None:
        self._gate, self._address = gate, address
        self._counted_as = address  # by the limits
        self._is_admitted = False
        self._meter = Meter()
        self._opening: bytes | None = b""  # all so far, or None once it cannot be a PROXY header
        self._held = b""  # the end of that, not yet taken
        self._session: Session | None = None

    @classmethod
    async def listen(cls, gate: Gate, sockets: Sequence[socket.socket]) -> Acceptor:
        def arrival() -> proxy.HeaderReader:
            proxies = getattr(gate.hall.config, cls.way).proxies
            return proxy.HeaderReader(gate.hall.clock, proxies, partial(cls, gate))

        return serve(gate, sockets, arrival, cls._refusal)

    @staticmethod
    @abstractmethod
    def _refusal(reason: str) -> bytes:
        """The reason, in the form that this way's clients show."""

    @abstractmethod
    def _begin(self) -> None:
        """Greet a caller who has been admitted."""

    @abstractmethod
    def _take(self, data: bytes) -> None:
        """Act on bytes that the meter has let through. May raise Flood."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        try:
            self._gate.admit(self._counted_as)
        except Refused as refusal:
            self._gate.turn_away(self._transport, self._refusal(str(refusal)))
            return
        self._is_admitted = True
        tune(transport)
        self._begin()

    def data_received(self, data: bytes) -> None:
        """Hang up if the first bytes are a PROXY header, or of another protocol."""
        if self._opening is None:
            self._deliver(data)
            return
        self._opening += data
        self._held += data
        if proxy.starts_with_header(self._opening):
            log.warning(
                "hung up on %s for a PROXY header that came late, or from outside [%s] proxies",
                self._address,
                self.way,
            )
            self._transport.abort()
        elif _ANOTHER_PROTOCOL.match(self._opening, 0, BURST_BYTES):
            self._transport.abort()
        elif proxy.may_start_header(self._opening):  # as Return alone may
            release = partial(self._release, self._opening)
            self._gate.hall.clock.later(proxy.SILENCE_SECONDS, release)
        else:
            self._opening = None
            self._release(None)

    def eof_received(self) -> None:
        """End the session. `connection_lost` follows once what is unsent has gone."""
        if self._session:
            self._session.end("")

    def connection_lost(self, exc: Exception | None) -> None:
        if self._session:
            self._session.end("")
        if self._is_admitted:
            self._is_admitted = False
            self._gate.release(self._counted_as)

    def _release(self, opening: bytes | None) -> None:
        """Deliver what was held, unless more has come since `opening`."""
        if opening == self._opening and self._is_admitted:
            held, self._held = self._held, b""
            self._deliver(held)

    def _deliver(self, data: bytes) -> None:
        try:
            self._take(self._meter.allow(data))
        except Flood:
            self._transport.abort()
