"""The whole server in the test's own process, on a clock that the test can put forward."""

import asyncio
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from doorserver.app import running
from doorserver.config.settings import Config
from doorserver.hall.topics import Topic
from doorserver.rules.rulesets import RULESETS
from doorserver.session.notices import READ_SECONDS
from doorserver.store import file, opening
from tests.harness.calling import Calling
from tests.harness.clock import SimulatedClock
from tests.harness.player import PATIENCE


@cache
def _new_database():
    """Made once, as the migrations take longer than most tests. `ServerProcess` makes its own."""
    with TemporaryDirectory() as directory:
        path = Path(directory) / file.FILE_NAME
        file.open_for_writing(path).close()
        return path.read_bytes()


class Board(Calling):
    def __init__(self, data):
        self.data = data
        self.clock = SimulatedClock()
        self.config = Config()
        self.configure(telnet={"port": 0}, board={"data": data}, limits={"idle_minutes": 0})
        self.ports, self.callers = {}, []
        self.faults_expected = False
        self._stack = AsyncExitStack()
        self._changed = asyncio.Event()

    def configure(self, **sections):
        """Takes effect at the next start. For example: `configure(game={"guests": False})`."""
        for name, values in sections.items():
            section = evolve(getattr(self.config, name), **values)
            self.config = evolve(self.config, **{name: section})

    async def start(self):
        if not opening.holds_database(self.data):
            (self.data / file.FILE_NAME).touch(0o600)
            (self.data / file.FILE_NAME).write_bytes(_new_database())
        self.app = await self._stack.enter_async_context(
            running(self.config, self.data, self.clock)
        )
        self.hall, self.context, self.db = self.app.hall, self.app.context, self.app.context.db
        self.tables = self.hall.tables.loaded  # which only tests may look into
        self.ports = {way: port for way, _, port in self.app.addresses()}
        for name in ("admit", "release", "open", "_ended"):
            setattr(self.app.gate, name, self._noting(getattr(self.app.gate, name)))
        if (self.data / "solver").exists():  # or a quick caller might meet the page of its progress
            async with asyncio.timeout(PATIENCE):
                await asyncio.gather(*map(self.hall.coach.when_ready, RULESETS.values()))

    async def idle(self, after=0):
        """Wait for the end of the background work, and of any that falls due in so many seconds."""
        with self.clock.hurrying(self.context.tasks._tasks):  # so that no chore's rest is sat out
            async with asyncio.timeout(3 * PATIENCE):
                await self.hall.idle()
                self.clock.advance(after)
                await self.hall.idle()

    async def until(self, condition, topic=None):
        """It is asked again whenever a line comes or goes, or the topic changes."""
        with (topic or Topic()).watched_by(self._changed.set):
            async with asyncio.timeout(PATIENCE):
                while not (found := condition()):
                    self._changed.clear()
                    await self._changed.wait()
        return found

    async def give_time_to_read(self, *callers):
        """All that is on these callers' screens, which have a line, then counts as read."""
        for caller in callers:
            await caller.answered()
        await self.idle(after=READ_SECONDS)

    async def hang_up(self, *callers):
        """Drop these lines, and wait for all that follows from it."""
        left = len(self.app.gate.sessions) - len(callers)
        for caller in callers:
            caller.drop()
        await self.until(lambda: len(self.app.gate.sessions) <= left)
        await self.idle()

    def _noting(self, method):
        def noted(*arguments):
            self._changed.set()
            return method(*arguments)

        return noted

    async def stop(self):
        await self._stack.aclose()
        self.ports = {}
        self.hang_up_all()

    def stop_just_before(self, owner, name):
        """Whoever calls this coroutine method of the server's finds that it has stopped."""
        method = getattr(owner, name)

        async def too_late(*arguments):
            await self._stack.aclose()
            return await method(*arguments)

        setattr(owner, name, too_late)

    async def restart(self, downtime=0):
        await self.stop()
        self.clock.advance(downtime)
        await self.start()
