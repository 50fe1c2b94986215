"""No move that the player did not mean: held keys, double taps, late keys and pastes."""

import pytest

from doorserver.screens.lobby.lobby import QUIT_SECONDS
from doorserver.screens.table import turn
from tests.harness.bbs import sit_alone
from tests.harness.emulator import Emulator, MuteEmulator
from tests.harness.player import ENTER, ESCAPE, ROLL_AT_ONCE
from tests.harness.seeds import keep_seat_order
from tests.harness.ways import BY_BYTES, WITH_A_TITLE, only

pytestmark = pytest.mark.usefixtures("cup", "fingers")


@pytest.fixture
def long_tumble(monkeypatch):
    monkeypatch.setattr(turn, "TUMBLE_SECONDS", 60)


def table_of(board):
    (table,) = board.tables.by_id.values()
    return table


async def moves_made(board, caller):
    """Once all that the caller has sent has been obeyed."""
    await caller.ask("\x1b[11~", "Help")
    await caller.ask("Q", "Round")
    return table_of(board).state.seq


async def rolled(call, options=""):
    ann = await call("Ann")
    if options:
        await ann.ask(f"O\r{options}", "Options")
        await ann.ask("Q", "Lobby")
    await sit_alone(ann)
    await ann.ask(ROLL_AT_ONCE, "Roll 1 of 3")
    await ann.until(lambda: len(ann.options) == 13)
    return ann


def row_of(letter):
    return "ABCDEF   GHIJKLM".index(letter) + 2


@pytest.mark.parametrize("controls", ["", "C", "CC"], ids=["modern", "quick", "amiga"])
async def test_a_double_click_on_roll_is_one_roll(board, call, controls, long_tumble):
    ann = await call("Ann")
    await ann.ask(f"O\r{controls}", "Options")
    ann.press("Q")
    await sit_alone(ann)
    ann.click_at(44, 1)
    await ann.miss("ROLL #1")
    ann.click_at(44, 1)
    await ann.see("Roll 1 of 3")
    ann.click_at(45, 1)
    assert await moves_made(board, ann) == 1


async def test_space_during_the_tumble_only_stops_it(board, call, long_tumble):
    ann = await sit_alone(await call("Ann"))
    await ann.ask(" ", "Rolling")
    await ann.ask(" ", "Roll 1 of 3")
    assert await moves_made(board, ann) == 1


async def test_a_box_and_enter_during_the_tumble_score_nothing(board, call, long_tumble):
    ann = await sit_alone(await call("Ann"))
    await ann.ask(" ", "Rolling")
    await ann.ask("M\r", "Roll 1 of 3")
    assert await moves_made(board, ann) == 1


async def test_a_whole_turn_in_one_packet_is_only_its_first_roll(board, call):
    ann = await sit_alone(await call("Ann"))
    await ann.ask("  13 M\r", "Roll 1 of 3", "Enter: score")
    assert await moves_made(board, ann) == 1


@only("telnet")
@pytest.mark.parametrize("options", ["", "C", "CC", "H"], ids=["modern", "quick", "amiga", "hot"])
@pytest.mark.parametrize("key", [" ", ENTER], ids=["Space", "Enter"])
@pytest.mark.parametrize(
    "gaps",
    [(0.5, *[0.03] * 12), (0.5, *[0.03] * 60), (0.55,), (0.02,), (0.79,) * 4],
    ids=["held 0.85 s", "held 2 s", "twice", "bounce", "tapped"],
)
async def test_a_held_or_bouncing_key_spends_one_roll(board, call, fingers, options, key, gaps):
    ann = await rolled(call, options)
    fingers.rest()
    await fingers.type(ann, key, gaps[0])
    await ann.see("STOP ROLL" if options == "CC" else "Roll 2 of 3")
    for gap in (*gaps[1:], 0):
        await fingers.type(ann, key, gap)
    await ann.see("Roll 2 of 3")
    assert await moves_made(board, ann) == 2
    fingers.rest()
    await ann.ask(key, "STOP ROLL" if options == "CC" else "Roll 3 of 3")


