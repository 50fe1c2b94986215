"""The server: the database, the hall and the ways in, started, reloaded and stopped in order."""

import asyncio
import logging
import os
import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import BaseFileLock

from doorserver import __version__, logs
from doorserver.announce import Announcements
from doorserver.bulletins.following import Bulletins
from doorserver.clock import Clock
from doorserver.config.loading import tags_of
from doorserver.config.places import SOLVER_DIRECTORY
from doorserver.config.settings import Config
from doorserver.errors import FAREWELL, Failure, UsageError
from doorserver.hall.admin.caretaker import Caretaker
from doorserver.hall.admin.commands import COMMANDS
from doorserver.hall.context import Context
from doorserver.hall.hall import Hall
from doorserver.link.client import described
from doorserver.link.installation import COMMAND
from doorserver.link.wire import LINK_NAME
from doorserver.net.gate import Gate
from doorserver.net.link import Link
from doorserver.net.listeners import Listeners
from doorserver.render.art import welcome
from doorserver.screens.visit import visit
from doorserver.store import file, opening, restoring
from doorserver.store.database import Database
from doorserver.sysop import members
from doorserver.sysop.claim import lock, outer_lock_held
from doorserver.sysop.selftest import selftest

log = logging.getLogger(__name__)


class App:
    """The parts of one server, and the sysop's commands to it."""

    def __init__(self, context: Context, data: Path) -> None:
        self.context, self.data = context, data
        self.hall = hall = Hall(context, data / SOLVER_DIRECTORY)
        self.upgraded = False  # it is to be started again, from the code that is now installed
        self.gate = Gate(hall, visit)
        self.link = Link(self.gate, self.obey, context.tasks)
        self.bulletins = Bulletins(hall, context.tasks, data)
        self.announcements = Announcements(hall, context.tasks, data)
        self.listeners = Listeners(self.gate)
        self.addresses = hall.addresses = self.listeners.addresses
        self.reread: Callable[[], Config] = lambda: hall.config
        self.stopping = asyncio.Event()
        self.restore: Callable[[], None] | None = None  # run once the database is closed
        self._for_good = False
        self._began = hall.clock.steady()
        self._reloading = asyncio.Lock()

    async def obey(self, name: str, arguments: list[object]) -> object:
        """Carry out a sysop's command. Its arguments may hold a password, and are never logged."""
        commands: dict[str, Callable[..., Awaitable[object]]] = {
            **{command: partial(self.hall.admin.obey, command) for command in COMMANDS},
            "ask": self.hall.admin.ask,
            "who": self._who,
            "status": self._status,
            "selftest": partial(selftest, self.gate, self.data),
            "reload": self.reload,
            "stop": self._stop,
            "hand-over": self._hand_over,
            "restart-upgraded": self._restart_upgraded,
            "restore": self._restore,
            "invite": partial(members.invite, self.gate, self.data),
            "uninvite": partial(members.uninvite, self.gate),
            "boards": partial(members.boards, self.gate, self.data),
        }
        if name not in commands:
            raise UsageError("the server does not know that command")
        result = await commands[name](*arguments)
        if isinstance(result, str):
            log.info("sysop: %s", result.replace("\n", " "))
        return result

    async def reload(self) -> str:
        """Read the config again, and apply all of it or none. Nobody is hung up on."""
        async with self._reloading:
            old = self.hall.config
            try:
                new = self.reread()
                async with AsyncExitStack() as undo:
                    await self.listeners.move(old, new, undo)
                    if new.log != old.log:
                        logs.configure(new.log.level, new.log.file)
                    undo.pop_all()
            except Failure as failure:
                log.error("kept the old config: %s", failure)
                raise type(failure)(f"{failure} (the old config stays in force)") from None
            await self.hall.reconfigure(new)
            warnings = await self.warn() + await self.announcements.reload()
            return "\n".join(["Reloaded the config.", *(f"warning: {text}" for text in warnings)])

    async def warn(self) -> list[str]:
        """Log, and return, what is amiss with the config's tags and its art."""
        config = self.hall.config
        stranded = await self.hall.admin.stranded(tags_of(config))
        invited = await self.hall.players.members.listed()
        warnings = members.tag_warnings(config, stranded, invited)
        if art := config.board.welcome:
            doubts: list[str] = await asyncio.to_thread(list, welcome.doubts(art))
            warnings += [f"[board] welcome: {doubt}" for doubt in doubts]
        for warning in warnings:
            log.warning("%s", warning)
        return warnings

    async def close(self) -> None:
        self.listeners.close()
        self.link.close(self._for_good)
        self.hall.matchmaking.offers.stopping()
        await self.gate.close(FAREWELL)

    async def _status(self) -> dict[str, object]:
        return {
            "running": True,
            "version": __version__,
            "pid": os.getpid(),
            "uptime_seconds": int(self.hall.clock.steady() - self._began),
            "callers": len(self.hall.online),
            "tables": len(self.hall.tables.loaded.by_id),
            "listeners": [
                {"way": way, "host": host, "port": port} for way, host, port in self.addresses()
            ],
        }

    async def _who(self) -> list[dict[str, object]]:
        return [
            {
                "name": caller.player.name,
                "way": caller.way,
                "address": caller.address or None,
                "doing": caller.doing,
                "minutes": int(self.hall.clock.steady() - caller.since) // 60,
            }
            for caller in self.hall.online.values()
        ]

    async def _stop(self) -> str:
        """Stop for good. Unlike a signal, this sends door callers home, so none restarts it."""
        self._for_good = True
        self.stopping.set()
        return "Stopped the server."

    async def _hand_over(self) -> str:
        self.stopping.set()
        return "Handing over to another server."

    async def _restart_upgraded(self) -> str:
        asked = await asyncio.to_thread(
            subprocess.run, [*COMMAND, "--version"], capture_output=True
        )
        if asked.returncode or asked.stdout.split()[-1].decode() == __version__:
            raise Failure("no other version is installed in this server's place")
        self.upgraded = True
        self.stopping.set()
        return "Restarting, as another version is installed."

    async def _restore(self, copy: str, aside: str, as_it_was: bool) -> str:
        self.restore = partial(restoring.swap, self.data / copy, self.data / aside, as_it_was)
        self.stopping.set()
        return "Restarting to restore a backup."


