"""Calls over the page's WebSocket: coming back after a drop, limits, origins and proxies."""

import asyncio

import pytest
from websockets.exceptions import InvalidStatus

from doorserver.net.web.calls import LINGER_SECONDS
from doorserver.net.web.connection import BEAT_SECONDS
from tests.harness.calling import eventually
from tests.harness.web import PageSocket, fetch

PROXY = "127.0.0.9"


@pytest.fixture
async def dial(board):
    board.configure(
        web={"enabled": True, "port": 0, "proxies": (PROXY,), "origins": ("https://bbs.test",)},
        limits={"per_address": 2, "exempt": ()},
    )
    await board.start()

    async def dial(*token, **how):
        board.callers.append(page := await PageSocket.dial(board.ports["web"], *token, **how))
        return page

    return dial


async def detached(board):
    await eventually(lambda: not any(it.terminal.socket for it in board.app.gate.sessions))


async def test_only_the_rows_that_change_are_sent(dial):
    page = await (await dial()).see("Handle:")
    await page.ask("A", "Handle: A")
    await page.ask("nn", "Ann")
    assert set(page.last) == {"22", "cursor"}


async def test_a_dropped_page_comes_back_to_the_same_screen_and_stays(board, dial):
    page = await (await dial()).log_in("Ann")
    await page.ask("half a senten", "half a senten")
    page.drop()
    await detached(board)
    board.clock.advance(LINGER_SECONDS - 10)

    back = await (await dial(page.told["token"], source="127.0.0.2")).see("half a senten")
    board.clock.advance(15)
    await back.ask("ce\n", "<Ann> half a sentence")
    assert board.hall.players.limits.connections == 1


async def test_a_call_that_waits_for_its_page_counts_until_it_ends(board, dial):
    pages = [await (await dial()).log_in() for _ in range(2)]
    for page in pages:
        page.drop()
    await detached(board)
    assert "Too many callers from your address" in await (await dial()).farewell()
    assert (await fetch(board.ports["web"], "/")).status == 200
    back = await (await dial(pages[0].told["token"])).see("Lobby")
    back.drop()
    await detached(board)

    board.clock.advance(LINGER_SECONDS)
    await board.until(lambda: not board.hall.players.limits.connections and not board.hall.online)
    await (await dial(pages[0].told["token"])).see("Handle:")


async def test_a_page_that_answers_no_ping_is_taken_to_have_dropped(board, dial):
    page = await (await dial()).log_in()
    page.socket.transport.pause_reading()
    [session] = board.app.gate.sessions
    await eventually(lambda: board.clock.advance(BEAT_SECONDS) or not session.terminal.socket)
    assert board.hall.online


async def test_a_page_that_answers_pings_hears_that_the_line_lives(board, dial):
    page = await (await dial()).log_in()

    async def keep_beating():
        while True:
            board.clock.advance(BEAT_SECONDS)
            await asyncio.sleep(0.02)

    for beat in range(3):
        page.last = None
        beating = asyncio.create_task(keep_beating())
        await page.until(lambda: page.last == {"alive": True})
        beating.cancel()
        await page.ask(f"beat {beat}\n", f"> beat {beat}")


async def test_a_second_window_with_the_token_takes_the_call_from_the_first(dial):
    first = await (await dial()).log_in()
    await (await dial(first.told["token"])).see("Lobby")
    assert "another window" in await first.farewell()
    assert not first.told["again"]


async def test_a_ban_stops_pages_new_calls_and_the_way_back(board, dial):
    page = await (await dial()).log_in()
    board.hall.players.limits.banned = ["127.0.0.2"]
    for token in ("", page.told["token"]):
        assert "banned" in await (await dial(token, source="127.0.0.2")).farewell()
    assert (await fetch(board.ports["web"], "/", source="127.0.0.2")).status == 403


async def test_only_the_servers_own_page_and_listed_ones_may_connect(board, dial):
    own = f"http://127.0.0.1:{board.ports['web']}"
    for origin in (own, "https://bbs.test"):
        await (await dial(origin=origin)).see("Handle:")
    for origin in ("https://other.test", "http://bbs.test", "null", own + "0"):
        with pytest.raises(InvalidStatus, match="403"):
            await dial(origin=origin)


@pytest.mark.parametrize(
    ("source", "forwarded", "believed"),
    [
        ("127.0.0.2", "192.0.2.7", "127.0.0.2"),
        (PROXY, "192.0.2.7", "192.0.2.7"),
        (PROXY, "made up, 198.51.100.1, 2001:DB8::7", "2001:db8::7"),
        (PROXY, f"192.0.2.7, {PROXY}", "192.0.2.7"),
        (PROXY, "192.0.2.7:51234", "192.0.2.7"),
        (PROXY, "[2001:db8::7]:51234", "2001:db8::7"),
        (PROXY, "[2001:db8::7]", "2001:db8::7"),
        (PROXY, None, PROXY),
    ],
)
async def test_a_forwarded_address_is_believed_only_from_a_proxy(
    board, dial, source, forwarded, believed
):
    await (await dial(source=source, forwarded=forwarded)).see("Handle:")
    assert [session.call.address for session in board.app.gate.sessions] == [believed]


async def test_a_proxy_that_forwards_no_address_is_refused(dial):
    with pytest.raises(InvalidStatus, match="400"):
        await dial(source=PROXY, forwarded="unknown")
