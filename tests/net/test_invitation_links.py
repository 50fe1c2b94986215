"""The link of a private table, followed in a browser."""

import asyncio

from playwright.async_api import expect

from tests.harness.browser import PORTRAIT, chromium
from tests.harness.gatherings import at_their_cards, open_table
from tests.harness.phone import Phone
from tests.harness.player import PASSWORD


async def test_a_guest_follows_a_link_and_finishes_a_game_while_a_stranger_stays_out(board):
    board.configure(web={"enabled": True, "port": 0})
    ann = await board.call("Ann")
    code, port = await open_table(ann), board.ports["web"]
    async with chromium() as visit:
        friend = Phone((await visit(port, PORTRAIT, f"/?join={code}")).page)
        await friend.see("You are invited")
        await friend.tap("Play as a guest", f"Code: {code}", "Waiting for Ann to start")
        await ann.see("Seat 2   Guest 1")
        assert friend.page.url == f"http://127.0.0.1:{port}/"

        stranger = Phone((await visit(port, PORTRAIT, "/?join=AAAAA2")).page)
        await stranger.tap("Play as a guest", "Lobby", "No table or event has the code")
        await expect(stranger.view).not_to_contain_text("Tables")

        await friend.page.reload()
        await friend.see(f"Code: {code}")
        ann.press("start\r")
        await at_their_cards(ann)
        totals = await asyncio.gather(friend.play_out(), ann.play_out())
        assert totals[0] == sorted(totals[1], reverse=True)
        await expect(stranger.view).not_to_contain_text("Tables")


async def test_a_tab_that_is_logged_in_goes_straight_to_the_seat_and_a_phone_can_type_a_code(board):
    board.configure(web={"enabled": True, "port": 0})
    codes = [await open_table(await board.call(host)) for host in ("Ann", "Cat")]
    async with chromium() as visit:
        bob = await (await Phone.at(visit, board.ports["web"])).log_in("Bob")
        await bob.page.goto(f"{bob.page.url}?join={codes[0]}")
        await bob.see(f"Code: {codes[0]}")
        await bob.tap("Lobby", "Solo")
        await bob.tap("Join by code")
        await bob.answer("Your code:", codes[1].lower())
        await bob.see(f"Code: {codes[1]}")
        assert not await bob.faults()


async def test_after_a_sign_up_by_link_no_step_of_the_history_keeps_the_code(board, phone):
    code, bob = await open_table(await board.call("Ann")), await phone()
    home = bob.page.url
    await bob.page.goto(f"{home}?join={code}")
    await bob.fill_in({"Handle:": "Bob", "Password:": PASSWORD})
    await bob.fill_in({"Again:": PASSWORD})
    await bob.see(f"Code: {code}")
    await bob.tap("Lobby", "Solo")
    await bob.page.wait_for_function("() => !history.state?.depth")
    assert bob.page.url == home
