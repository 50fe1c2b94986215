"""Everyone on line is told that somebody wants a game."""

from doorserver.hall.matchmaking import ALERT_SECONDS, PAUSE_SECONDS
from doorserver.hall.players.limits import ALERTS
from tests.harness.narrow import NarrowCaller
from tests.harness.player import TAB
from tests.harness.typist import RawCaller

HAIL = "Ann wants a game. Press Tab."


def hailed(board):
    hall = board.hall
    return [it.player.name for it in hall.online.values() if hall.matchmaking.alerts.meant_for(it)]


async def test_a_hail_steals_no_keystroke_and_tab_joins(board, cup):
    ann, bob = await board.call("Ann"), await board.solo("Bob")
    await bob.roll_dice()
    await bob.ask("T\rhalf a sen", "half a sen")
    await ann.ask("P\r", "Waiting")
    await bob.see(HAIL)
    await bob.ask("tence\r", "<Bob> half a sentence")
    await bob.roll_dice()
    assert HAIL in bob.text and HAIL not in ann.text and not bob.screen.bells
    await bob.ask(TAB, "Ann wants a game for 2")
    await bob.ask("Y", "Round 1 of", "1:30")


async def test_a_key_sent_before_the_hail_was_drawn_still_counts(board, cup):
    ann, bob = await board.call("Ann"), await board.solo("Bob")
    await bob.roll_dice()
    terminal = list(board.hall.online.values())[1].connection.terminal
    page_id = terminal.page_id
    ann.press("P\r")
    await bob.see(HAIL)
    assert terminal.page_id == page_id


async def test_it_goes_when_the_table_is_left_or_fills_or_after_a_while(board):
    ann, bob, cy = [await board.call(it) for it in ("Ann", "Bob", "Cy")]

    async def hail():
        board.clock.advance(PAUSE_SECONDS)
        await ann.ask("P\r", "Waiting")
        await cy.see(HAIL, "Lobby")

    await hail()
    await ann.ask("Q\r", "Lobby")
    await cy.miss(HAIL)
    await hail()
    board.clock.advance(ALERT_SECONDS)
    await cy.miss(HAIL)
    await ann.ask("Q\r", "Lobby")
    await hail()
    bob.press("P\r")
    await cy.miss(HAIL)


async def test_it_spares_those_who_could_not_or_would_not_come(board, cup):
    await board.match("Dee", "Eve")
    board.clock.advance(PAUSE_SECONDS)
    ann, _, cy, _, fay = [await board.call(it) for it in ("Ann", "Bob", "Cy", "", "Fay")]
    by_name = {it.player.name: it for it in board.hall.online.values()}
    await board.hall.ignore(by_name["Bob"], by_name["Ann"].player.id, True)
    await ann.ask("N\rJ\r", "Waiting")
    await fay.see(HAIL)
    await cy.see(HAIL)
    await cy.ask(TAB, "Y join")
    cy.press("N")
    await cy.miss("Y join")
    assert hailed(board) == ["Fay"]


async def test_a_challenge_is_no_hail(board):
    ann, _, _ = [await board.call(it) for it in ("Ann", "Bob", "Cy")]
    await ann.ask("C\rBob\r\r", "Waiting")
    assert hailed(board) == []


async def test_one_caller_cannot_flood_the_board(board):
    ann, _ = await board.call("Ann"), await board.call("Bob")
    told = 0
    for _ in range(ALERTS + 2):
        await ann.ask("P\r", "Waiting")
        told += len(hailed(board))
        await ann.ask("Q\r", "Lobby")
        board.clock.advance(PAUSE_SECONDS)
    assert told == ALERTS


async def test_hails_keep_their_distance_and_the_next_has_its_turn(board, monkeypatch):
    monkeypatch.setattr("doorserver.hall.matchmaking.PAUSE_SECONDS", 50)
    ann, bob, cy = [await board.call(it) for it in ("Ann", "Bob", "Cy")]
    await ann.ask("N\r\r", "Waiting")
    await bob.ask("N\r\r", "Waiting", HAIL)
    await cy.see(HAIL)
    board.clock.advance(50)
    await cy.see("Bob wants a game")


async def test_a_table_that_has_gone_meanwhile_is_explained(board):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    ann.press("P\r")
    await bob.see(HAIL)
    await bob.ask(TAB, "Y join")
    await ann.ask("Q\r", "Lobby")
    await bob.ask("Y", "no longer waiting")


async def test_in_forty_columns_it_leaves_the_turn_whole_and_in_lines_it_is_a_word(board, cup):
    narrow = await (await board.dial(NarrowCaller)).log_in("Bob")
    await narrow.ask("S\r", "Your turn")
    await narrow.roll_dice()
    await narrow.until(lambda: len(narrow.options) == 13, "every box")
    typist = await (await board.dial(RawCaller)).log_in("Cy")
    (await board.call("Ann")).press("P\r")
    await narrow.see(HAIL, "Roll 1 of 3", "ROLL #2")
    assert len(narrow.options) == 13
    await typist.hear("Ann wants a game.*type answer")
    await typist.say("answer", r"(?s)for 2.*> ")
    await typist.say("join", "Round 1")
