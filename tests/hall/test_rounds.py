"""Background work in rounds."""

import asyncio

from doorserver.hall import rounds
from doorserver.store.database import Unavailable
from tests.harness.calling import eventually


async def test_changes_during_a_round_share_the_next_and_a_failed_one_is_tried_again(monkeypatch):
    monkeypatch.setattr(rounds, "RETRY_SECONDS", 0)
    runner, begun = rounds.Rounds(), []

    async def work():
        begun.append(len(begun) + 1)
        if len(begun) == 1:
            runner.wake()
            runner.wake()
        elif len(begun) == 2:
            raise Unavailable("the disk is full")

    running = asyncio.create_task(runner.run(work))
    await eventually(lambda: len(begun) >= 3)
    assert begun == [1, 2, 3]
    runner.wake()
    await eventually(lambda: len(begun) > 3)
    assert begun == [1, 2, 3, 4]
    running.cancel()
