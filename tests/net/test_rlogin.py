"""RLogin: which board vouches for whom, and what becomes of a bad handshake."""

import asyncio
import os
import select
import socket
import struct

import pytest

from doorserver.config.settings import TrustedBoard
from doorserver.errors import Refused
from doorserver.net.rlogin import HANDSHAKE_SECONDS, Handshake, WindowFilter, vouched
from tests.harness.bbs import HARBOUR, RloginCaller, sit_alone
from tests.harness.calling import eventually
from tests.harness.clients import Client
from tests.harness.player import PATIENCE
from tests.harness.process import program

COVE = TrustedBoard("COVE", ("127.0.0.1",))
BOARDS = (
    HARBOUR,
    COVE,
    TrustedBoard("SYNC", ("127.0.0.3",), alias_first=True),
    TrustedBoard("ONE", ("127.0.0.4/31",)),
    TrustedBoard("TWO", ("127.0.0.4",)),
    TrustedBoard("SHUT", ("127.0.0.6",), "open-sesame"),
)


@pytest.fixture
async def board(board):
    board.configure(
        rlogin={"enabled": True, "port": 0, "boards": BOARDS},
        limits={"exempt": (), "per_address": 2},
    )
    await board.start()
    return board


@pytest.mark.parametrize(
    ("address", "first", "second", "caller"),
    [
        ("127.0.0.1", b"tide-table", b"[HBR]Bosun", ("HBR", "Bosun")),
        ("::ffff:127.0.0.1", b"tide-table", b"Bosun", ("HBR", "Bosun")),
        ("127.0.0.1", b"Bosun", b"[cove]Bosun", ("COVE", "Bosun")),
        ("127.0.0.1", b"", b"[ACiD]Zo\x89", ("COVE", "[ACiD]Zoë")),
        ("127.0.0.1", b"", "Zoë".encode(), ("COVE", "Zoë")),
        ("127.0.0.3", b"Bosun", b"Nora Quill", ("SYNC", "Bosun")),
        ("127.0.0.4", b"", b"[TWO]Bosun", ("TWO", "Bosun")),
        ("127.0.0.5", b"", b"Bosun", ("ONE", "Bosun")),
    ],
)
def test_each_clients_way_of_naming_a_caller_is_understood(address, first, second, caller):
    assert vouched(BOARDS, address, Handshake(first, second, b"", b"")) == caller


@pytest.mark.parametrize(
    ("address", "first", "second", "reason"),
    [
        ("127.0.0.2", b"tide-table", b"[HBR]Bosun", "no RLogin callers from 127.0.0.2"),
        ("127.0.0.1", b"guess", b"[HBR]Bosun", "wrong secret"),
        ("127.0.0.6", b"", b"Bosun", "wrong secret"),
        ("127.0.0.6", b"open-sesame", b"[COVE]Bosun", "wrong secret or tag"),
        ("127.0.0.4", b"", b"Bosun", "must send"),
    ],
)
def test_a_board_vouches_only_in_its_own_realm(address, first, second, reason):
    with pytest.raises(Refused, match=reason):
        vouched(BOARDS, address, Handshake(first, second, b"", b""))


async def test_two_boards_bosuns_and_a_local_one_are_three_players(board):
    local = await board.call("Bosun")
    harbour = await RloginCaller.dial(board, HARBOUR.secret, "[HBR]Bosun", "xtrn=yachtzee")
    cove = await RloginCaller.dial(board, "Bosun", "[COVE]Bosun", "/")
    await local.see("Bosun [HBR]", "Bosun [COVE]")
    assert len(board.hall.online) == 3
    await (await sit_alone(harbour)).play_out()
    assert harbour.raw[0] == 0 and b"\xc4" in harbour.raw and b"\xff" not in harbour.raw
    await cove.ask("L\r", "Boards")
    cove.click("Boards")
    await cove.see("Average", "HBR")


async def test_a_board_is_free_of_the_limit_for_one_address(board):
    for name in "ABC":
        await (await RloginCaller.dial(board, "", name, "ansi")).see("Lobby")