@only("telnet")
async def test_a_held_r_with_hot_keys_spends_one_roll(board, call, fingers):
    ann = await rolled(call, "HC")
    await ann.ask("r", "Roll 2 of 3")
    await fingers.type(ann, "rrrr\r", 0.3)
    await ann.see("not so fast")
    assert await moves_made(board, ann) == 2


@only("telnet")
async def test_an_enter_from_habit_after_a_key_that_needed_none_rolls_nothing(board, call):
    ann = await rolled(call)
    await ann.ask("?\r", "Help")
    await ann.ask("q", "Roll 1 of 3")
    await ann.ask(ENTER, "not so fast")
    assert await moves_made(board, ann) == 1


@pytest.mark.parametrize("letter", "ka")
async def test_a_0_with_a_roll_left_asks_and_only_y_answers(board, call, fingers, letter):
    ann = await rolled(call)
    await ann.ask(letter + ENTER, "Score 0 in", "with 2 rolls left?")
    await fingers.type(ann, "\r \r", 1)
    ann.press("N")
    await ann.miss("Score 0 in")
    await ann.ask(f"{letter}\ry", "Score 0 in")
    await ann.ask("hm", "> hm")
    assert table_of(board).state.seq == 1 and "Score 0 in" not in ann.text
    await ann.ask(f"\b\b{letter}\r", "Score 0 in")
    await ann.ask("y", "took 0 in")


@only("telnet")
async def test_a_whole_no_or_yes_with_its_enter_only_answers(board, call, fingers):
    """In yatzy, O is a box."""
    board.configure(game={"rules": "yatzy"})
    await board.restart()
    ann = await sit_alone(await call("Ann"))
    await ann.roll_dice()
    for answer, moves in (("no", 1), ("Yes", 2)):
        await ann.ask("a\r", "Score 0 in")
        await fingers.type(ann, answer)
        await ann.miss("Score 0 in")
        await fingers.type(ann, ENTER)
        assert await moves_made(board, ann) == moves


@only("telnet")
async def test_a_0_with_no_roll_left_does_not_ask(call):
    ann = await rolled(call)
    await ann.roll_dice()
    await ann.roll_dice()
    await ann.ask("l\r", "took 0 in 5 of a kind")


@only("telnet")
@pytest.mark.parametrize("handle", ["", "Ann"], ids=["guest", "player"])
async def test_a_hint_that_would_cost_the_high_score_asks(board, call, fingers, handle):
    caller = await sit_alone(await call(handle))
    await caller.roll_dice()
    await caller.ask("x\r", "Take one?")
    await fingers.type(caller, "x\r")
    await caller.see("Take one?")
    assert not table_of(board).state.game.hinted
    await caller.ask("y", "expected total")


@pytest.mark.parametrize("key", [" ", ENTER], ids=["Space", "Enter"])
@only("telnet")
async def test_a_key_that_is_mashed_through_the_end_leaves_the_result(board, call, fingers, key):
    ann = await sit_alone(await call("Ann"))
    for _ in range(13):
        await ann.play_turn()
    await fingers.type(ann, key * 12, 0.2)
    await ann.ask("gg\r", "<Ann> gg", "Game over")
    fingers.rest()
    await ann.ask(ENTER, "Score sheet")


@pytest.mark.parametrize("seconds", [0.2, 0.5])
async def test_tapping_at_a_bot_spends_at_most_the_first_roll(
    board, call, fingers, seconds, monkeypatch
):
    keep_seat_order(monkeypatch)
    ann = await call("Ann")
    await ann.ask("B\r\r", "Your turn")
    await ann.play_turn("M")
    await fingers.type(ann, " ", seconds)
    await ann.see("Your turn", "Round 2")
    await fingers.type(ann, " ", seconds)
    await ann.see("Roll 1 of 3")
    await fingers.type(ann, "   ", seconds)
    await moves_made(board, ann)
    assert table_of(board).state.game.rolls == 1


