"""Paces Python's garbage collector, which holds up every caller while it runs."""

import asyncio
import gc
import sys


async def collect_garbage(look_seconds: float = 5) -> None:
    """Collect only when the objects have doubled in number. This never returns.

    Play replaces objects quickly and leaves no cycles, so even a collection of only the new ones
    would stall the crowd and find nothing. Callers who leave do leave cycles, and `Gate` has those
    collected.
    """
    gc.freeze()
    gc.disable()
    while True:
        doubled = 2 * sys.getallocatedblocks()
        while sys.getallocatedblocks() < doubled:
            await asyncio.sleep(look_seconds)
        gc.collect()
