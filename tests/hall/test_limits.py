"""Limits on callers. Other loopback addresses stand in for other machines."""

import asyncio
import sys
import threading

import pytest

from doorserver.hall.players.limits import NEW_GAMES, Window, origin, within

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8")
NEAR, FAR = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def limit(board):
    return lambda **limits: board.configure(limits={"exempt": ("127.0.0.1",), **limits})


async def test_a_full_board_says_so_until_a_line_is_free(board, limit):
    limit(callers=2)
    ann, _ = await board.call("Ann"), await board.call("Bob")
    assert "board is full" in await (await board.dial()).goodbye()
    ann.drop()
    await board.until(lambda: board.hall.players.limits.connections == 1)
    await board.call("Cy")


async def test_one_address_has_only_its_share_unless_it_is_exempt(board, limit):
    limit(per_address=2)
    for source in (NEAR, NEAR, FAR, *["127.0.0.1"] * 3):
        await (await board.dial(source=source)).see("Handle:")
    assert "the limit is 2" in await (await board.dial(source=NEAR)).goodbye()


def test_an_ipv6_network_and_a_mapped_address_each_count_as_one():
    assert origin("2001:db8::1") == origin("2001:db8::ffff:2") != origin("2001:db8:0:1::1")
    assert origin("::ffff:192.0.2.7") == "192.0.2.7"
    assert within("::ffff:127.0.0.1", ["127.0.0.0/8"]) and not within("::2", ["127.0.0.0/8"])


async def test_typing_does_not_stretch_the_time_at_the_login(board):
    slow, ann = await board.dial(), await board.call("Ann")
    board.clock.advance(100)
    await slow.ask("Slo", "Handle: Slo")
    board.clock.advance(21)
    assert "No login within 120 seconds" in await slow.goodbye()
    await ann.ask("S\r", "Your turn")


async def test_new_accounts_are_limited_for_an_hour(board, limit):
    limit(accounts_per_hour=1)
    await board.call("Ann", source=NEAR)
    await (await board.dial(source=NEAR)).ask("Bob\rmizzen\rmizzen\r", "Too many new accounts")
    await board.call("Cy", source=FAR)
    board.clock.advance(3601)
    await board.call("Bob", source=NEAR)


async def test_wrong_passwords_shut_out_their_address_and_never_the_owner(board, limit):
    limit(wrong_passwords=2)
    for _ in range(3):
        await board.call("Ann", source=NEAR)  # right ones are not counted
    thief = await board.dial(source=NEAR)
    await thief.ask("Ann\ra\rb\rmainsail\r", "Too many wrong passwords from your address")
    await board.call("Ann", source=FAR)
    board.clock.advance(601)
    await board.call("Ann", source=NEAR)


async def test_a_tunnel_on_this_machine_cannot_guess_without_end_or_shut_others_out(board, limit):
    limit(wrong_passwords=2)
    for handle in ("Ann", "Bob"):
        await board.call(handle)
    thief = await board.dial()
    await thief.ask("Ann\ra\rb\rmainsail\r", "Too many wrong passwords from your address")
    await board.call("Bob")
    await board.call("Ann", source=FAR)


async def test_a_guest_cannot_dodge_games_per_day_by_calling_again(board, limit):
    limit()
    board.configure(game={"games_per_day": 1})
    await board.solo("", source=NEAR)
    await (await board.call("", source=NEAR)).ask("S\r", "today's 1 game")


async def test_a_game_goes_on_while_a_flood_of_logins_waits_to_be_checked(board, monkeypatch):
    board.configure(limits={"wrong_passwords": 30})
    ann, checked = await board.solo(), threading.Event()
    monkeypatch.setattr(
        "doorserver.hall.players.accounts._matches", lambda *_: not checked.wait(60)
    )
    try:
        flood = [await board.dial() for _ in range(30)]
        for caller in flood:
            await caller.ask("Ann\r", "Password:")
            caller.press("guess\r")
        await ann.play_turn()
    finally:
        checked.set()
    await flood[-1].see("Wrong password")


async def test_a_guest_with_no_games_left_leaves_a_waiting_table_alone(board):
    board.configure(game={"games_per_day": 1})
    guest, ann = await board.solo(""), await board.call("Ann")
    await ann.ask("P\r", "Waiting")
    await guest.ask("Q\rP\r", "today's 1 game")
    await (await board.call("Bob")).ask("P\r", "Round 1", "Ann")


async def test_games_cannot_be_started_as_fast_as_the_disk_takes_them(board, limit):
    limit()
    guest = await board.call("", source=NEAR)
    for _ in range(NEW_GAMES):
        await guest.ask("S\r", "Your turn")
        await guest.resign()
        await guest.ask("Q\r", "Lobby")
    await guest.ask("S\r", "Too many new games")
    await (await board.call("", source=NEAR)).ask("S\r", "Too many new games")


async def test_keys_typed_ahead_let_other_callers_have_a_turn(board):
    await board.call("Ann")
    ((session, _),) = board.app.gate.sessions.items()
    for key in "?Q" * 500:
        session.terminal.receive([key])
    for _ in range(3):
        await asyncio.sleep(0)
    assert 900 < len(session.terminal.keys) < 1000


async def test_a_window_that_is_never_asked_forgets_all_the_same(board):
    window = Window(board.clock, 60)
    window.add("Ann")
    window.add("Bob")
    board.clock.advance(61)
    window.add("Ann")
    assert list(window._counts) == ["Ann"]
    assert window.count("Ann") == 1