@only("telnet")
async def test_keys_sent_while_the_line_is_stalled_spend_one_roll(
    board, call, fingers, monkeypatch
):
    ann = await rolled(call, "C")
    monkeypatch.setattr("doorserver.term.piped.BEHIND_BYTES", -1)
    await fingers.type(ann, "  M\r\b1 ", 2)
    await board.until(lambda: table_of(board).held == {0}, table_of(board).players)
    monkeypatch.setattr("doorserver.term.piped.BEHIND_BYTES", 1024)
    assert await moves_made(board, ann) == 2


@only("web")
async def test_taps_on_a_page_that_has_not_been_answered_spend_one_roll(board, call):
    ann = await rolled(call, "C")
    for message in ({"tap": [44, 1]}, {"tap": [48, 1]}, {"text": " "}, {"tap": [3, 17]}):
        ann.say(**message)
    await ann.see("Roll 2 of 3")
    assert await moves_made(board, ann) == 2 and not table_of(board).pick


async def test_lines_that_are_pasted_unmarked_make_no_move(board, call):
    ann = await rolled(call)
    await ann.ask("look\rr\r", "> look", "> r ")
    assert await moves_made(board, ann) == 1


async def test_a_bracketed_paste_goes_on_the_line_and_waits_for_enter(board, call):
    ann = await rolled(call)
    await ann.ask("\x1b[200~ m\rr\r\x1b[201~", "> m r", "Enter: say it")
    assert await moves_made(board, ann) == 1


async def test_alt_backspace_erases_a_word(call):
    ann = await call("Ann")
    await ann.ask("be slow", "> be slow")
    ann.press("\x1b\x7f")
    await ann.ask("quick\r", "> be quick", "type to talk")


@only(*BY_BYTES)
async def test_bracketed_paste_is_turned_on_only_where_it_is_understood(call):
    ann = await call("Ann")
    assert (b"\x1b[?2004h" in ann.raw) == (ann.charset == "utf-8")


async def test_a_click_on_a_box_while_amiga_dice_tumble_scores_nothing(board, call):
    ann = await rolled(call, "CC")
    await ann.ask("r\r", "STOP ROLL")
    ann.click_at(5, row_of("M"))
    assert await moves_made(board, ann) == 2


@pytest.mark.parametrize("rolls", [1, 3])
async def test_a_double_click_on_a_box_that_pays_0_only_picks_it(board, call, fingers, rolls):
    ann = await rolled(call)
    for _ in range(rolls - 1):
        await ann.roll_dice()
    for _ in range(2):
        ann.click_at(5, row_of("L"))
        await ann.see(">L 5 of a kind", "[ Score 0 in 5 of a kind ]")
    assert await moves_made(board, ann) == rolls
    await ann.see("[ Score 0")
    ann.click("[ Score 0")
    if rolls == 1:
        await ann.see("with 2 rolls left?")
        ann.click("Y yes")
    await ann.see("took 0 in 5 of a kind")


async def test_a_click_on_a_box_that_pays_scores_it(call):
    ann = await rolled(call)
    ann.click("Sixes")
    await ann.see("took 12 in Sixes")


@only("web")
async def test_a_tap_on_a_screen_only_picks_a_box_that_pays(board, call, fingers):
    ann = await rolled(call)
    for _ in range(2):
        ann.say(tap=[5, row_of("F")])
        await ann.see("[ Score 12 in Sixes ]")
        assert await moves_made(board, ann) == 1
    ann.say(tap=[ann.rows[23].index("Score"), 23])
    await ann.see("took 12 in Sixes")


