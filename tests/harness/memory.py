"""Checks on what the server in this process still holds."""

import gc
from contextlib import asynccontextmanager

from tests.harness.calling import eventually


@asynccontextmanager
async def forgetting(*kinds):
    """Afterwards, wait until no object of these classes that was made meanwhile is left."""

    def alive():
        gc.collect()
        return {it for it in gc.get_objects() if type(it) in kinds}

    before = alive()
    yield
    await eventually(lambda: alive() <= before)
