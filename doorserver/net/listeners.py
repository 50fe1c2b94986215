"""The ways in: opening each by its name, and moving them when the config changes."""

import asyncio
import logging
import socket
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import AsyncExitStack, contextmanager
from importlib import import_module
from types import ModuleType

from attrs import evolve

from doorserver.config.loading import listeners
from doorserver.config.settings import Config, ListenerSettings
from doorserver.errors import Failure, UsageError, how_to_install
from doorserver.net.accepting import Acceptor
from doorserver.net.binding import CannotBind, bind
from doorserver.net.gate import Gate

# By way. These belong to the process, as they outlive the server that bound them.
_kept: dict[str, list[socket.socket]] = {}
log = logging.getLogger(__name__)


class Listeners:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._for_doors = False
        self.servers: dict[str, Acceptor] = {}  # by way

    def addresses(self) -> list[tuple[str, str, int]]:
        """Each way in, with a host and port that it listens on."""
        return [
            (way, listener.getsockname()[0], listener.getsockname()[1])
            for way, server in self.servers.items()
            for listener in server.sockets
        ]

    async def open(self, config: Config, for_doors: bool) -> None:
        self._for_doors = for_doors
        for way, settings in listeners(config).items():
            await self._listen_if_possible(way, settings)

    async def move(self, old: Config, new: Config, undo: AsyncExitStack) -> None:
        """Reopen those whose address has changed. The rest read their settings from the hall."""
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
        module = module_of(way)
        sockets = _kept.pop(way, None) or await asyncio.to_thread(
            _bind, way, settings.hosts, settings.port
        )
        try:
            self.servers[way] = await module.listen(self._gate, sockets)
        except BaseException:
            _close(sockets)
            raise

    async def _listen_if_possible(self, way: str, settings: ListenerSettings) -> None:
        """Listen; but in a server for doors, whose callers need no port, only log a failure."""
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


def rehearse(way: str, settings: ListenerSettings, freed: Container[int]) -> None:
    """Fail as opening this way would, once the ports in `freed` have been given up."""
    module_of(way)
    _close(_bind(way, settings.hosts, 0 if settings.port in freed else settings.port))


def keep_open(servers: Mapping[str, Acceptor]) -> None:
    """Hold these ports for each way's next opening, which must have the same settings.

    Calls made in between wait in the backlog.
    """
    for way, server in servers.items():
        _kept[way] = [listener.dup() for listener in server.sockets]


def _bind(way: str, hosts: tuple[str, ...], port: int) -> list[socket.socket]:
    try:
        return bind(hosts, port)
    except CannotBind as failure:
        raise Failure(f"cannot listen for {way} on {failure}") from None


def _close(sockets: Iterable[socket.socket]) -> None:
    for listener in sockets:
        listener.close()


def module_of(way: str) -> ModuleType:
    """Import a way in. Raises UsageError if its extra is not installed."""
    with needing_extra(way):
        return import_module(f"doorserver.net.{way}")


@contextmanager
def needing_extra(way: str) -> Iterator[None]:
    """Turn a failed import into advice to install the extra that this way in needs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f"{way} needs the {error.name} package, which is not installed; {how_to_install(way)}"
        ) from None
