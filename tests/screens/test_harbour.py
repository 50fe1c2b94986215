"""The lobby's menu and the ship's log, as a caller meets them."""

from datetime import UTC, datetime

from tests.harness.narrow import NarrowCaller
from tests.harness.typist import MudCaller


async def test_an_empty_board_offers_three_things_and_keeps_every_key(board):
    ann = await board.call("Ann")
    await ann.see("P play someone", "S solo", "not played today", "B bots", "? help")
    await ann.see("All quiet", "No scores yet", "Online: 1")
    assert "take a handle" not in ann.text
    ann.click("for a high score")
    await ann.see("Round 1 of")
    await ann.ask("?\r", "Help")
    await ann.ask("QQ\r", "Lobby", "go on: round 1")


async def test_the_menu_names_only_a_caller_whom_p_would_join(board):
    ann, bob, cy = [await board.call(it) for it in ("Ann", "Bob", "Cy")]
    await cy.ask("N\rS\r", "Waiting")
    await ann.see("1 of 3", "meet a caller")
    await bob.ask("P\r", "Waiting")
    await ann.see("Bob waits")
    ann.click("Bob waits")
    await ann.see("Round 1 of", "Bob")


async def test_the_menu_follows_the_daily_game_and_the_log_names_its_winner(board, cup):
    board.clock.set(datetime(2031, 5, 10, 12, tzinfo=UTC))
    ann = await board.call("Ann")
    await ann.ask("D\r", "Round 1 of")
    await ann.ask("?\r", "Help")
    await ann.ask("QQ\r", "Lobby", "go on: round 1")
    await ann.ask("D\r", "Round 1 of")
    (total,) = await ann.play_out()
    await ann.see("New badge")  # as news, it would take the room of the log's third line
    await board.give_time_to_read(ann)
    ann = await board.call("Ann")
    await ann.see("done for today", f"Ann scored {total} in the daily game.")
    await board.restart(downtime=24 * 3600)
    ann = await board.call("Ann")
    await ann.see("not played today", f"Ann won yesterday's game with {total}.")
    narrow = await board.call("Bob", kind=NarrowCaller, columns=40)
    await narrow.see("not played today", "Ann won yesterday's game")
    mud = await board.call("Cy", kind=MudCaller)
    await mud.see("Ann won yesterday's game", "D plays today's game.")


async def test_a_challenge_and_then_a_turn_by_post_join_the_menu(board, cup):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await ann.ask("C\rBob\rH", "by post")
    await ann.ask("\r", "in the post")
    await bob.see("Y your turn", "1 challenge")
    bob.click("1 challenge")
    await bob.see("accept")


async def test_a_guest_is_offered_a_handle_in_the_menu_and_before_losing_a_game(board):
    guest = await board.solo("")
    await guest.ask("Q\r", "Lobby", "A take a handle", "needs a handle")
    await guest.ask("Q\r", "would lose yours")
    await guest.ask("A", "Handle:")
    await guest.ask("Ann\rmizzen\rmizzen\r", "not played today", "go on: round 1")
    await guest.miss("take a handle")


async def test_the_whole_log_is_the_last_tab_under_w_and_a_click_away(board, cup):
    (total,) = await (await board.solo("Ann")).play_out()
    bob = await board.call("Bob")
    await bob.see("Ship's log", f"Ann set a new record: {total}.")
    await bob.ask("W\r7", "Who", f"{board.hall.today}: Ann scored {total} solo.")
    await bob.ask("Q", "Lobby")
    bob.click("Ship's log")
    await bob.see("Who", f"{board.hall.today}: Ann scored {total} solo.")


async def test_the_lobby_takes_at_most_3000_bytes_on_a_cp437_line(board, cup):
    ann = await board.call("Ann", charset="cp437")

    async def redrawn():
        before = len(ann.raw)
        ann.press("\x0c")
        await ann.until(lambda: b"quit" in ann.raw[before:], "the lobby again")
        return len(ann.raw) - ann.raw.rindex(b"\x1b[2J")

    empty = await redrawn()
    await (await board.solo("Tiller")).play_out()
    for number in range(6):
        caller = await board.call(f"Able Seaman {number}")
        await caller.ask(f"ahoy from number {number}, and who is for a game?\rN\r\r", "Waiting")
    await ann.see("Tables: 6", "number 5")
    assert max(empty, await redrawn()) <= 3000
