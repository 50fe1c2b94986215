"""Callers who misbehave on a line that a board brings, by RLogin or a door, while two play on."""

import asyncio
import json
import logging
import socket
import struct
import tracemalloc
import zlib

import pytest

from doorserver.link import wire
from doorserver.link.client import described
from doorserver.net.meter import FLOOD_BYTES
from doorserver.session import Session
from doorserver.term import piped
from doorserver.term.stream import StreamTerminal
from tests.harness.bbs import HARBOUR, RloginCaller
from tests.harness.calling import eventually
from tests.harness.memory import forgetting
from tests.harness.player import ENTER, PATIENCE
from tests.harness.telnet import IAC, SB, SE

MOST_UNSENT = 16 * 1024


class ByRlogin(RloginCaller):
    @classmethod
    async def call(cls, board, terminal_type="ansi"):
        return await cls.dial(board, HARBOUR.secret, "Mal", terminal_type)

    def resize(self, columns, rows):
        self.send(b"\xff\xffss" + struct.pack(">4H", rows, columns, 0, 0))


class ByDoor(RloginCaller):
    """Speaks on the link as a door does, but passes on whatever it is given."""

    @classmethod
    async def call(cls, board, terminal_type="ansi"):
        about = described(board.data)
        _, self = await asyncio.get_running_loop().create_connection(
            lambda: cls("cp437"), "127.0.0.1", about["port"]
        )
        board.callers.append(self)
        self.frames, self.greeted = wire.Frames(), False
        call = {"way": "door", "alias": "Mal", "charset": "cp437", "type": terminal_type}
        self.transport.write(json.dumps({"token": about["token"]}).encode() + b"\n")
        self.transport.write(wire.framed(wire.CALL, wire.packed(call)))
        return self

    def data_received(self, data):
        if not self.greeted:
            _, self.greeted, data = data.partition(b"\n")
        self.receive(b"".join(body for _, body in self.frames.feed(data)))

    def send(self, data):
        super().send(wire.framed(wire.DATA, data))

    def resize(self, columns, rows):
        super().send(wire.framed(wire.SIZE, wire.packed({"columns": columns, "rows": rows})))


@pytest.fixture(params=[ByRlogin, ByDoor])
def way(request):
    return request.param


@pytest.fixture
async def board(board):
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    return board


@pytest.fixture
async def mal(board, way, game):
    caller = await way.call(board)
    await caller.see("Lobby")
    return caller


def terminal_of_mal(board):
    vouched = (it for it in board.app.gate.sessions if it.call.identity)
    return next(it.terminal for it in vouched if it.call.identity.alias == "Mal")


async def clog(caller, terminal):
    caller.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    caller.transport.pause_reading()
    async with asyncio.timeout(PATIENCE):
        while not terminal.behind:
            caller.press("\x0c")
            await asyncio.sleep(0.001)


async def test_a_caller_who_never_reads_is_skipped_and_catches_up_later(board, mal, game):
    terminal = terminal_of_mal(board)
    await clog(mal, terminal)
    mal.press("\x0c" * 200, "T\rahoy")
    await game()
    assert terminal._pipe.get_write_buffer_size() < MOST_UNSENT
    mal.transport.resume_reading()
    await mal.see("Say: ahoy")


@pytest.mark.parametrize("how", ["is ended", "half closes", "drops"])
async def test_a_clogged_line_gives_up_its_place_and_is_forgotten(
    board, way, game, monkeypatch, how
):
    monkeypatch.setattr(piped, "_LAST_WORDS_SECONDS", 0)
    monkeypatch.setattr(wire, "STALL_SECONDS", 0)
    async with forgetting(Session, StreamTerminal):
        mal = await way.call(board)
        await mal.see("Lobby")
        await clog(mal, terminal_of_mal(board))
        if how == "is ended":
            await board.app.obey("kick", [list(board.hall.online.values())[-1].player.name])
        else:
            mal.drop() if how == "drops" else mal.transport.write_eof()
        await eventually(
            lambda: board.hall.players.limits.connections == len(board.app.gate.sessions) == 2
        )


@pytest.mark.parametrize(
    "unit", [b"x", b"\x1b[", IAC + SB, IAC + SB + b"\x57" + IAC + SE + zlib.compress(bytes(10**6))]
)
async def test_a_flood_is_hung_up_on_in_bounded_memory(mal, game, unit):
    await mal.ask("T\r", "Say:")
    flood = unit * (2 * FLOOD_BYTES // len(unit))
    mal.send(flood)
    tracemalloc.start()
    try:
        await asyncio.gather(mal.goodbye(), game())
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("size", [2000, 200_000])
async def test_a_paste_is_cut_short_and_its_enter_counts(mal, size):
    await mal.ask("T\r", "Say:")
    await mal.ask("ahoy " * (size // 5) + ENTER, "> ahoy ahoy")
    await mal.miss("Say:")


@pytest.mark.parametrize("size", [(0, 0), (65535, 65535), (80, 0)])
async def test_an_absurd_size_and_a_type_with_codes_are_neither_shown_nor_logged(
    board, way, game, caplog, size
):
    caplog.set_level(logging.DEBUG, "doorserver")
    mal = await way.call(board, "\x1b]0;owned\x07\x1b[2J")
    await mal.see("Lobby")
    mal.resize(*size)
    await mal.ask("T\rahoy", "Say: ahoy")
    assert b"owned" not in mal.raw and "owned" not in caplog.text


async def test_tls_is_dropped_at_its_first_bytes_by_rlogin(board, game):
    scanner = await RloginCaller.dial(board)
    scanner.send(b"\x16\x03\x01\x02\x00\x01\x00")
    await scanner.goodbye()
    assert not scanner.raw


async def test_keepalive_is_on_for_rlogin(board, game):
    await (await ByRlogin.call(board)).see("Lobby")
    line = terminal_of_mal(board)._pipe.transport.get_extra_info("socket")
    assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
