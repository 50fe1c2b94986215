"""Where every way in meets the hall: a line is admitted, and then given a session."""

import asyncio
import gc
import logging
import secrets
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.hall.players.limits import ADDRESS_BANNED, plain_address
from doorserver.model.players import Call
from doorserver.net.capacity import ReservedDescriptors
from doorserver.net.parting import part
from doorserver.session import Flow, Session
from doorserver.term import frame
from doorserver.term.terminal import Terminal

TURNOVER = 500  # calls, at the least, between two emptyings of the drawing caches
TURNED_AWAY = 32  # refused lines that are kept open while they read the reason
_SEND_BUFFER = 16 * 1024  # small, so that a slow line skips frames rather than queues them
# A NAT may forget a line after a minute. That leaves time for a second probe if one is lost.
_QUIET_SECONDS, _PROBE_SECONDS, _PROBES = 40, 15, 12
log = logging.getLogger(__name__)


class Server(Protocol):
    """What `listen` returns."""

    @property
    def sockets(self) -> Sequence[socket.socket]: ...
    def close(self) -> None: ...


class Gate:
    def __init__(self, hall: Hall, flow: Flow) -> None:
        self.hall = hall
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self.loans = ReservedDescriptors()  # to lines that are turned away for want of descriptors
        self.farewell: str | None = None  # from `close` on
        self.selftest_secret = secrets.token_hex(16)  # never leaves this server's own calls
        self._flow = flow
        self._turned_away: list[asyncio.Transport] = []
        self._departed = 0  # since the drawing caches were emptied
        hall.players.limits.topic.watchers.add(self._end_the_banned)

    def admit(self, address: str) -> None:
        """Count a line against the limits, until `release`. Raises Refused, with the reason."""
        try:
            self._check_open()
            self.hall.players.limits.connect(address)
        except Refused as refusal:
            log.info("refused %s: %s", address, refusal)
            raise

    def is_selftest(self, secret: bytes) -> bool:
        """Such a call passes for a board's, but names nobody, and so meets the title screen."""
        return secrets.compare_digest(secret, self.selftest_secret.encode())

    def release(self, address: str) -> None:
        self.hall.players.limits.disconnect(address)

    def turn_away(self, line: asyncio.Transport, words: bytes) -> None:
        """Give the reason, and hang up. No limit counts such a line, so only a few may linger."""
        line.write(words)
        self._turned_away = [it for it in self._turned_away if not it.is_closing()]
        if len(self._turned_away) < TURNED_AWAY:
            self._turned_away.append(line)
            part(line)
        else:
            line.close()

    def open(self, terminal: Terminal, call: Call) -> Session:
        """Start a session on an admitted line. Call its `end` when the line drops.

        Raises Refused, with the farewell, if the gate has closed since the line was admitted.
        """
        self._check_open()
        session = Session(self.hall, terminal, call)
        task = self.sessions[session] = session.start(self._flow)
        task.add_done_callback(lambda _: self._ended(session))
        return session

    async def close(self, farewell: str) -> None:
        self.farewell = farewell
        for session in self.sessions:
            session.cut_off(farewell)
        if self.sessions:
            await asyncio.wait(self.sessions.values())

    def _check_open(self) -> None:
        if self.farewell is not None:
            raise Refused(self.farewell)

    def _end_the_banned(self) -> None:
        for session in self.sessions:
            if self.hall.players.limits.is_banned(session.call.address):
                session.end(ADDRESS_BANNED)

    def _ended(self, session: Session) -> None:
        """Memory follows the callers who are on, not all who have ever called."""
        del self.sessions[session]
        self._departed += 1
        if self._departed >= max(TURNOVER, 2 * len(self.sessions)):
            self._departed = 0
            frame.forget()
            gc.collect()


def address_of(transport: asyncio.BaseTransport) -> str:
    """The caller's address. One that has already hung up has none to give."""
    peer = transport.get_extra_info("peername")
    return plain_address(peer[0]) if peer else "0.0.0.0"


def tune(transport: asyncio.BaseTransport) -> None:
    line = transport.get_extra_info("socket")
    quiet = "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE"  # on macOS
    for level, name, value in (
        (socket.SOL_SOCKET, "SO_SNDBUF", _SEND_BUFFER),
        (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
        (socket.IPPROTO_TCP, quiet, _QUIET_SECONDS),
        (socket.IPPROTO_TCP, "TCP_KEEPINTVL", _PROBE_SECONDS),
        (socket.IPPROTO_TCP, "TCP_KEEPCNT", _PROBES),
    ):
        if hasattr(socket, name):
            with suppress(OSError):
                line.setsockopt(level, getattr(socket, name), value)
