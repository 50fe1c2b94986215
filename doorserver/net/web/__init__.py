"""The browser's way in: a page, a WebSocket that carries its frames, and the high scores."""

import socket
from collections.abc import Sequence
from http import HTTPStatus

from doorserver.net.accepting import serve
from doorserver.net.capacity import PendingConnections
from doorserver.net.gate import Gate, Server
from doorserver.net.web import pages
from doorserver.net.web.calls import Calls
from doorserver.net.web.connection import WebConnection


class _Site:
    def __init__(self, server: Server, doorstep: PendingConnections) -> None:
        self._server, self._doorstep = server, doorstep

    @property
    def sockets(self) -> Sequence[socket.socket]:
        return self._server.sockets

    def close(self) -> None:
        self._server.close()
        self._doorstep.clear()


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Server:
    calls, doorstep = Calls(gate), PendingConnections()
    server = await serve(gate, sockets, lambda: WebConnection(gate.hall, calls, doorstep), _refusal)
    return _Site(server, doorstep)


def _refusal(reason: str) -> bytes:
    return bytes(pages.refusal(HTTPStatus.SERVICE_UNAVAILABLE, reason).serialize())
