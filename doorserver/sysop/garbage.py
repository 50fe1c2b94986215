"""Paces Python's garbage collector, which holds up every caller while it runs."""

import asyncio
import gc
import sys

_NEW_OBJECTS = 3000  # between two collections of only the new ones: about a millisecond's worth
_NEVER = 2**30


async def collect_garbage(look_seconds: float = 5) -> None:
    """Collect new objects often, and old ones only when the objects have doubled in number.

    Play leaves no cycles, so a full collection would stall the crowd and find nothing. Callers who
    leave do leave cycles, and `Gate` has those collected. This never returns.
    """
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS, _NEVER)
    while True:
        doubled = 2 * sys.getallocatedblocks()
        while sys.getallocatedblocks() < doubled:
            await asyncio.sleep(look_seconds)
        gc.collect()
