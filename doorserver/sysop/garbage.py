"""Paces Python's garbage collector, which holds up every caller while it runs."""

import asyncio
import gc
import sys

_NEW_OBJECTS = 3000  # between two collections of only the new ones: about a millisecond's worth
_CROWD_BLOCKS = 1_000_000  # of memory, which a few hundred callers take
_NEVER = 2**30


async def collect_garbage(look_seconds: float = 5) -> None:
    """Collect new objects often, but a crowd's only when they have doubled. This never returns.

    Play replaces objects quickly and leaves no cycles, so in a crowd even a collection of the new
    ones is long, and finds nothing. Callers who leave do leave cycles, and `Gate` collects those.
    """
    gc.freeze()
    limit = _CROWD_BLOCKS
    while True:
        if sys.getallocatedblocks() >= limit:
            gc.collect()
            limit = max(_CROWD_BLOCKS, 2 * sys.getallocatedblocks())
        is_crowded = sys.getallocatedblocks() >= _CROWD_BLOCKS
        gc.set_threshold(_NEVER if is_crowded else _NEW_OBJECTS, _NEVER)
        await asyncio.sleep(look_seconds)
