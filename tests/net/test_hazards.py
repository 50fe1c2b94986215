"""Callers who send or do the worst, while two others play on."""

import asyncio
import gc
import logging
import random
import tracemalloc
import weakref
import zlib
from unittest.mock import Mock

import pytest

from doorserver.net import gate, telnet
from doorserver.net.meter import FLOOD_BYTES
from doorserver.term import piped
from doorserver.term.frame import Line
from tests.harness.calling import eventually
from tests.harness.lines import line_of
from tests.harness.player import ENTER, PATIENCE
from tests.harness.profiles import Deaf
from tests.harness.telnet import DO, IAC, NAWS, SB, SE, TTYPE, WILL, TelnetCaller

pytestmark = pytest.mark.usefixtures("game")
MCCP3 = b"\x57"
MOST_UNSENT = 16 * 1024  # a whole screen, and the little that may wait in front of it


@pytest.fixture
async def mal(board, game):
    caller = await board.dial(Deaf)
    await caller.see("Handle:")
    return caller


async def only_the_players_are_left(board):
    await board.until(lambda: len(board.app.gate.sessions) == 2)


async def clog(caller, line):
    """Ask for redraws and read none, but claim to have, until the kernel's buffers are full."""
    caller.stop_reading()
    async with asyncio.timeout(PATIENCE):
        while not line._negotiator.terminal.behind:
            caller.press("\x0c\x1b[24;1R")
            await asyncio.sleep(0.001)


async def test_an_unasked_compressed_stream_is_not_inflated(board, mal, game):
    bomb = zlib.compress(b"\0" * 30_000_000)
    tracemalloc.start()
    try:
        mal.send(IAC + WILL + MCCP3 + IAC + SB + MCCP3 + IAC + SE)
        await mal.ask("bob", "Handle: bob")
        mal.send(bomb)
        await game()
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


async def test_a_caller_who_never_reads_is_skipped_and_catches_up_later(board, mal, game):
    line = line_of(board, mal)
    await clog(mal, line)
    unsent = line._transport.get_write_buffer_size()
    mal.send((IAC + DO + MCCP3 + b"\x0c") * 200 + b"bob")
    await game()
    assert line._transport.get_write_buffer_size() <= unsent < MOST_UNSENT
    mal.transport.resume_reading()
    await mal.see("Handle: bob")


@pytest.mark.parametrize("how", ["is ended", "half closes", "drops"])
async def test_a_clogged_line_gives_up_its_session_and_socket(board, mal, monkeypatch, how):
    monkeypatch.setattr(piped, "_LAST_WORDS_SECONDS", 0)
    line = line_of(board, mal)
    held = line._transport.get_extra_info("socket")
    await clog(mal, line)
    if how == "is ended":
        line._session.end("Goodbye")
    else:
        mal.drop() if how == "drops" else mal.transport.write_eof()
    await only_the_players_are_left(board)
    await eventually(lambda: held.fileno() == -1)


async def test_nothing_of_a_caller_outlives_the_call(board, mal):
    line = line_of(board, mal)
    parts = [
        weakref.ref(it) for it in (line, line._negotiator, line._negotiator.terminal, line._session)
    ]
    del line
    mal.send(b"bob\x1b")
    mal.drop()
    await only_the_players_are_left(board)
    await eventually(lambda: (gc.collect(), not any(part() for part in parts))[1])


async def test_a_burst_that_hangs_up_at_once_leaves_every_place_free(board):
    for caller in await asyncio.gather(*(board.dial() for _ in range(150))):
        caller.drop()
    await (await board.dial()).see("Handle:")
    await board.until(lambda: len(board.app.gate.sessions) == 3)


@pytest.mark.parametrize("filler", [b"x", IAC + IAC])
async def test_an_endless_subnegotiation_is_hung_up_on(mal, filler):
    mal.send(IAC + SB + TTYPE + filler * 1500)
    await mal.goodbye()


async def test_a_subnegotiation_that_only_trickles_is_hung_up_on(board, mal, monkeypatch):
    monkeypatch.setattr(telnet, "SUBNEGOTIATION_SECONDS", 0)
    line = line_of(board, mal)
    for packet in (IAC + SB + TTYPE, b"x", b"x"):
        line.data_received(packet)
    await mal.goodbye()