async def test_a_refusal_gives_its_reason_and_logs_no_secret(board, caplog):
    caplog.set_level("DEBUG")
    await (await RloginCaller.dial(board, HARBOUR.secret, "Bosun", "ansi")).see("Lobby")
    wrong = await RloginCaller.dial(board, "tide-tabel", "[HBR]Bosun", "ansi")
    assert "wrong secret" in await wrong.goodbye()
    nameless = await RloginCaller.dial(board, HARBOUR.secret, "[HBR]", "ansi")
    assert "no name" in await nameless.goodbye()
    assert "refused an RLogin call" in caplog.text and "tide-tab" not in caplog.text


async def test_keys_that_follow_the_handshake_count_and_window_messages_are_not_keys(board):
    caller = await RloginCaller.dial(board)
    caller.send(b"\0\0Bosun\0ansi/9600\0ah\xff\xffss" + struct.pack(">4H", 24, 65, 0, 0) + b"oy\r")
    await caller.see("<Bosun [COVE]> ahoy")
    caller.send(b"\xff\xffss" + struct.pack(">4H", 20, 60, 0, 0))
    await caller.see("Nobody else is on.")


def test_a_window_message_may_be_split_anywhere():
    windows, sent = (
        WindowFilter(),
        b"a\xff\xff\xffss" + struct.pack(">4H", 24, 255, 0, 0) + b"\xffb",
    )
    fed = [windows.feed(bytes([byte])) for byte in sent]
    assert b"".join(keys for keys, _ in fed) == b"ab"
    assert [size for _, size in fed if size] == [(255, 24)]


@pytest.mark.parametrize("sent", [b"GET / HTTP/1.1\r\n", b"\0" + b"x" * 2000, b"\0slow\0"])
async def test_a_handshake_that_is_wrong_long_or_late_is_dropped(board, sent):
    caller = await RloginCaller.dial(board)
    await board.until(lambda: board.hall.players.limits.connections)
    caller.send(sent)
    if b"slow" in sent:
        board.clock.advance(HANDSHAKE_SECONDS)
    await caller.goodbye()
    assert not caller.raw
    await board.until(lambda: not board.hall.players.limits.connections)


async def test_a_flood_is_hung_up_on_while_a_game_goes_on(board):
    ann, flooder = await board.solo(), await RloginCaller.dial(board, "", "Flood", "ansi")
    await flooder.see("Lobby")
    flooder.send(b"\xff" * 2_000_000)
    await ann.play_turn()
    await flooder.goodbye()


@pytest.mark.skipif(os.geteuid() != 0, reason="rlogin needs root for its own port")
async def test_the_real_rlogin_client_plays(board):
    port = str(board.ports["rlogin"])
    caller = Client([program("rlogin"), "-8", "-E", "-p", port, "-l", "Bosun", "127.0.0.1"])
    board.callers.append(caller)
    await (await sit_alone(caller)).play_turn()
    await caller.see("Round 2 of", "[COVE]", "─")


@pytest.mark.skipif(os.geteuid() != 0, reason="rlogin needs root for its own port")
async def test_the_real_rlogin_client_is_asked_for_its_windows_size(board):
    port = str(board.ports["rlogin"])
    caller = Client([program("rlogin"), "-8", "-E", "-p", port, "-l", "Bosun", "127.0.0.1"])
    board.callers.append(caller)
    await caller.see("Lobby")
    caller.resize(50, 30)
    (session,) = board.app.gate.sessions
    await eventually(lambda: session.terminal._size == (50, 30))


async def test_the_zero_byte_is_followed_by_an_urgent_request_for_the_size(board):
    def call():
        with socket.create_connection(("127.0.0.1", board.ports["rlogin"]), PATIENCE) as line:
            line.sendall(b"\0\0Bosun\0ansi\0")
            assert select.select([], [], [line], PATIENCE)[2]
            line.settimeout(None)
            return line.recv(1, socket.MSG_OOB), line.recv(1), line.recv(1)

    assert await asyncio.to_thread(call) == (b"\x80", b"\0", b"\x1b")