def _remove_link_file(data: Path, token: str) -> None:
    """Remove the file if it is ours. Another server may have made the directory afresh."""
    with suppress(Failure, OSError):
        if described(data).get("token") == token:
            (data / LINK_NAME).unlink()


@asynccontextmanager
async def assembled(config: Config, data: Path, clock: Clock) -> AsyncIterator[App]:
    """An app that nobody can call and in which no clock runs. The data's lock must be held."""
    async with AsyncExitStack() as stack:
        stack.enter_context(opening.ready(data))
        db = Database(data / file.FILE_NAME)
        stack.push_async_callback(db.close)
        app = App(Context(config, db, clock), data)
        stack.push_async_callback(app.bulletins.close)
        stack.push_async_callback(app.announcements.close)
        stack.push_async_callback(app.hall.close)
        stack.push_async_callback(app.close)
        yield app


@asynccontextmanager
async def running(
    config: Config,
    data: Path,
    clock: Clock,
    held: BaseFileLock | None = None,
    for_doors: bool = False,
) -> AsyncIterator[App]:
    """The whole server. It takes the data's lock, unless that is already `held`."""
    with ExitStack() as stack:
        if not held:
            stack.callback(lock(data).release)
        stack.enter_context(outer_lock_held(data))
        is_new = not opening.holds_database(data)
        async with assembled(config, data, clock) as app:
            stack.callback(_remove_link_file, data, app.link.token)
            app.context.for_doors = for_doors
            await app.announcements.start()
            await app.hall.open()
            await app.warn()
            app.bulletins.follow()
            await app.listeners.open(config, for_doors)
            await app.link.listen(data, for_doors)
            Caretaker(app.context, data)
            if is_new:
                log.info("started a new, empty board in %s", data)
            yield app
        if app.restore:
            try:
                app.restore()
            except Failure as failure:
                log.error("the database stays as it was: %s", failure)
    await asyncio.sleep(0)  # the last farewells are written as their transports close
