"""A clock that runs as usual, and can also be put forward."""

import asyncio
from contextlib import contextmanager

from doorserver.clock import Clock


class _Timer:
    def __init__(self, clock, due, action):
        self.clock, self.due, self.action = clock, due, action
        self.arm()
        clock.timers.add(self)

    def arm(self):
        self.handle = Clock.later(self.clock, self.due - self.clock.steady(), self.fire)

    def fire(self):
        self.cancel()
        self.action()

    def cancel(self):
        self.handle.cancel()
        self.clock.timers.discard(self)


class SimulatedClock(Clock):
    def __init__(self):
        super().__init__()
        self.offset = self.steps = self._switched_on = 0.0
        self.timers = set()
        self._stopped = None
        self._sleeping, self._hurried = {}, ()

    def now(self):
        return super().now() + self.offset + self.steps

    def steady(self):
        return (self._stopped or super().steady()) + self.offset

    def uptime(self):
        return super().uptime() + self.offset - self._switched_on

    def switch_on(self):
        """The machine starts at this moment."""
        self._switched_on += self.uptime()

    def stop(self):
        """From now on the steady clock moves only by `advance`. Timers still fall due."""
        self._stopped = super().steady()

    def step(self, seconds):
        """Set the wall clock forward or back, with no time passing."""
        self.steps += seconds

    def reboot(self):
        """Start the steady clock at the wall clock again, as a new process does."""
        self._switched_on += self.steps
        self.offset, self.steps = self.offset + self.steps, 0.0

    def later(self, seconds, action):
        return _Timer(self, self.steady() + seconds, action)

    async def sleep(self, seconds):
        task, over = asyncio.current_task(), asyncio.Event()
        self._sleeping[task] = self.later(0 if task in self._hurried else seconds, over.set)
        try:
            await over.wait()
        finally:
            self._sleeping.pop(task).cancel()

    @contextmanager
    def hurrying(self, tasks):
        """Meanwhile, whichever tasks are in this set are woken as soon as they sleep."""
        self._hurried = tasks
        for task in tasks & self._sleeping.keys():
            self._sleeping[task].fire()
        try:
            yield
        finally:
            self._hurried = ()

    def advance(self, seconds):
        self.offset += seconds
        for timer in sorted(self.timers, key=lambda timer: timer.due):
            timer.handle.cancel()
            timer.arm()

    def set(self, moment):
        """To a `datetime` with a zone."""
        self.advance(moment.timestamp() - self.now())
