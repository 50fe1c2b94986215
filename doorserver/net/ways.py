"""Opening a way in by its name, or saying in one line why it cannot be opened."""

import errno
import os
import socket
from collections.abc import Container, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from doorserver.config.settings import Listener
from doorserver.errors import Failure, UsageError
from doorserver.net.gate import Gate, Server


async def listen(way: str, gate: Gate, settings: Listener) -> Server:
    module = _module(way)
    with _explained(way, settings):
        server: Server = await module.listen(gate, settings)
    return server


def rehearse(way: str, settings: Listener, freed: Container[int]) -> None:
    """Fail as `listen` would, once the ports in `freed` have been given up."""
    _module(way)
    with _explained(way, settings):
        port = 0 if settings.port in freed else settings.port
        family, *_, address = socket.getaddrinfo(settings.host, port)[0]
        socket.create_server(address, family=family).close()


def _module(way: str) -> ModuleType:
    try:
        return import_module(f"doorserver.net.{way}")
    except ModuleNotFoundError as error:
        raise UsageError(
            f"{way} needs the {error.name} package, which is not installed;"
            f" in doorserver's checkout, run: pip install '.[{way}]'"
        ) from None


@contextmanager
def _explained(way: str, settings: Listener) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = error.errno or 0
        reason = os.strerror(code) if code > 0 else error.strerror or error
        raise Failure(
            f"cannot listen for {way} on {settings.host}:{settings.port}: "
            + ("the port is in use; choose another" if code == errno.EADDRINUSE else str(reason))
        ) from None
