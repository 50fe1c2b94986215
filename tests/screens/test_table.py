import asyncio

import pytest

from doorserver.rules.rulesets import RULESETS
from tests.harness.player import DOWN, ENTER, UP
from tests.harness.seeds import five_alike_at_once, fix_seed


def colours(caller, text):
    y, row = next((y, row) for y, row in enumerate(caller.rows) if text in row)
    return caller.screen.buffer[y][row.index(text)]


async def test_both_players_see_each_move_and_only_one_is_told_to_play(board, cup):
    mover, other = await board.match()
    dice = await mover.roll_dice()
    await other.see(" ".join(dice), row=22)
    assert "Your turn" not in other.text
    mover.press("1M")
    await other.see(">M All dice")
    assert other.screen.buffer[10][40].bg == "white"  # the first die, in the tray
    bells = other.screen.bells
    mover.press(ENTER)
    await other.see("Your turn", f"took {sum(map(int, dice))} in All dice")
    assert other.screen.bells == bells + 1


async def test_the_dice_are_the_seeds_and_its_hash_and_then_itself_are_shown(board, cup):
    ann = await board.solo()
    await ann.ask("#\r", cup.hash)
    await ann.ask("Q", "ROLL #1")
    assert await ann.roll_dice() == "".join(map(str, cup.faces(0, 1, 1)))
    assert cup.seed.hex().encode() not in ann.raw
    await ann.play_out()
    await ann.see(cup.seed.hex())


async def test_held_dice_stay_and_a_fourth_roll_is_refused(board, cup):
    ann = await board.solo()
    first = await ann.roll_dice()
    ann.press("125")
    second = await ann.roll_dice()
    fresh = "".join(map(str, cup.faces(0, 1, 2)))
    assert second == first[:2] + fresh[2:4] + first[4]
    ann.press("0")
    assert await ann.roll_dice() == "".join(map(str, cup.faces(0, 1, 3)))
    await ann.ask(" ", "No rolls left")


async def test_possible_scores_are_red_and_in_brackets(board, cup):
    ann = await board.solo()
    total = sum(map(int, await ann.roll_dice()))
    await ann.until(lambda: ann.options.get("M") == total)
    assert colours(ann, f"({total})").fg == "red"


async def test_arrows_visit_only_open_boxes(board, cup):
    ann = await board.solo()
    await ann.play_turn("A")
    await ann.roll_dice()
    await ann.ask(DOWN, ">B Twos")
    await ann.ask(UP, ">M All dice")
    await ann.ask("A\r", "Ones is already filled", "Round 2")


async def test_keys_out_of_turn_change_nothing(board, cup):
    mover, other = await board.match()
    await other.ask(" \r1\rA\r", "> 1", "> A")
    other.click_at(5, 2)
    await other.see("another player's turn")
    assert await mover.roll_dice() and mover.roll == 1


@pytest.mark.parametrize("rules", RULESETS)
async def test_each_ruleset_is_played_out_with_its_own_help_and_scores(board, rules):
    board.configure(game={"rules": rules})
    ann = await board.solo()
    await ann.ask("?\r3", *(box.meaning for box in RULESETS[rules].boxes))
    await ann.ask("2", "joker", f"After {len(RULESETS[rules].boxes)} turns")
    await ann.ask("Q", "Your turn")
    (total,) = await ann.play_out()
    await ann.see("NEW")
    tops = {name: [it.score for it in top] for name, top in board.hall.records.top.items() if top}
    assert tops == {rules: [total]}


async def test_the_finished_card_stays_through_a_doubled_enter(board, cup):
    ann = await board.solo()
    await ann.play_turns("ABCDEFGHIJKL")
    await ann.roll_dice()
    ann.press("M\r\rstill here\r")
    await ann.see("Game over", "<Ann> still here")
    await ann.go_on("Same Names", "Start Over", "Quit")


async def test_of_two_equal_high_scores_the_earlier_ranks_first(board, cup):
    for handle in ("Ann", "Bob"):
        await (await board.solo(handle)).play_out()
    first, second = board.hall.records.top["yachtzee"]
    assert (first.name, second.name, first.score) == ("Ann", "Bob", second.score)


async def test_leaving_a_live_game_asks_first_and_the_other_plays_on(board):
    mover, other = await board.match()
    await mover.roll_dice()
    await mover.ask("Q\r", "forfeits")
    mover.press("N")
    await mover.miss("forfeits")
    await mover.ask("Q\rY", "Lobby")
    await other.see("resigned")
    totals = await other.play_out()
    assert [it.score for it in board.hall.records.top["yachtzee"]] == [max(totals)]


