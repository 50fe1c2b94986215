"""The short form of `python -m bench.soak`."""

from contextlib import closing

import pytest

from bench import soak
from doorserver.store import file


async def test_no_kill_loses_a_move_that_was_seen_or_counts_a_score_twice(solved):
    found = await soak.soak(12, solved)
    assert 0 < found.by_hub.total() < found.positions
    assert sum(count for end, count in found.ends.items() if "restore" in end) == 3
    assert found.holds == 3 * soak.HOLDERS


async def test_the_soak_notices_holds_that_are_not_stored(solved):
    board = soak.Board(solved)
    with closing(file.connect(board.data / file.FILE_NAME, write=True)) as db:
        db.execute(
            "CREATE TRIGGER lose BEFORE UPDATE OF held ON games BEGIN SELECT RAISE(IGNORE); END"
        )
    with pytest.raises(AssertionError, match="a hold was lost"):
        for _ in range(5):
            await soak.life_with_holds(board, set())


async def test_the_soak_notices_a_hub_callers_position_that_is_not_in_the_log(solved):
    board, seen, theirs = soak.Board(solved), set(), []
    for _ in range(20):
        await soak.one_life(board, seen)
        if theirs := [position for position in seen if position[1] in board.hub_names]:
            break
    game, name, _ = theirs[0]
    invented = (game, name, (14, 1, "11111"))
    assert soak.missing_from_the_log(board.data, seen | {invented}) == {invented}
