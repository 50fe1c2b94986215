"""The whole server in the test's own process, on a clock that the test can put forward."""

from contextlib import AsyncExitStack

from attrs import evolve

from doorserver.app import running
from doorserver.config.settings import Config
from doorserver.rules.rulesets import RULESETS
from tests.harness.calling import Calling, eventually
from tests.harness.clock import SimulatedClock


class Board(Calling):
    def __init__(self, data):
        self.data = data
        self.clock = SimulatedClock()
        self.config = Config()
        self.configure(telnet={"port": 0}, board={"data": data}, limits={"idle_minutes": 0})
        self.ports, self.callers = {}, []
        self.faults_expected = False
        self._stack = AsyncExitStack()

    def configure(self, **sections):
        """Takes effect at the next start. For example: `configure(game={"guests": False})`."""
        for name, values in sections.items():
            section = evolve(getattr(self.config, name), **values)
            self.config = evolve(self.config, **{name: section})

    async def start(self):
        self.app = await self._stack.enter_async_context(
            running(self.config, self.data, self.clock)
        )
        self.hall, self.context, self.db = self.app.hall, self.app.context, self.app.context.db
        self.tables = self.hall._tables  # which only tests may look into
        self.ports = {way: port for way, _, port in self.app.addresses()}
        if (self.data / "solver").exists():  # or a quick caller might meet the page of its progress
            await eventually(lambda: self.hall.coach._values.keys() == RULESETS.keys())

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
