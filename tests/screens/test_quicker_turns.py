"""The options that make a turn quicker."""

import pytest

from doorserver.hall.tables import umpire
from tests.harness.seeds import keep_seat_order

pytestmark = pytest.mark.usefixtures("cup")


async def with_options(board, keys, shown):
    """They are set in one call, and used after a restart."""
    await (await board.call("Ann")).ask(f"O\r{keys}", shown)
    await board.restart()
    return await board.call("Ann")


async def test_the_first_roll_of_each_turn_can_be_made_for_the_player(board):
    ann = await with_options(board, "F", "made for you")
    await ann.ask("S\r", "Roll 1 of 3")
    await ann.ask("M\r", "Round 2", "Rolling")
    await ann.see("Roll 1 of 3")
    assert board.tables.of(1)[0].state.seq == 3


async def test_sorted_dice_are_held_by_face(board):
    ann = await with_options(board, "D", "sorted, held by face")
    await ann.ask("S\r \b", "Roll 1 of 3: 2 3 4 6 6", "1-6 hold")
    assert ann.rows[6][40:].split() == [*"23466"]
    (table,) = board.tables.of(1)
    for key, held in (("6", {2}), ("6", {2, 3}), ("2", {1, 2, 3}), ("6", {1})):
        ann.press(key)
        await board.until(lambda held=held: table.held == held, table.players)
    await ann.ask("5", "No die shows 5")
    await ann.ask("\b", "Enter: roll")
    ann.click_at(51, 4)  # the second die on show is the first that fell
    await board.until(lambda: table.held == {0, 1}, table.players)
    await ann.ask("X\r", "Take one?")
    await ann.ask("Y", "X takes it", ">6<   >6<", "1-6 hold")


@pytest.mark.parametrize(("keys", "speed", "pause"), [("T", "fast", 30), ("TTT", "slow", 200)])
async def test_bots_move_at_the_players_speed(board, monkeypatch, keys, speed, pause):
    keep_seat_order(monkeypatch)
    monkeypatch.setattr(umpire, "PACE_SECONDS", 100)
    ann = await with_options(board, keys, speed)
    await ann.ask("B\r\r", "Your turn")
    await ann.play_turn("M")
    await ann.see("[bot] to play")
    assert board.tables.of(1)[0].timer.due - board.clock.steady() == pytest.approx(pause, abs=20)


async def test_possible_scores_are_bright_red_on_black(board):
    ann = await board.solo()
    await ann.roll_dice()
    looks = set()
    for y, row in enumerate(ann.rows):
        if "(" in row[:39]:
            cell = ann.screen.buffer[y][row.index("(")]
            looks.add((cell.fg, cell.bold, cell.bg))
    assert looks == {("red", True, "black")}
