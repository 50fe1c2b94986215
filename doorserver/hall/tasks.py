"""Work that belongs to the hall, and so outlives the caller who asked for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from doorserver.errors import Refused

FIRST_PAUSE = 1.0  # seconds, before work that has failed starts again
_LONGEST_PAUSE = 30
T = TypeVar("T")
log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(log_fault)
        return task

    def keep(self, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work` to its end, from the top again whenever it fails."""
        self.start(_kept_going(work))

    async def shielded(self, work: Coroutine[Any, Any, T]) -> T:
        """Wait for `work`, which goes on even if the waiter is cancelled."""
        return await asyncio.shield(self.start(work))

    async def close(self) -> None:
        """A write that was already handed to the database is still made."""
        while tasks := list(self._tasks):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


async def _kept_going(work: Callable[[], Awaitable[object]]) -> None:
    pause = FIRST_PAUSE
    while True:
        try:
            await work()
            return
        except Exception:
            log.exception("%s failed, and starts again in %g seconds", work.__qualname__, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


def log_fault(done: "asyncio.Future[Any]") -> None:
    error = None if done.cancelled() else done.exception()
    if error and not isinstance(error, Refused):
        log.error("fault in the hall", exc_info=error)
