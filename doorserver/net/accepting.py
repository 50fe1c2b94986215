"""Takes calls off listening sockets, and turns them away once descriptors run short.

An event loop's own server would accept a whole burst before any of it could be refused.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable, Sequence
from typing import cast

from doorserver.hall.players.limits import FULL
from doorserver.net.capacity import ReservedDescriptors, is_reserved
from doorserver.net.gate import Gate
from doorserver.net.tcp import address_of, part

_AT_A_TIME = 128  # accepts, before the callers who are on get a turn
_PAUSE_SECONDS = 0.02
log = logging.getLogger(__name__)

Factory = Callable[[], asyncio.Protocol]


class Acceptor:
    """Accepts connections on the sockets that it owns, and gives each a new `protocol`.

    A connection whose descriptor is a reserved one gets `overflow` instead.
    """

    def __init__(
        self,
        sockets: Sequence[socket.socket],
        protocol: Factory,
        overflow: Factory,
        reserved: ReservedDescriptors,
    ) -> None:
        self.sockets = sockets
        self.on_close: Callable[[], None] = lambda: None
        self._protocol, self._overflow, self._reserved = protocol, overflow, reserved
        self._loop = asyncio.get_running_loop()
        self._connecting: set[asyncio.Task[None]] = set()
        self._next_look: asyncio.TimerHandle | None = None
        for listener in self.sockets:
            listener.setblocking(False)
        self._watch()

    def close(self) -> None:
        """Free the ports. Connections that have been accepted go on."""
        self._stop_watching()
        for listener in self.sockets:
            listener.close()
        self.sockets = ()
        self.on_close()

    def _watch(self) -> None:
        if sys.platform == "win32":
            # Its loop cannot watch a socket, and the loop's own server would close the port
            # when a call was reset before it had been taken.
            self._next_look = self._loop.call_later(_PAUSE_SECONDS, self._watch)
            for listener in self.sockets:
                self._accept(listener)
        else:
            for listener in self.sockets:
                self._loop.add_reader(listener.fileno(), self._accept, listener)

    def _stop_watching(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        if sys.platform != "win32":
            for listener in self.sockets:
                self._loop.remove_reader(listener.fileno())

    def _pause(self) -> None:
        """Leave new calls in the backlog for a moment, where they cost no descriptor."""
        self._stop_watching()
        self._next_look = self._loop.call_later(_PAUSE_SECONDS, self._watch)

    def _accept(self, listener: socket.socket) -> None:
        for _ in range(_AT_A_TIME):
            if not self._reserved.make_room():
                self._pause()
                return
            try:
                connection, _ = listener.accept()
            except (BlockingIOError, ConnectionError):
                return
            except OSError as error:
                log.warning("cannot take a call just now: %s", error.strerror)
                self._pause()
                return
            protocol = self._protocol
            if is_reserved(connection.fileno()):
                self._reserved.lend(connection)
                protocol = self._overflow
            task = self._loop.create_task(self._connect(connection, protocol))
            self._connecting.add(task)
            task.add_done_callback(self._connecting.discard)

    async def _connect(self, connection: socket.socket, protocol: Factory) -> None:
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._loop.connect_accepted_socket(protocol, connection)
        except OSError:  # the caller has gone already
            connection.close()


def serve(
    gate: Gate, sockets: Sequence[socket.socket], protocol: Factory, refusal: Callable[[str], bytes]
) -> Acceptor:
    """Accept callers. `refusal` puts a reason in the form that this way's clients show."""
    words = refusal(FULL)
    return Acceptor(sockets, protocol, lambda: _TurnedAway(words), gate.reserved)


class _TurnedAway(asyncio.Protocol):
    def __init__(self, words: bytes) -> None:
        self._words = words

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast(asyncio.Transport, transport)
        log.warning(
            "refused %s, as the open-file limit is nearly reached; raise it (ulimit -n)",
            address_of(transport),
        )
        transport.write(self._words)
        part(transport)
