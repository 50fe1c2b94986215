"""The ways in that a server has open, and moving them when its config changes."""

import logging
from contextlib import AsyncExitStack

from attrs import evolve

from doorserver.config.loading import listeners
from doorserver.config.settings import Config, ListenerSettings
from doorserver.errors import Failure
from doorserver.net import ways
from doorserver.net.gate import Gate, Server

log = logging.getLogger(__name__)


class Listeners:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._for_doors = False
        self.servers: dict[str, Server] = {}  # by way

    def addresses(self) -> list[tuple[str, str, int]]:
        """Each way in, with a host and port that it listens on."""
        return [
            (way, socket.getsockname()[0], socket.getsockname()[1])
            for way, server in self.servers.items()
            for socket in server.sockets
        ]

    async def open(self, config: Config, for_doors: bool) -> None:
        self._for_doors = for_doors
        for way, settings in listeners(config).items():
            await self._listen_if_possible(way, settings)

    async def move(self, old: Config, new: Config, undo: AsyncExitStack) -> None:
        """One that stays where it is reads its other settings from the hall."""
        before, after = listeners(old), listeners(new)
        for way, settings in before.items():
            if way in self.servers and _place(settings) != _place(getattr(new, way)):
                port = self.servers[way].sockets[0].getsockname()[1]
                undo.push_async_callback(self._listen, way, evolve(settings, port=port))
                self._stop_listening(way)
        for way, settings in after.items():
            if way not in self.servers:
                failed_before = way in before and _place(before[way]) == _place(settings)
                await (self._listen_if_possible if failed_before else self._listen)(way, settings)
                undo.callback(self._stop_listening, way)

    def close(self) -> None:
        for server in self.servers.values():
            server.close()

    async def _listen(self, way: str, settings: ListenerSettings) -> None:
        self.servers[way] = await ways.listen(way, self._gate, settings)

    async def _listen_if_possible(self, way: str, settings: ListenerSettings) -> None:
        """The callers of doors need no listener, so one that fails does not keep them out."""
        try:
            await self._listen(way, settings)
        except Failure as failure:
            if not self._for_doors:
                raise
            log.error("%s; the doors play without it", failure)

    def _stop_listening(self, way: str) -> None:
        if server := self.servers.pop(way, None):
            server.close()


def _place(settings: ListenerSettings) -> tuple[object, ...]:
    return settings.enabled, settings.host, settings.port
