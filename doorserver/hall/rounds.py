"""Background work that is done again whenever something has changed, and rests in between."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from doorserver.store.database import Unavailable

RETRY_SECONDS = 10  # after the store has failed a round


class Rounds:
    """All the changes that come during one round, or the rest after it, share the next."""

    def __init__(self) -> None:
        self._due = asyncio.Event()

    def wake(self) -> None:
        self._due.set()

    async def run(self, work: Callable[[], Awaitable[None]], rest_seconds: float = 0) -> None:
        """Do `work` now, and again after each `wake`. It never returns."""
        while True:
            self._due.clear()
            try:
                await work()
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
            else:
                await asyncio.sleep(rest_seconds)
                await self._due.wait()


@asynccontextmanager
async def followed_by_a_rest(times_as_long: float, longest_seconds: float) -> AsyncIterator[None]:
    """So that the work never crowds out play. A busy server's CPU counts, so it rests longer."""
    began = time.process_time()
    yield
    await asyncio.sleep(min(longest_seconds, (time.process_time() - began) * times_as_long))
