"""The browser's way in: a page, a WebSocket that carries its frames, and the high scores."""

from collections.abc import Sequence
from typing import Any

from doorserver.config.settings import Listener
from doorserver.net.gate import Gate, Server, serve
from doorserver.net.web.calls import Calls
from doorserver.net.web.connection import Connection, Doorstep


class _Site:
    def __init__(self, server: Server, calls: Calls, doorstep: Doorstep) -> None:
        self._server, self._calls, self._doorstep = server, calls, doorstep

    @property
    def sockets(self) -> Sequence[Any]:
        return self._server.sockets

    def close(self) -> None:
        self._server.close()
        self._calls.stopping = True
        self._doorstep.clear()


async def listen(gate: Gate, settings: Listener) -> Server:
    calls, doorstep = Calls(gate), Doorstep()
    server = await serve(lambda: Connection(gate.hall, calls, doorstep), settings)
    return _Site(server, calls, doorstep)
