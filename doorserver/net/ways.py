"""Opening a way in by its name, or saying in one line why it cannot be opened."""

import asyncio
import socket
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from doorserver.config.settings import ListenerSettings
from doorserver.errors import Failure, UsageError
from doorserver.net.binding import CannotBind, bind
from doorserver.net.gate import Gate, Server

# By way. These belong to the process, as they outlive the server that bound them.
_kept: dict[str, list[socket.socket]] = {}


async def listen(way: str, gate: Gate, settings: ListenerSettings) -> Server:
    module = _module(way)
    sockets = _kept.pop(way, None) or await asyncio.to_thread(
        _bind, way, settings.hosts, settings.port
    )
    try:
        server: Server = await module.listen(gate, sockets)
    except BaseException:
        _close(sockets)
        raise
    return server


def rehearse(way: str, settings: ListenerSettings, freed: Container[int]) -> None:
    """Fail as `listen` would, once the ports in `freed` have been given up."""
    _module(way)
    _close(_bind(way, settings.hosts, 0 if settings.port in freed else settings.port))


def keep_open(servers: Mapping[str, Server]) -> None:
    """Hold these ports for each way's next `listen`, which must have the same settings.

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


def _module(way: str) -> ModuleType:
    with needing_extra(way):
        return import_module(f"doorserver.net.{way}")


@contextmanager
def needing_extra(way: str) -> Iterator[None]:
    """Around an import of what this way in needs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f"{way} needs the {error.name} package, which is not installed;"
            f" in doorserver's checkout, run: pip install '.[{way}]'"
        ) from None
