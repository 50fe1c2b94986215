"""No move that the player did not mean: double taps, words and pastes."""

import asyncio

import pytest

from doorserver.render import sight, words
from doorserver.screens.lobby.lobby import QUIT_SECONDS
from doorserver.screens.table import sitting, turn
from tests.harness.bbs import sit_alone
from tests.harness.calling import eventually
from tests.harness.emulator import Emulator, MuteEmulator
from tests.harness.player import ENTER, ESCAPE
from tests.harness.seeds import keep_seat_order
from tests.harness.ways import BY_BYTES, WITH_A_TITLE, only

pytestmark = pytest.mark.usefixtures("cup")


@pytest.fixture(autouse=True)
def _a_busy_machine_is_no_pause(monkeypatch):
    monkeypatch.setattr(sight, "DOUBLE_CLICK_SECONDS", 10)
    monkeypatch.setattr(words, "PAUSE_SECONDS", 10)
    monkeypatch.setattr(words, "NEXT_LETTER_SECONDS", 1)
    monkeypatch.setattr(sitting, "HURRY_SECONDS", 10)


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


async def one_by_one(caller, keys, seconds=0.04):
    for key in keys:
        caller.press(key)
        await asyncio.sleep(seconds)


async def rolled(call, options=""):
    ann = await call("Ann")
    if options:
        await ann.ask(f"O{options}", "Options")
        await ann.ask("Q", "Lobby")
    await sit_alone(ann)
    await ann.ask(" 0", "Roll 1 of 3")
    await ann.until(lambda: len(ann.options) == 13)
    return ann


def row_of(letter):
    return "ABCDEF   GHIJKLM".index(letter) + 2


@pytest.mark.parametrize("controls", ["", "C", "CC"], ids=["modern", "quick", "amiga"])
async def test_a_double_click_on_roll_is_one_roll(board, call, controls, long_tumble):
    ann = await call("Ann")
    await ann.ask(f"O{controls}", "Options")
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


async def test_a_box_and_enter_during_the_tumble_only_pick(board, call, long_tumble):
    ann = await sit_alone(await call("Ann"))
    await ann.ask(" ", "Rolling")
    await ann.ask("M\r", ">M All dice")
    assert await moves_made(board, ann) == 1


async def test_whole_turns_in_one_packet_still_count(board, call, long_tumble):
    ann = await sit_alone(await call("Ann"))
    await ann.ask("  13 M\rr24RL\r AB\r", "Round 4")
    assert await moves_made(board, ann) == 4 + 3 + 2


@pytest.mark.parametrize("seconds", [0.2, 0.5])
async def test_tapping_at_a_bot_spends_at_most_the_first_roll(board, call, seconds, monkeypatch):
    keep_seat_order(monkeypatch)
    ann = await call("Ann")
    await ann.ask("B\r", "Your turn")
    await ann.ask(" M\r", "[bot] to play")
    await one_by_one(ann, "    ", seconds)
    await ann.see("Your turn")
    await moves_made(board, ann)
    game = table_of(board).state.game
    assert game.seat == 0 and game.rolls <= 1
    await ann.ask("0 ", f"Roll {game.rolls + 1} of 3")


@only("telnet")
async def test_keys_sent_while_the_line_is_stalled_spend_one_roll(board, call, monkeypatch):
    ann = await rolled(call, "C")
    monkeypatch.setattr("doorserver.term.piped.BEHIND_BYTES", -1)
    await one_by_one(ann, [" ", " ", "M", ENTER, "1", " "])
    await eventually(lambda: table_of(board).held == {0})
    monkeypatch.setattr("doorserver.term.piped.BEHIND_BYTES", 1024)
    assert await moves_made(board, ann) == 2


@only("web")
async def test_taps_on_a_page_that_has_not_been_answered_spend_one_roll(board, call):
    ann = await rolled(call, "C")
    for message in ({"tap": [44, 1]}, {"tap": [48, 1]}, {"text": " "}, {"tap": [3, 17]}):
        ann.say(**message)
    await ann.see("Roll 2 of 3")
    assert await moves_made(board, ann) == 2 and not table_of(board).pick


@pytest.mark.parametrize("marks", [("", ""), ("\x1b[200~", "\x1b[201~")], ids=["bare", "bracketed"])
async def test_two_lines_pasted_into_talk_are_text(board, call, marks):
    ann = await rolled(call)
    await ann.ask("T", "Say:")
    await ann.ask("look\rr a\rm".join(marks), "Say: look r a m")
    await ann.ask(ENTER, "> look r a m")
    assert await moves_made(board, ann) == 1


async def test_a_bracketed_paste_is_never_keys(board, call):
    ann = await rolled(call)
    await ann.ask("\x1b[200~ m\r\x1b[201~", "not words")
    assert await moves_made(board, ann) == 1
    await ann.ask("Q", "Lobby")
    await ann.ask("\x1b[200~qq\x1b[201~L", "Leaders")


@pytest.mark.parametrize(
    ("call", "text"),
    [
        *((way, "lol nice") for way in ("ssh", "rlogin", "door", "web")),
        *(
            ("telnet", it)
            for it in (
                "lol nice",
                "roll",
                "gg",
                "hi all",
                "I see",
                "red",
                "ok :)",
                "kk",
                "me 2",
                "r u there",
            )
        ),
    ],
    indirect=["call"],
)
@pytest.mark.parametrize("as_a_line", [True, False], ids=["line", "typed"])
async def test_words_at_a_table_are_never_moves(board, call, text, as_a_line):
    ann = await rolled(call)
    await one_by_one(ann, [f"{text}\r\n"] if as_a_line else [*text, ENTER])
    await ann.see("not words: T talks")
    ann.press(ENTER)
    assert await moves_made(board, ann) == 1
    await ann.ask("M\r", "Round 2")


