"""Notices take turns, and news counts as told only once there was time to read it."""

import re

from doorserver.hall.inbox import ANNOUNCED_SECONDS
from doorserver.session.notices import READ_SECONDS
from doorserver.store import news
from tests.harness.player import TAB
from tests.harness.seeds import keep_seat_order

RESULT = re.compile(r"Bob (lost to|beat) you, ")


async def untold(board, player):
    await board.idle()
    return [item.sentence for item in await board.db.read(news.waiting, player)]


async def ended_while_playing_solo(board, monkeypatch):
    """Ann has filled her card by post, and is at a solo table when Bob fills his."""
    keep_seat_order(monkeypatch)
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await bob.ask("C\rAnn\rH\r", "in the post")
    await ann.see("Bob challenges you by post")
    await ann.ask(TAB + "Y", "Your turn")
    await bob.see("6 against Ann")
    await bob.ask("6\r", "Round 1 of")
    for _ in range(12):
        await ann.play_turn()
        await bob.play_turn()
    await ann.play_turn()
    await ann.ask("Q\r", "Lobby")
    await ann.start_solo()
    await bob.play_turn()
    await ann.until(lambda: RESULT.search(ann.aside), "the result")
    return ann


async def test_a_result_and_a_badge_each_have_their_turn(board, cup, monkeypatch):
    ann = await ended_while_playing_solo(board, monkeypatch)
    await board.idle()
    await ann.answered()
    assert RESULT.search(ann.aside) and "badge" not in ann.text
    await board.idle(after=2 * READ_SECONDS)
    await ann.see("new badges!")


async def test_a_result_that_showed_for_a_moment_is_told_again(board, cup, monkeypatch):
    monkeypatch.setattr("doorserver.session.notices.READ_SECONDS", 600)
    ann = await ended_while_playing_solo(board, monkeypatch)
    await ann.answered()
    await board.hang_up(ann)
    assert any(map(RESULT.search, await untold(board, 1)))
    ann = await board.call("Ann")
    await ann.until(lambda: RESULT.search(ann.aside), "the result")


async def test_what_the_sysop_says_twice_is_shown_in_order(board):
    ann = await board.solo()
    await board.hall.admin.obey("say", "first")
    await board.hall.admin.obey("say", "second")
    await ann.see("Sysop: first", row=0)
    await board.give_time_to_read(ann)
    await ann.see("Sysop: second", row=0)


async def test_what_the_sysop_says_as_a_line_drops_is_shown_when_it_is_back(board):
    ann = await board.solo()
    await board.hall.admin.obey("say", "down at ten")
    await board.hang_up(ann)
    ann = await board.call("Ann")
    await ann.see("Sysop: down at ten", "Your turn")
    await board.idle(after=ANNOUNCED_SECONDS)
    ann = await board.call("Ann")
    await ann.see("Your turn", "Round 1 of")
    assert "Sysop" not in ann.text
