"""Background work runs by the clock, and its end can be awaited."""

from doorserver.hall.tasks import RETRY_SECONDS, Chore, Tasks
from doorserver.store.database import Unavailable
from tests.harness.clock import SimulatedClock


async def test_wakings_during_a_round_share_the_next_and_a_failed_one_is_tried_again():
    tasks, begun = Tasks(SimulatedClock()), []

    async def work():
        begun.append(len(begun) + 1)
        if len(begun) == 1:
            chore.wake()
            chore.wake()
        elif len(begun) == 2:
            raise Unavailable("the disk is full")

    chore = Chore(tasks, work, every=600)
    await tasks.idle()
    assert begun == []
    tasks.begin()
    for seconds, rounds in ((0, 2), (RETRY_SECONDS, 3), (500, 3), (100, 4)):
        tasks.clock.advance(seconds)
        await tasks.idle()
        assert len(begun) == rounds
    await tasks.close()
    tasks.clock.advance(600)
    await tasks.idle()
    assert len(begun) == 4


async def test_the_hall_is_idle_only_once_what_nobody_waits_for_is_saved(board):
    ann = await board.call("Ann")
    await ann.ask("ahoy\r", "<Ann> ahoy")
    await board.idle()
    assert not board.db.is_writing
    assert len(await board.hall.inbox.wall.listed(board.hall.online[1], 0, 9)) == 1
