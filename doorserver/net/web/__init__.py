"""The browser's way in: a page, a WebSocket that carries its frames, and the high scores."""

import socket
from collections.abc import Sequence
from http import HTTPStatus

from doorserver.net.accepting import Acceptor, serve
from doorserver.net.capacity import PendingConnections
from doorserver.net.gate import Gate
from doorserver.net.web import pages
from doorserver.net.web.calls import PageCall
from doorserver.net.web.connection import WebConnection


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Acceptor:
    calls: dict[str, PageCall] = {}
    pending = PendingConnections()
    acceptor = serve(gate, sockets, lambda: WebConnection(gate, calls, pending), _refusal)
    acceptor.on_close = pending.clear
    return acceptor


def _refusal(reason: str) -> bytes:
    return bytes(pages.refusal(HTTPStatus.SERVICE_UNAVAILABLE, reason).serialize())
