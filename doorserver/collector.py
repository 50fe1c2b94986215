"""Paces Python's garbage collector for a server that holds thousands of callers."""

import gc
import sys

_LEAST = 20_000  # new objects between two collections


def pace() -> None:
    """Collect only when the objects have about doubled in number.

    Play replaces objects quickly and leaves no cycles, so a collection would stall the crowd, and
    find nothing. Callers who leave do leave cycles, and `Gate` has those collected.
    """
    gc.freeze()
    idle = sys.getallocatedblocks()

    def set_next(*_: object) -> None:
        # About half of all blocks are objects that the collector counts.
        gc.set_threshold(max(_LEAST, (sys.getallocatedblocks() - idle) // 2), 1, 1)

    set_next()
    gc.callbacks.append(set_next)