async def test_the_hint_marks_its_dice_and_x_takes_it(board, call):
    ann = await rolled(call)
    assert ann.dice == "32664"
    await ann.ask("X\r", "Take one?")
    await ann.ask("Y", "keep 6 6", "X takes it", ">3<", ">4<")
    assert ann.text.count("<") == 2
    ann.press("1X\r")
    await ann.until(lambda: ann.held == "34")
    await ann.roll_dice()
    await ann.roll_dice()
    await ann.ask("X\r", "X takes it", " best")
    await ann.ask("X", "Enter: take it")
    await ann.ask(ENTER, "Enter [ Score")
    await ann.ask("score\r", "Round 2")


async def test_q_twice_from_a_table_only_asks(board, call):
    ann = await rolled(call)
    (session,) = board.app.gate.sessions
    question = "Back to your board?" if session.call.identity else "Hang up?"
    await ann.ask("Q\rQ\r", question)
    ann.press("N")
    await ann.miss(question)
    await ann.ask("Q\r", question)
    board.clock.advance(QUIT_SECONDS)
    await board.until(lambda: not board.hall.online)


async def test_a_double_click_on_leave_does_nothing_in_the_lobby(call):
    ann = await rolled(call)
    x = ann.rows[23].index("Q leave") + 3
    ann.click_at(x, 23)
    await ann.see("Q quit")
    ann.click_at(x, 23)
    await ann.ask("L\r", "Leaders")


@only(*WITH_A_TITLE)
async def test_a_guest_with_a_game_is_not_hung_up_on_for_saying_nothing(board, call):
    guest = await sit_alone(await call(""))
    await guest.ask("Q\rQ\r", "would lose yours")
    board.clock.advance(10 * QUIT_SECONDS)
    await guest.ask("N", "6 solo")
    await guest.miss("would lose yours")
    guest.press("Q\rY")
    assert "Thanks for calling" in await guest.goodbye()


async def test_a_score_sheet_can_be_opened_again_and_carried_on(call):
    ann = await rolled(call)
    await ann.play_turn("M")
    await ann.resign()
    await ann.go_on()
    await ann.ask("Q\r", "V opens your last score sheet")
    await ann.ask("V\r", " 21     ·")
    await ann.ask("S\r", "Your turn")
    await ann.resign()
    await ann.go_on(" 21     0     ·")
    ann.drop()
    ann = await call("Ann")
    await ann.ask("G\r\rS", " 21     0     ·")
    await ann.ask("S\r", "Your turn")
    await ann.resign()
    await ann.go_on(" 21     0     0    ·")


async def test_a_mouse_alone_can_resign(call):
    ann = await rolled(call)
    ann.click("Z resign")
    await ann.see("Resign this game?")
    ann.click("Y yes")
    await ann.see("Game over")


@only(*WITH_A_TITLE)
async def test_a_mouse_alone_can_come_in_as_a_guest(call):
    guest = await call()
    await guest.see("Play as a guest")
    guest.click("Play as a guest")
    await guest.see("Lobby", "Guest 1")


@only("telnet", "ssh")
@pytest.mark.parametrize("keys", ["\x03", "\x04", "Ann\rsec\x03"])
async def test_ctrl_c_or_d_at_the_title_hangs_up(call, keys):
    caller = await call()
    caller.press(keys)
    assert "Thanks for calling" in await caller.goodbye()


@pytest.mark.parametrize("keys", ["\x1bOq\x1bOr\x1bOu", "&é("], ids=["keypad", "azerty"])
async def test_other_keyboards_digits_hold_dice(board, call, keys):
    caller = await rolled(call)
    caller.press(keys)
    await caller.until(lambda: caller.held == "125")


@only(*BY_BYTES)
async def test_an_ataris_return_scores(call, monkeypatch):
    monkeypatch.setattr(Emulator, "write_process_input", MuteEmulator.write_process_input)
    ann = await rolled(call)
    ann.send(b"M\x9b")
    await ann.see("Round 2")


@only("telnet")
async def test_escape_still_closes_a_prompt(call):
    ann = await call("Ann")
    await ann.ask("T\r", "Say:")
    ann.press(ESCAPE)
    await ann.miss("Say:")
    await ann.see("Q quit")
