"""The link: who is let in, and what each end makes of bytes that are not the protocol."""

import asyncio
import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver import __version__
from doorserver.link import wire
from doorserver.link.client import Client, connect, described
from doorserver.net.relayed import HELLO_SECONDS
from tests.harness.calling import eventually
from tests.harness.player import PATIENCE

CALL = wire.framed(wire.CALL, b'{"way": "door", "alias": "Salty", "charset": "cp437"}')


def hello(board):
    return wire.packed({"token": board.app.link.token}) + b"\n"


async def exchange(board, data, then=lambda: None):
    """All that the server says before it closes the link."""
    reader, writer = await asyncio.open_connection("127.0.0.1", described(board.data)["port"])
    writer.write(data)
    heard = b""
    try:
        async with asyncio.timeout(PATIENCE):
            await (then() or asyncio.sleep(0))
            while more := await reader.read(65536):
                heard += more
    except ConnectionError:
        pass
    writer.transport.abort()
    return heard


@given(st.lists(st.binary(max_size=40), max_size=5), st.integers(1, 9))
def test_frames_are_the_same_however_they_are_split(bodies, step):
    sent, frames = b"".join(wire.framed(wire.DATA, body) for body in bodies), wire.Frames()
    got = [it for at in range(0, len(sent), step) for it in frames.feed(sent[at : at + step])]
    assert got == [(wire.DATA, body) for body in bodies]


def test_a_long_body_arrives_whole():
    body = bytes(range(256)) * 1000
    assert b"".join(it for _, it in wire.Frames().feed(wire.framed(wire.DATA, body))) == body


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="only Linux has the option")
def test_a_link_that_the_system_gives_up_in_mid_frame_is_lost_and_no_fault():
    with (
        socket.create_server(("127.0.0.1", 0)) as deaf,
        socket.create_connection(deaf.getsockname(), PATIENCE) as line,
    ):
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1)
        client = Client(line, {})
        client.send(wire.DATA, bytes(16 * 1024 * 1024))
        assert client.receive() is None


async def test_the_link_file_is_private_new_at_each_start_and_gone_at_the_end(board):
    await board.start()
    path, first = board.data / "link.json", described(board.data)
    assert path.stat().st_mode & 0o777 == 0o600
    assert first["version"] == __version__
    await board.restart()
    assert described(board.data)["token"] != first["token"]
    await board.stop()
    assert not path.exists()


async def test_a_stranger_is_told_nothing(board):
    await board.start()
    for sent in (
        b'{"token": "guess"}\n' + CALL,
        b'{"token": 7}\n',
        b'{"token": "\\ud800"}\n',
        b"{}\n",
        b"[" * 1000 + b"\n",
        b"\xff\xfe\n",
        b"GET / HTTP/1.1\r\n\r\n",
        b"x" * 5000,
    ):
        assert await exchange(board, sent) == b"", sent[:30]


async def test_a_silent_connection_is_closed(board):
    async def wait():
        await eventually(lambda: board.app.link.peers)
        board.clock.advance(HELLO_SECONDS)

    await board.start()
    assert await exchange(board, b"", wait) == b""


async def test_frames_out_of_order_or_of_the_wrong_shape_close_the_link(board):
    await board.start()
    for frames in (
        wire.framed(wire.DATA, b"S"),
        wire.framed(b"?"),
        CALL + CALL,
        CALL + wire.framed(wire.SIZE, b'{"rows": "many"}'),
        wire.framed(wire.CALL, b'{"way": "door", "alias": 5}'),
        wire.framed(wire.CALL, b'{"way": "door", "charset": "ebcdic"}'),
        wire.framed(wire.CALL, b'{"way": "door", "seconds_left": NaN}'),
        wire.framed(wire.COMMAND, b'{"name": "say", "arguments": [1]}'),
    ):
        heard = await exchange(board, hello(board) + frames)
        assert not heard.partition(b"\n")[2], frames
    await board.until(
        lambda: not board.hall.players.limits.connections and not board.app.gate.sessions
    )


async def test_a_flood_ends_the_session_so_that_the_door_does_not_call_again(board):
    await board.start()
    flood = wire.framed(wire.DATA, b"\0" * (1024 * 1024 + 10_000))
    assert (await exchange(board, hello(board) + CALL + flood)).endswith(wire.framed(wire.END))


async def test_a_stranger_on_a_stale_port_is_not_taken_for_the_server(tmp_path):
    async def pretend(reader, writer):
        await reader.readline()
        writer.write(wire.packed({"countersign": "guess", "version": __version__}) + b"\n")
        writer.close()

    async with await asyncio.start_server(pretend, "127.0.0.1", 0) as stranger:
        about = {"port": stranger.sockets[0].getsockname()[1], "token": "t", "countersign": "c"}
        (tmp_path / "link.json").write_text(json.dumps(about))
        assert await asyncio.to_thread(connect, tmp_path) is None


@pytest.mark.parametrize("text", ["", "[]", '{"port": "1"}', '{"port": 99999}', "closed"])
def test_a_useless_link_file_means_no_server(tmp_path, text):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        about = json.dumps({"port": closed.getsockname()[1], "token": "t"})
        (tmp_path / "link.json").write_text(about if text == "closed" else text)
        assert connect(tmp_path) is None
