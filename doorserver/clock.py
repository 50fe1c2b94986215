"""The time, and the board's calendar. Everything that needs either is handed a clock."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import Any, Protocol
from zoneinfo import ZoneInfo


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def __init__(self) -> None:
        self._epoch = time.time() - time.monotonic()

    def now(self) -> float:
        """The wall clock, for dates. It may be set forward or back at any moment."""
        return time.time()

    def steady(self) -> float:
        """The time for lengths and deadlines. It starts at the wall clock, and never steps."""
        return self._epoch + time.monotonic()

    def uptime(self) -> float:
        """How long the machine has been running, which the system's monotonic clock counts."""
        return time.monotonic()

    def later(self, seconds: float, action: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(max(0.0, seconds), action)

    async def sleep(self, seconds: float) -> None:
        over = asyncio.Event()
        timer = self.later(seconds, over.set)
        try:
            await over.wait()
        finally:
            timer.cancel()

    async def finishes(self, work: "asyncio.Future[Any]", seconds: float) -> bool:
        """Wait so long for `work`, and return whether it is done. It goes on in any case."""
        sleeping = asyncio.create_task(self.sleep(seconds))
        try:
            await asyncio.wait((work, sleeping), return_when=asyncio.FIRST_COMPLETED)
        finally:
            sleeping.cancel()
        return work.done()


def local(moment: float, zone: str) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(zone))


def day_of(moment: float, zone: str) -> str:
    return local(moment, zone).date().isoformat()


def in_full(moment: float, zone: str) -> str:
    """A time in words, such as "Friday 8 January, 20:00 CET"."""
    when = local(moment, zone)
    return f"{when:%A} {when.day} {when:%B, %H:%M %Z}"


def in_utc(moment: float) -> str:
    """A time in ISO 8601, as the commands' JSON gives it."""
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()
