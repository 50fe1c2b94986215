"""The mouse, the three kinds of controls, and hot seat."""

import re

import pytest

from tests.harness.seeds import five_alike_at_once, fix_seed


def held(caller):
    return [slot + 1 for slot in range(5) if caller.screen.buffer[10][41 + 8 * slot].bg == "white"]


async def click_die(caller, die, expected):
    caller.click_at(43 + 8 * (die - 1), 9 if die in held(caller) else 4)
    await caller.until(lambda: held(caller) == expected, f"dice {expected} held")


async def amiga_player(board):
    ann = await board.call("Ann")
    await ann.ask("O\rCC", "Controls")
    await ann.until(lambda: re.search("Controls +Amiga", ann.text))
    await ann.ask("QS\r", "Your turn")
    return ann


async def test_a_whole_game_can_be_played_by_mouse(board, cup):
    ann = await board.call("Ann")
    await ann.ask("O\rC", "Options")
    await ann.ask("Q", "S solo")
    ann.click("S solo")
    await ann.see("How to play")
    for round_, letter in enumerate("ABCDEFGHIJKLM", 1):
        await ann.see(f"Round {round_} of", "ROLL #1")
        ann.click("ROLL #1")
        await ann.see("Roll 1 of 3", row=22)
        if round_ == 1:
            await click_die(ann, 2, [2])
            await click_die(ann, 4, [2, 4])
            await click_die(ann, 2, [4])
            ann.click("RELEASE ALL")
            await ann.until(lambda: not held(ann))
        y = next(y for y, row in enumerate(ann.rows) if row.startswith(f" {letter} "))
        ann.click_at(20, y)
        for button in () if ann.options[letter] else ("[ Score 0", "Y yes"):
            await ann.see(button)
            ann.click(button)
    for target, then in (
        ("", "Game over"),
        ("go on", "Score sheet"),
        ("Quit", "Lobby"),
        ("L leaders", "Rank"),
        ("Today", "[3 Today]"),
        ("Ann", "Costliest"),
    ):
        if target:
            ann.click(target)
        await ann.see(then)


async def test_a_key_ends_the_modern_tumble_and_still_counts(board, cup):
    ann = await board.solo()
    await ann.ask(" ", "Rolling")
    ann.press("3")
    await ann.until(lambda: held(ann) == [3] and ann.roll == 1)


async def test_quick_controls_never_tumble(board, cup):
    ann = await board.call("Ann")
    await ann.ask("O\rCQS\r", "Your turn")
    await ann.roll_dice()
    assert b"Rolling" not in ann.raw


async def test_an_amiga_roll_is_saved_at_once_and_tumbles_until_stopped(board, cup):
    ann = await amiga_player(board)
    await ann.ask(" ", "STOP ROLL")
    (table,) = board.tables.by_id.values()
    assert table.state.game.dice == cup.faces(0, 1, 1) and not ann.dice
    ann.click("STOP ROLL")
    await ann.see("Roll 1 of 3", "ROLL #2")


async def test_an_amiga_click_on_a_held_die_releases_all(board, cup):
    ann = await amiga_player(board)
    await ann.ask("  ", "Roll 1 of 3")
    await click_die(ann, 1, [1])
    await click_die(ann, 5, [1, 5])
    await click_die(ann, 5, [])


async def test_amiga_controls_fill_five_alike(board, monkeypatch):
    fix_seed(monkeypatch, five_alike_at_once)
    ann = await amiga_player(board)
    await ann.ask("  ", "took 50 in 5 of a kind", "Round 2")


async def test_amiga_controls_fill_the_last_box_only_when_no_roll_is_left(board, cup):
    ann = await amiga_player(board)
    await ann.play_turns("ABCDEFGHIJKL")
    for roll in (1, 2):
        await ann.ask("r\r", "STOP ROLL")
        await ann.ask(" ", "Round 13", f"Roll {roll} of 3")
    await ann.ask("r\r ", "Game over")


async def test_hot_seat_takes_turns_resumes_and_stays_out_of_the_scores(board, cup):
    ann = await board.call("Ann")
    await ann.ask("H\rMum\rMUM\r", "different name")
    await ann.ask("Dad\rKid\rGran\r\r", "Your turn, Mum")
    await ann.play_turn("M")
    await ann.see("Your turn, Dad", "took")
    assert not ann.dice and ann.card("All dice")[1:] == ["", "", ""]
    dice = await ann.roll_dice()
    await board.restart()
    ann = await board.call("Ann")
    await ann.see("Your turn, Dad", " ".join(dice))
    assert len(await ann.play_out()) == 4
    assert board.hall.records.top["yachtzee"] == ()
    await ann.go_on()
    await ann.ask("S\r", "Your turn, Mum", "Round 1")
    await ann.resign()
    await ann.go_on()
    await ann.ask("O\r", "Player 1:")


async def test_a_click_that_was_sent_before_its_screen_does_nothing(board):
    ann = await board.call("Ann")
    games = ann.rows[23].index("L leaders")
    await ann.ask("L\r", "Rank")
    back = ann.rows[23].index("Q back")
    await ann.ask(f"\x1b[<0;{back + 1};24M\x1b[<0;{games + 1};24M", "Lobby")
    await ann.ask("hi\r", "Lobby", "<Ann> hi")


async def test_in_line_mode_spaces_part_held_dice_and_tab_opens_a_challenge(board, cup):
    ann = await board.call("Ann")
    await ann.ask("O\rSSSSQ\nS\nR\n3 4 5\n", "Roll 2 of 3", "Holding 4 6 6")
    await (await board.call("Bob")).ask("C\rAnn\r\r", "Waiting")
    await ann.see("Press Tab")
    await ann.ask("\t\n", "Y accept")


@pytest.mark.parametrize("line", ["135r", "135 r", "1 3 5 R ", "1,3,5r", "r ", " r", "135 "])
async def test_in_line_mode_a_line_rolls_once_however_it_is_spaced(board, cup, line):
    ann = await board.call("Ann")
    await ann.ask(f"O\rSSSSQ\nS\nr\n{line}\nsay hi  r \n", "Ann says: hi r")
    game = board.tables.of(1)[0].state.game
    assert (game.rolls, game.held) == (2, {0, 2, 4} if "1" in line else set())


@pytest.mark.parametrize("line", ["rolled", "good luck", "yes", "hold 1 2", "ok"])
async def test_in_line_mode_other_words_are_refused_and_fill_no_box(board, cup, line):
    ann = await board.call("Ann")
    await ann.ask(f"O\rSSSSQ\nS\nr\n{line}\ntotals\n", "keep 555", "> You have 0.")
    assert board.tables.of(1)[0].state.seq == 1
    await ann.ask("m \n", "in All dice")


async def test_a_mouse_can_finish_or_leave_a_prompt(board):
    ann = await board.call("Ann")
    await ann.ask("T\rahoy", "Say: ahoy")
    ann.click("Enter ok")
    await ann.see("<Ann> ahoy")
    await ann.ask("H\r", "Player 1:")
    ann.click("Esc back")
    await ann.see("Lobby")


async def test_names_that_start_alike_head_their_narrow_columns_differently(board):
    ann = await board.call("Ann")
    await ann.ask(
        "H\rSalty Dog\rSalty Cat\r\r1122\r?\rQ",
        "Round 1 of",
        "│1Salt│2Salt│3Gunn│4Gunn",
        "2 Salty Cat",
    )
