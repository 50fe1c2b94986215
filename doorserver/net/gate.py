"""Where every way in meets the hall: a line is admitted, and then given a session."""

import asyncio
import logging
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from doorserver.config.settings import Listener
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.session import Call, Flow, Session
from doorserver.term import recent
from doorserver.term.terminal import Terminal

BACKLOG = 4096
TURNOVER = 500  # calls, at the least, between two emptyings of the drawing caches
_SEND_BUFFER = 16 * 1024  # small, so that a slow line skips frames rather than queues them
_KEEPALIVE = {"TCP_KEEPIDLE": 120, "TCP_KEEPINTVL": 30, "TCP_KEEPCNT": 4}
log = logging.getLogger(__name__)


class Server(Protocol):
    """What `listen` returns."""

    @property
    def sockets(self) -> Sequence[Any]: ...
    def close(self) -> None: ...


class Gate:
    def __init__(self, hall: Hall, flow: Flow) -> None:
        self.hall = hall
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self._flow = flow
        self._departed = 0  # since the drawing caches were emptied

    def admit(self, address: str) -> None:
        """Count a line against the limits, until `release`. Raises Refused, with the reason."""
        try:
            self.hall.limits.connect(address)
        except Refused as refusal:
            log.info("refused %s: %s", address, refusal)
            raise

    def release(self, address: str) -> None:
        self.hall.limits.disconnect(address)

    def open(self, terminal: Terminal, call: Call) -> Session:
        """Start a session on an admitted line. Call its `end` when the line drops."""
        session = Session(self.hall, terminal, call)
        task = self.sessions[session] = session.start(self._flow)
        task.add_done_callback(lambda _: self._ended(session))
        return session

    async def close(self, farewell: str) -> None:
        for session in self.sessions:
            session.end(farewell)
        if self.sessions:
            await asyncio.wait(self.sessions.values())

    def _ended(self, session: Session) -> None:
        """Memory follows the callers who are on, not all who have ever called."""
        del self.sessions[session]
        self._departed += 1
        if self._departed >= max(TURNOVER, 2 * len(self.sessions)):
            self._departed = 0
            recent.forget()


async def serve(protocol: Callable[[], asyncio.Protocol], settings: Listener) -> Server:
    loop = asyncio.get_running_loop()
    return await loop.create_server(protocol, settings.host, settings.port, backlog=BACKLOG)


def address_of(transport: asyncio.BaseTransport) -> str:
    """The caller's address. One that has already hung up has none to give."""
    peer = transport.get_extra_info("peername")
    return str(peer[0]) if peer else "0.0.0.0"


def tune(transport: asyncio.BaseTransport) -> None:
    line = transport.get_extra_info("socket")
    with suppress(OSError):
        line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in _KEEPALIVE.items():
            if hasattr(socket, name):
                line.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