async def test_a_change_of_mind_is_not_a_word(call):
    ann = await rolled(call)
    await one_by_one(ann, "LM\r")
    await ann.see("in All dice", "Round 2")


@only("telnet")
async def test_a_scripts_turn_is_not_part_of_a_word_with_the_letter_before_it(call):
    ann = await rolled(call)
    await ann.ask("G", ">G")
    await ann.ask(" M\r", "in All dice", "Round 2")


@only("telnet")
async def test_y_r_and_a_box_are_not_a_word(call):
    ann = await sit_alone(await call("Ann"))
    await one_by_one(ann, "YR")
    await ann.see("Roll 1 of 3")
    await one_by_one(ann, "M\r")
    await ann.see("in All dice", "Round 2")


async def test_r_alone_still_rolls_again(call):
    await (await rolled(call)).ask("r", "Roll 2 of 3")


@only("telnet", "web")
async def test_words_after_a_game_leave_its_result_on_the_screen(call):
    ann = await rolled(call)
    await ann.ask("ZY", "Game over")
    await one_by_one(ann, "great game\r")
    await ann.see("not words", "Game over")


async def test_alt_backspace_erases_a_word(call):
    ann = await call("Ann")
    await ann.ask("Tbe slow", "Say: be slow")
    ann.press("\x1b\x7f")
    await ann.ask("quick\r", "> be quick")


@only(*BY_BYTES)
async def test_bracketed_paste_is_turned_on_only_where_it_is_understood(call):
    ann = await call("Ann")
    assert (b"\x1b[?2004h" in ann.raw) == (ann.charset == "utf-8")


async def test_a_click_on_a_box_while_amiga_dice_tumble_scores_nothing(board, call):
    ann = await rolled(call, "CC")
    await ann.ask(" ", "STOP ROLL")
    ann.click_at(5, row_of("M"))
    assert await moves_made(board, ann) == 2


async def test_a_click_that_would_score_nothing_with_a_roll_left_only_picks(board, call):
    ann = await rolled(call)
    ann.click_at(5, row_of("L"))
    await ann.see(">L 5 of a kind", "Click again to score 0")
    assert table_of(board).state.seq == 1
    ann.click_at(5, row_of("L"))
    await ann.see("took 0 in 5 of a kind")
    await ann.ask("   0", "Roll 3 of 3")
    ann.click_at(5, row_of(min(ann.options, key=ann.options.get)))
    await ann.see("took 0", "Round 3")


async def test_the_hint_marks_its_dice_and_one_key_takes_it(board, call):
    ann = await rolled(call)
    assert ann.dice == "32664"
    await ann.ask("XY", "keep 6 6", "X takes it: holds dice 3 4", ">3<", ">4<")
    assert ann.text.count("<") == 2
    ann.press("1X")
    await eventually(lambda: table_of(board).held == {2, 3})
    await ann.ask("  0X", "X takes it: picks that box")
    await ann.ask("X\r", "Round 2")


async def test_q_twice_from_a_table_only_asks(board, call):
    ann = await rolled(call)
    await ann.ask("QQ", "Hang up?")
    ann.press("N")
    await ann.miss("Hang up?")
    await ann.ask("Q", "Hang up?")
    board.clock.advance(QUIT_SECONDS)
    await eventually(lambda: not board.hall.online)


async def test_a_double_click_on_leave_does_nothing_in_the_lobby(call):
    ann = await rolled(call)
    x = ann.rows[23].index("Q leave") + 3
    ann.click_at(x, 23)
    await ann.see("Q quit")
    ann.click_at(x, 23)
    await ann.ask("L", "Leaders")


@only(*WITH_A_TITLE)
async def test_a_guest_with_a_game_is_not_hung_up_on_for_saying_nothing(board, call):
    guest = await sit_alone(await call(""))
    await guest.ask("QQ", "would lose yours")
    board.clock.advance(10 * QUIT_SECONDS)
    await guest.ask("N", "1 solo")
    guest.press("QY")
    assert "Thanks for calling" in await guest.goodbye()


async def test_a_score_sheet_can_be_opened_again_and_carried_on(call):
    ann = await rolled(call)
    await ann.ask("M\rZY", "Game over")
    await ann.ask("\r", "Score sheet")
    await ann.ask("\r", "V opens your last score sheet")
    await ann.ask("V", "   21    ·")
    await ann.ask("SZY ", "   21    0    ·")
    ann.drop()
    ann = await call("Ann")
    await ann.ask("G\rS", "   21    0    ·")
    await ann.ask("SZY ", "   21    0    0    ·")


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
    (await rolled(call)).press(keys)
    await eventually(lambda: table_of(board).held == {0, 1, 4})


@only(*BY_BYTES)
async def test_an_ataris_return_scores(call, monkeypatch):
    monkeypatch.setattr(Emulator, "write_process_input", MuteEmulator.write_process_input)
    ann = await rolled(call)
    ann.send(b"M\x9b")
    await ann.see("Round 2")


@only("telnet")
async def test_escape_still_closes_a_prompt(call):
    ann = await call("Ann")
    await ann.ask("T", "Say:")
    await ann.ask(ESCAPE, "Q quit")
