"""Where every way in meets the hall: a caller is admitted, and then given a session."""

import asyncio
import gc
import logging
import secrets

from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.hall.players.limits import ADDRESS_BANNED
from doorserver.model.players import Call
from doorserver.net.capacity import ReservedDescriptors
from doorserver.net.tcp import part
from doorserver.session import Flow, Session
from doorserver.term import frame
from doorserver.term.terminal import Terminal

TURNOVER = 500  # calls, at the least, between two emptyings of the drawing caches
TURNED_AWAY = 32  # refused connections that are kept open while they read the reason
log = logging.getLogger(__name__)


class Gate:
    def __init__(self, hall: Hall, flow: Flow) -> None:
        self.hall = hall
        self.sessions: dict[Session, asyncio.Task[None]] = {}
        self.reserved = ReservedDescriptors()  # for telling callers that the server is full
        self.farewell: str | None = None  # from `close` on
        self.selftest_secret = secrets.token_hex(16)  # never leaves this server's own calls
        self._flow = flow
        self._turned_away: list[asyncio.Transport] = []
        self._departed = 0  # since the drawing caches were emptied
        hall.players.limits.topic.watchers.add(self._end_the_banned)

    @property
    def is_closed(self) -> bool:
        return self.farewell is not None

    def admit(self, address: str) -> None:
        """Count a caller against the limits, until `release`. Raises Refused, with the reason."""
        try:
            self._check_open()
            self.hall.players.limits.connect(address)
        except Refused as refusal:
            log.info("refused %s: %s", address, refusal)
            raise

    def is_selftest(self, secret: bytes) -> bool:
        """Whether this is the server's own test call, which is let in as a board's is, unnamed."""
        return secrets.compare_digest(secret, self.selftest_secret.encode())

    def release(self, address: str) -> None:
        self.hall.players.limits.disconnect(address)

    def turn_away(self, transport: asyncio.Transport, words: bytes) -> None:
        """Give the reason, and hang up. No limit counts these, so only a few may linger."""
        transport.write(words)
        self._turned_away = [other for other in self._turned_away if not other.is_closing()]
        if len(self._turned_away) < TURNED_AWAY:
            self._turned_away.append(transport)
            part(transport)
        else:
            transport.close()

    def open(self, terminal: Terminal, call: Call) -> Session:
        """Start a session for an admitted caller. Call its `end` when the connection drops.

        Raises Refused, with the farewell, if the gate has closed since the caller was admitted.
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
        """Empty the caches now and then, so that memory follows the callers who are on."""
        del self.sessions[session]
        self._departed += 1
        if self._departed >= max(TURNOVER, 2 * len(self.sessions)):
            self._departed = 0
            frame.clear_caches()
            gc.collect()
