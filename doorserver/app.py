"""The server: the database, the hall and the ways in, started and stopped in order."""

import asyncio
import errno
import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from pathlib import Path

from filelock import FileLock, Timeout

from doorserver.clock import Clock
from doorserver.config.loading import listeners
from doorserver.config.settings import Config, Listener
from doorserver.errors import Failure, UsageError
from doorserver.hall.hall import Hall
from doorserver.net.gate import Gate, Server
from doorserver.screens.visit import visit
from doorserver.store import file
from doorserver.store.database import Database

LOCK_NAME = "server.lock"
FAREWELL = "The server is stopping. Your games are saved: call again soon."
log = logging.getLogger(__name__)


class App:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.gate = Gate(hall, visit)
        self.servers: dict[str, Server] = {}

    def addresses(self) -> list[tuple[str, str, int]]:
        """Each way in, with a host and port that it listens on."""
        return [
            (way, socket.getsockname()[0], socket.getsockname()[1])
            for way, server in self.servers.items()
            for socket in server.sockets
        ]

    async def listen(self, way: str, settings: Listener) -> None:
        try:
            module = import_module(f"doorserver.net.{way}")
        except ModuleNotFoundError as error:
            raise UsageError(
                f"{way} needs the {error.name} package, which is not installed;"
                f" in doorserver's checkout, run: pip install '.[{way}]'"
            ) from None
        try:
            self.servers[way] = await module.listen(self.gate, settings)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            code = error.errno or 0
            reason = os.strerror(code) if code > 0 else error.strerror or error
            raise Failure(
                f"cannot listen for {way} on {settings.host}:{settings.port}: "
                + ("the port is in use; choose another" if busy else str(reason))
            ) from None

    async def close(self) -> None:
        for server in self.servers.values():
            server.close()
        await self.gate.close(FAREWELL)


def lock(data: Path) -> FileLock:
    """Held by whoever may write to this data. Raises Failure if somebody else does."""
    held = FileLock(data / LOCK_NAME, mode=0o600)
    try:
        held.acquire(blocking=False)
    except Timeout:
        raise Failure(f"another server is already running on the data in {data}") from None
    except OSError as error:
        raise Failure(f"cannot use the data directory {data}: {error.strerror}") from None
    return held


@asynccontextmanager
async def running(config: Config, data: Path, clock: Clock) -> AsyncIterator[App]:
    async with AsyncExitStack() as stack:
        stack.callback(lock(data).release)
        path = data / file.FILE_NAME
        file.check_briefly(path, lambda damage: log.error("%s", damage))
        db = Database(path)
        stack.push_async_callback(db.close)
        hall = Hall(config, db, clock, data / "solver")
        stack.push_async_callback(hall.close)
        await hall.open()
        app = App(hall)
        stack.push_async_callback(app.close)
        for way, settings in listeners(config).items():
            await app.listen(way, settings)
        yield app
    await asyncio.sleep(0)  # the last farewells are written as their transports close
