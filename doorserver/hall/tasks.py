"""Background work. Every task ends, so that `idle` can wait for all of them."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from doorserver.clock import Clock, Timer
from doorserver.errors import Refused
from doorserver.store.database import Unavailable

RETRY_SECONDS = 10  # after the store has failed a chore
FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 30  # seconds, before a chore that has a fault starts again
T = TypeVar("T")
Work = Callable[[], Coroutine[Any, Any, object]]
log = logging.getLogger(__name__)


class Tasks:
    """Work that belongs to the hall, and so outlives the caller who asked for it."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.chores: list[Chore] = []
        self.running = False  # a sysop's command with no server does no chores
        self._closed = False
        self._tasks: set[asyncio.Task[Any]] = set()

    def begin(self) -> None:
        self.running = True
        for chore in self.chores:
            chore.wake()

    def start(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(log_fault)
        if self._closed:
            task.cancel()
        return task

    def start_in(self, seconds: float, work: Work) -> Timer:
        return self.clock.later(seconds, lambda: self.start(work()))

    async def shielded(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for `work`, which goes on even if the waiter is cancelled."""
        return await asyncio.shield(self.start(work))

    async def idle(self) -> None:
        """Wait until no task is running, and no timer is due."""
        await self.clock.sleep(0)
        while self._tasks:
            await asyncio.wait(self._tasks)
            await self.clock.sleep(0)

    async def close(self) -> None:
        """Cancel every task. A write that was already handed to the database is still made."""
        self.running, self._closed = False, True
        for task in self._tasks:
            task.cancel()
        await self.idle()

    @asynccontextmanager
    async def followed_by_a_rest(self, times_as_long: float, longest: float) -> AsyncIterator[None]:
        """Rest after the block, so that it never crowds out play. A busy server rests longer."""
        began = time.process_time()
        yield
        await self.clock.sleep(min(longest, (time.process_time() - began) * times_as_long))


class Chore:
    """Work that is done when the hall opens, after each `wake`, and again if it fails.

    All the wakings during one round, or the `rest` after it, share the next. Given `every`, no
    more than that many seconds pass between two rounds.
    """

    def __init__(
        self, tasks: Tasks, work: Callable[[], Awaitable[object]], rest: float = 0, every: float = 0
    ) -> None:
        self._tasks, self._work, self._rest, self._every = tasks, work, rest, every
        self._due = self._busy = False
        self._pause = FIRST_PAUSE
        self._timer: Timer | None = None
        tasks.chores.append(self)
        self.wake()

    def wake(self) -> None:
        self._due = True
        if self._tasks.running and not self._busy:
            self._busy = True
            self._tasks.start(self._round())

    def wake_in(self, seconds: float) -> None:
        """Wake it after a while, in place of any earlier such request."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._tasks.clock.later(seconds, self.wake)

    async def _round(self) -> None:
        self._due = False
        try:
            await self._work()
        except Unavailable:
            self._tasks.start_in(RETRY_SECONDS, self._round)
        except Exception:
            name = self._work.__qualname__
            log.exception("%s failed, and starts again in %g seconds", name, self._pause)
            self._tasks.start_in(self._pause, self._round)
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        else:
            await self._tasks.clock.sleep(self._rest)
            self._busy, self._pause = False, FIRST_PAUSE
            if self._due:
                self.wake()
            elif self._every:
                self.wake_in(self._every)


def log_fault(done: "asyncio.Future[Any]") -> None:
    error = None if done.cancelled() else done.exception()
    if error and not isinstance(error, Refused):
        log.error("fault in the hall", exc_info=error)
