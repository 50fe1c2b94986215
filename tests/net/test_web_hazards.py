"""Web callers who misbehave, while a game goes on by telnet."""

import asyncio
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from doorserver.net import capacity, meter
from doorserver.net.web import connection
from doorserver.net.web.calls import PageCall
from tests.harness.calling import eventually
from tests.harness.memory import forgetting
from tests.harness.player import PATIENCE
from tests.harness.web import PageSocket, fetch


@pytest.fixture
async def board(board):
    board.configure(web={"enabled": True, "port": 0}, limits={"exempt": (), "callers": 4})
    ann = await board.solo()
    yield board
    await ann.play_turn()


async def dial(board, **options):
    board.callers.append(page := await PageSocket.dial(board.ports["web"], **options))
    return await page.see("Handle:")


async def raw(board, source="127.0.0.1"):
    return await asyncio.open_connection("127.0.0.1", board.ports["web"], local_addr=(source, 0))


async def last_words(line):
    """All that the server says before it closes the line."""
    reader, writer = line
    try:
        return await asyncio.wait_for(reader.read(), PATIENCE)
    except ConnectionError:
        return b""
    finally:
        writer.close()


async def test_a_request_that_never_ends_is_closed_in_time(board, monkeypatch):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 0.2)
    line = await raw(board)
    line[1].write(b"GET / HTTP/1.1\r\nHost: slow")
    assert await last_words(line) == b""


@pytest.mark.parametrize("sources", [["127.0.0.2"] * 3, [f"127.0.0.{n}" for n in range(2, 7)]])
async def test_silent_lines_make_way_for_newer_ones(board, monkeypatch, sources):
    monkeypatch.setattr(capacity, "WAITING", 4)
    monkeypatch.setattr(capacity, "WAITING_FROM_ONE", 2)
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 3600)
    page = await dial(board)
    oldest, *others = [await raw(board, source) for source in sources]
    assert await last_words(oldest) == b""

    for line in others:
        line[1].write(b"GET / HTTP/1.0\r\n\r\n")
        assert b"200 OK" in await last_words(line)
    await page.log_in()


@pytest.mark.parametrize(
    "noise", [b"\x16\x03\x01\x02\x00", b"SSH-2.0-x\r\n", b"GET /\xff HTTP/1.1\r\n\r\n"]
)
async def test_what_is_not_http_is_dropped_at_once(board, monkeypatch, noise):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 3600)
    line = await raw(board)
    line[1].write(noise)
    assert await last_words(line) == b""


async def test_a_request_may_be_only_so_long(board):
    for size, status in ((9_000, 200), (60_000, 200), (66_000, 431)):
        assert (await fetch(board.ports["web"], "/", Cookie="x" * size)).status == status


@pytest.mark.parametrize("message", ["x" * 3000, ["x" * 1000] * 3])
async def test_too_long_a_message_closes_the_socket(board, message):
    page = await dial(board)
    with pytest.raises(ConnectionClosed, match="1009"):
        await page.socket.send(message)
        await page.farewell()


@pytest.mark.parametrize(
    "message",
    [
        *("", "[" * 2000, b"\xff", "null", '{"hello": "twice"}', '{"text": 5, "seen": 1}'),
        *('{"text": "no edition"}', '{"hello": "twice", "login": "", "document": false}'),
        '{"key": "<row 99>", "seen": 1}',
        *(f'{{"click": {cell}, "seen": 1}}' for cell in ([159, 0], [1.5, 2], [])),
        *(f'{{"size": {size}, "document": false, "seen": 1}}' for size in ([9, 9], [80, 999])),
    ],
    ids=lambda message: repr(message[:20]),
)
async def test_a_message_that_the_page_would_not_send_ends_the_socket(board, message):
    page = await dial(board)
    await page.socket.send(message)
    assert "did not understand" in await page.farewell()


async def test_control_codes_and_broken_characters_are_not_typed(board):
    page = await dial(board)
    await page.ask("A\x1b\x00\ud800\u202e\x9bnn", "Handle: Ann")


async def test_an_endless_flood_is_slowed_down_and_then_dropped(board, monkeypatch):
    monkeypatch.setattr(meter, "THROTTLED_BYTES_A_SECOND", 1_000_000)
    monkeypatch.setattr(meter, "_SHORTEST_PAUSE", 0.001)
    page = await dial(board)
    with suppress(ConnectionClosed):
        for _ in range(700):
            await page.send(text="x" * 2000)
    await asyncio.wait_for(page.socket.wait_closed(), PATIENCE)
    assert page.socket.close_code == 1006


async def test_a_page_that_does_not_read_skips_frames_and_then_gets_the_newest(board):
    page = await dial(board)
    line = page.socket.transport
    line.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.pause_reading()
    terminal = list(board.app.gate.sessions)[1].terminal
    await eventually(lambda: terminal.redraw() or terminal.socket.behind)

    unsent = terminal.socket._transport.get_write_buffer_size()
    await page.send(text="\n")
    await board.until(lambda: len(board.hall.online) == 2, board.hall.lobby.topic)
    assert terminal.socket._transport.get_write_buffer_size() <= unsent

    line.resume_reading()
    await page.see("Lobby")


async def test_nothing_is_kept_of_connections_and_calls_that_are_over(board):
    async with forgetting(connection.WebConnection, PageCall):
        page = await (await dial(board)).log_in()
        await page.send(text="Q\nY")
        await page.farewell()
        await fetch(board.ports["web"], "/scores")
