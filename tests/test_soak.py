"""The short form of `python -m bench.soak`."""

from bench import soak


async def test_no_kill_loses_a_move_that_was_seen_or_counts_a_score_twice(solved):
    positions, _, ends = await soak.soak(12, solved)
    assert positions and sum(count for end, count in ends.items() if "restore" in end) == 3


async def test_the_soak_notices_a_position_that_is_not_in_the_log(solved):
    data, seen = soak.rig.new_data(soak.CALLERS, solved), set()
    while not seen:
        await soak.one_life(data, seen)
    game, handle, _ = min(seen, key=str)
    invented = (game, handle, (14, 1, "11111"))
    assert soak.missing_from_the_log(data, seen | {invented}) == {invented}