async def test_a_solo_game_is_kept_when_left_and_ends_when_resigned(board, cup):
    ann = await board.solo()
    dice = await ann.roll_dice()
    await ann.ask("Q\r", "Lobby", "6 solo, round 1")
    await ann.ask("6\r", " ".join(dice))
    await ann.ask("Q\r", "Lobby")
    await ann.ask("S\r", " ".join(dice))
    await ann.resign("Game over")
    await ann.ask("Q\rS\r", "Your turn")
    assert not ann.dice


async def test_a_guest_who_hangs_up_resigns(board):
    guest, ann = await board.call(""), await board.call("Ann")
    await guest.ask("P\r", "Waiting")
    await ann.ask("P\r", "Round 1")
    guest.drop()
    await ann.see("Guest 1 resigned")


async def test_a_new_table_has_its_own_rules_seats_and_clock(board, cup):
    ann, bob, cy = [await board.call(handle) for handle in ("Ann", "Bob", "Cy")]
    await ann.ask("N\rRRSCJ", "classic", "3 minutes a turn", "no guests")
    await ann.ask(ENTER, "Waiting for 2 more")
    guest = await board.call("")
    await guest.see("1 of 3, waiting")
    await guest.ask("1\r", "not open to guests")
    await bob.see("1 of 3, waiting")
    await bob.ask("1\r", "Waiting for 1 more")
    await cy.see("2 of 3, waiting")
    cy.press("1\r")
    for caller in (ann, bob, cy):
        await caller.see("classic rules", "Round 1 of 12", "3:00")


async def test_a_table_closes_when_its_last_player_hangs_up(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("P\r", "Waiting")
    await bob.see("1 of 2, waiting")
    ann.drop()
    await bob.miss("waiting")
    await bob.ask("P\r", "Waiting")


async def test_a_rematch_fills_the_same_sheet(board):
    ann, bob = await board.match()
    first = (await asyncio.gather(ann.play_out(), bob.play_out()))[0]
    await ann.go_on()
    await ann.ask("S\r", "Waiting")
    await bob.see("wants a rematch")
    await bob.go_on()
    await bob.ask("S\r", "Round 1")
    await ann.see("Round 1")
    second = (await asyncio.gather(ann.play_out(), bob.play_out()))[0]
    await ann.go_on()
    rows = [
        [int(it) for it in row[:51].split() if it.isdigit()] for row in ann.rows if "Total" in row
    ]
    assert [row[0] for row in rows] == first
    assert sorted(row[1] for row in rows) == sorted(second)
    assert all(row[0] + row[1] == row[2] for row in rows)


async def test_the_seventh_game_starts_a_new_sheet(board):
    ann = await board.solo()
    for _ in range(5):
        await ann.resign()
        await ann.go_on()
        await ann.ask("S\r", "Your turn")
    await ann.resign()
    await ann.go_on("The sheet is full")
    ann.press("S\r")
    await ann.resign()
    await ann.go_on(" 0     ·     ·    ·    ·    · ")


async def test_instructions_come_once_and_their_key_still_counts(board):
    ann = await board.call("Ann")
    await ann.ask("S\r", "How to play", "Your turn")
    await ann.roll_dice()
    await ann.miss("How to play")
    await board.restart()
    ann = await board.call("Ann")
    await ann.see("Roll 1 of 3")
    assert "How to play" not in ann.text


async def test_five_alike_gets_a_cheer(board, monkeypatch):
    fix_seed(monkeypatch, five_alike_at_once)
    ann = await board.call("Ann")
    await ann.ask("O\rLQS\r 0", "YACHT-ZEE!")


async def test_games_per_day_counts_every_kind_and_turns_over(board):
    board.configure(game={"games_per_day": 2})
    ann = await board.solo()
    await ann.ask("Q\rH\r\r\r", "Your turn, Ann")
    for key in "PBD":
        await ann.ask("Q\r" if key == "P" else "", "Lobby")
        await ann.ask(key + "\r", "today's 2 games")
        ann.press("\x7f")
        await ann.miss("today's 2 games")
    await ann.ask("S\r", "Your turn.")  # the one under way
    board.clock.advance(24 * 3600)
    await ann.ask("Q\rP\r", "Waiting")