@pytest.mark.parametrize("unit", [IAC + DO + MCCP3, IAC + SB + NAWS + IAC + SE, b"x", b"\x1b["])
async def test_a_flood_is_hung_up_on_with_little_of_it_parsed(board, mal, game, unit):
    negotiator = line_of(board, mal)._negotiator
    negotiator.feed = parsed = Mock(wraps=negotiator.feed)
    mal.send(unit * (2 * FLOOD_BYTES // len(unit)))
    await asyncio.gather(mal.goodbye(), game())
    assert sum(len(call.args[0]) for call in parsed.mock_calls) < FLOOD_BYTES / 20


@pytest.mark.parametrize("size", [2000, 200_000])
async def test_a_paste_is_cut_short_and_its_enter_counts(mal, size):
    await mal.log_in("Mal")
    await mal.ask("T\r", "Say:")
    await mal.ask("ahoy " * (size // 5) + ENTER, "<Mal> ahoy ahoy")
    await mal.miss("Say:")


async def test_a_caller_who_pasted_can_press_enter_afterwards(mal):
    await mal.ask("x" * 200_000, "(limit")
    await mal.ask(ENTER, "at most 30 characters")


@pytest.mark.parametrize(
    "nonsense",
    [
        NAWS,
        NAWS + b"\0",
        NAWS + b"\0\0\0\0",
        NAWS + IAC * 8,
        TTYPE,
        TTYPE + b"\0\x1b]0;owned\x07\x1b[2J\xfe" * 20,
        b"\x27\0\0USER\x01-f root",
    ],
)
async def test_a_senseless_subnegotiation_is_neither_shown_nor_logged(mal, caplog, nonsense):
    caplog.set_level(logging.WARNING)
    mal.send(IAC + SB + nonsense + IAC + SE)
    await mal.ask("bob", "Handle: bob")
    assert b"owned" not in mal.raw
    assert caplog.messages == []


@pytest.mark.parametrize(
    "greeting",
    [
        b"GET / HTTP/1.1\r\nHost: x\r\n\r\n",
        b"\x16\x03\x01\x02\x00\x01\r\r",
        b"SSH-2.0-OpenSSH_9.2\r\n",
    ],
)
async def test_another_protocol_is_dropped_at_its_first_bytes(board, greeting):
    class Scanner(TelnetCaller):
        def connection_made(self, transport):
            super().connection_made(transport)
            self.send(greeting)

    assert "Handle:" not in await (await board.dial(Scanner)).goodbye()
    await only_the_players_are_left(board)


async def test_random_bytes_in_the_lobby_cause_no_fault(board, game):
    noise = random.Random(1)
    for _ in range(10):
        guest = await board.call("")
        guest.send(noise.randbytes(1000).translate(None, b"qQ"))
    await game()


async def test_what_was_drawn_for_callers_goes_once_enough_have_left(board, monkeypatch):
    def drawn_for_mal():
        gc.collect()
        lines = (it for it in gc.get_objects() if type(it) is Line)
        return [line for line in lines if "Lobby   Malachi" in line.cells]

    monkeypatch.setattr(gate, "TURNOVER", 100)
    (await board.call("Malachi")).drop()
    await only_the_players_are_left(board)
    assert drawn_for_mal()
    for caller in [await board.dial() for _ in range(99)]:
        await caller.see("Handle:")
        caller.drop()
    await only_the_players_are_left(board)
    assert not drawn_for_mal()


async def test_callers_who_have_left_are_collected_without_waiting_for_the_collector(
    board, monkeypatch
):
    monkeypatch.setattr(gate, "TURNOVER", 10)
    gc.disable()
    try:
        first = await board.call("")
        gone = weakref.ref(line_of(board, first)._session)
        first.drop()
        for caller in [await board.dial() for _ in range(9)]:
            await caller.see("Handle:")
            caller.drop()
        await eventually(lambda: gone() is None)
    finally:
        gc.enable()
