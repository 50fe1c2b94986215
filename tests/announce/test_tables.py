"""Announcing that somebody wants a game."""

from doorserver.announce import open_tables
from doorserver.announce.open_tables import PLAYER_SECONDS
from doorserver.hall.matchmaking.offers import Offer
from doorserver.model.games import Terms
from doorserver.model.modes import LIVE
from doorserver.rules.rulesets import YACHTZEE
from tests.announce.steps import all_told, open_table, reload, set_record, wants
from tests.harness.calling import eventually


async def announced(board, channel, caller):
    count = len(channel.said)
    await open_table(board, caller)
    await channel.hears(count + 1)
    await caller.ask("Q\r", "Lobby")


async def passed_over(board, caller):
    """The table stays open until it would have been sent."""
    await open_table(board, caller)
    await board.app.announcements.idle()
    await caller.ask("Q\r", "Lobby")


async def test_an_open_table_is_announced_to_every_url(board, web, other):
    board.configure(announce={"urls": (web.url, other.url, web.url)})
    await (await board.call("@everyone")).ask("P\r", "Waiting")
    assert await other.hears(1) == await all_told(board, web) == [wants("everyone")]


async def test_a_private_challenge_is_not(board, channel):
    for name in ("Ann", "Bob"):
        await board.call(name)
    ann, bob = board.hall.online.values()
    await all_told(board, channel)
    await board.hall.matchmaking.offers.open(
        ann, Offer(Terms(LIVE, YACHTZEE), 2, invited=(bob.presence,))
    )
    await (await board.call("Cy")).ask("P\r", "Waiting")
    await channel.hears(1)
    assert await all_told(board, channel) == [wants("Cy")]


async def test_a_table_that_is_left_at_once_is_not_and_costs_nothing(board, channel, monkeypatch):
    monkeypatch.setattr(open_tables, "SETTLING_SECONDS", 2)
    ann = await board.call("Ann")
    await all_told(board, channel)
    await ann.ask("P\r", "Waiting")
    await eventually(lambda: board.app.announcements._followers[0]._seen)
    await ann.ask("Q\r", "Lobby")
    await ann.ask("P\r", "Waiting")
    await channel.hears(1)
    assert await all_told(board, channel) == [wants("Ann")]


async def test_a_table_that_fills_or_closes_in_the_queue_is_not(board, channel):
    ann, bob, cy = [await board.call(it) for it in ("Ann", "Bob", "Cy")]
    channel.held = "/"
    await set_record(board, 1, "Marker")
    await channel.hears(1)
    await open_table(board, cy)
    await cy.ask("Q\r", "Lobby")
    await open_table(board, ann)
    await bob.ask("P\r", "Round 1 of")
    channel.held = ""
    await all_told(board, channel)
    assert len(await all_told(board, channel)) == 1  # which held the queue up


async def test_one_player_has_one_table_announced_in_a_quarter_of_an_hour(board, channel):
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await announced(board, channel, ann)
    await passed_over(board, ann)
    await reload(board)
    await passed_over(board, ann)
    await announced(board, channel, bob)
    board.clock.advance(PLAYER_SECONDS)
    await announced(board, channel, ann)
    assert await all_told(board, channel) == [wants(it) for it in ("Ann", "Bob", "Ann")]


async def test_a_guest_gains_nothing_by_calling_again(board, channel):
    await announced(board, channel, await board.call(""))
    await passed_over(board, await board.call(""))
    (told,) = await all_told(board, channel)
    assert "Guest 1 wants a game" in told and "not rated" in told


async def test_the_board_has_only_so_many_tables_announced_in_an_hour(board, channel, monkeypatch):
    monkeypatch.setattr(open_tables, "TABLES_AN_HOUR", 1)
    ann, bob = await board.call("Ann"), await board.call("Bob")
    await announced(board, channel, ann)
    await passed_over(board, bob)
    assert await all_told(board, channel) == [wants("Ann")]
    board.clock.advance(3600)
    await announced(board, channel, bob)
    assert await all_told(board, channel) == [wants("Ann"), wants("Bob")]
