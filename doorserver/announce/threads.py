"""Blocking work that the server's stop does not wait for, as it does for asyncio's own threads."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


async def in_a_daemon_thread(work: Callable[..., T], *args: object) -> T:
    done: Future[T] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work(*args))
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, name="announce", daemon=True).start()
    return await asyncio.wrap_future(done)
