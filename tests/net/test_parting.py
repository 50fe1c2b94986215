"""Last words reach a caller who is still sending, and a caller cannot draw the parting out."""

import asyncio
import socket
from contextlib import ExitStack, suppress

import pytest

from doorserver.errors import FAREWELL
from doorserver.net import gate, tcp
from tests.harness.bbs import HARBOUR
from tests.harness.calling import eventually
from tests.harness.player import PATIENCE

ANYWHERE = {"enabled": True, "port": 0}
HANDSHAKE = f"\0{HARBOUR.secret}\0Bosun\0ansi\0".encode()
BANNED = "127.0.0.2"


@pytest.fixture
async def dial(board, monkeypatch):
    """Gives a bare socket, which closes only when it is told to."""
    monkeypatch.setattr(tcp, "PARTING_SECONDS", 3 * PATIENCE)
    ways = dict.fromkeys(("petscii", "ssh"), ANYWHERE)
    board.configure(rlogin={**ANYWHERE, "boards": (HARBOUR,)}, limits={"exempt": ()}, **ways)
    await board.start()
    board.hall.players.limits.banned = [BANNED]
    with ExitStack() as stack:

        def dial(way, source="127.0.0.1"):
            address = "127.0.0.1", board.ports[way]
            line = stack.enter_context(socket.create_connection(address, PATIENCE, (source, 0)))
            line.setblocking(False)
            return line

        yield dial


async def last_words(line):
    said = b""
    async with asyncio.timeout(PATIENCE):
        while more := await asyncio.get_running_loop().sock_recv(line, 4096):
            said += more
    return said


async def takes_keys(line):
    """On loopback, the reset that one key draws fails a later one."""
    with suppress(ConnectionError):
        for _ in range(5):
            line.send(b"x")
            await asyncio.sleep(0.01)
        return True
    return False


async def ended(board, line):
    await board.until(lambda: board.app.gate.sessions)
    await board.app.gate.close(FAREWELL)
    return await last_words(line)


@pytest.mark.parametrize("way", ["telnet", "petscii", "rlogin"])
async def test_a_key_that_crosses_the_farewell_draws_no_reset(board, dial, way):
    line = dial(way)
    if way == "rlogin":
        line.send(HANDSHAKE)
    assert b"stopping" in (await ended(board, line)).lower()
    assert await takes_keys(line)
    line.close()
    await board.until(lambda: not board.hall.players.limits.connections)


@pytest.mark.parametrize("way", ["telnet", "petscii", "rlogin", "ssh"])
async def test_a_client_that_speaks_first_draws_no_reset_when_it_is_refused(board, dial, way):
    line = dial(way, BANNED)
    line.send(HANDSHAKE)
    assert b"banned" in (await last_words(line)).lower()
    assert await takes_keys(line)
    assert not board.hall.players.limits.connections and not board.app.gate.sessions


async def test_what_came_with_a_proxys_header_opens_no_call_on_a_refused_line(board, dial):
    board.configure(rlogin={"proxies": ("127.0.0.1",)}, limits={"callers": 1})
    await board.restart()
    await (await board.dial()).see("Handle:")
    line = dial("rlogin")
    line.send(b"PROXY UNKNOWN\r\n" + HANDSHAKE)
    assert b"full" in await last_words(line)
    assert board.hall.players.limits.connections == len(board.app.gate.sessions) == 1


async def test_a_caller_who_never_hangs_up_is_cut_off(board, dial, monkeypatch):
    monkeypatch.setattr(tcp, "PARTING_SECONDS", 0.05)
    await ended(board, dial("telnet"))
    await board.until(lambda: not board.hall.players.limits.connections)


async def test_a_caller_who_goes_on_sending_is_cut_off(board, dial):
    await ended(board, line := dial("telnet"))
    await asyncio.get_running_loop().sock_sendall(line, bytes(tcp.PARTING_BYTES + 1))
    await board.until(lambda: not board.hall.players.limits.connections)


async def test_only_a_few_refused_lines_are_kept_open(dial, monkeypatch):
    monkeypatch.setattr(gate, "TURNED_AWAY", 1)

    async def is_kept(line):
        assert b"banned" in await last_words(line)
        return await takes_keys(line)

    first = dial("telnet", BANNED)
    assert await is_kept(first)
    assert not await is_kept(dial("telnet", BANNED))
    first.close()
    await eventually(lambda: is_kept(dial("telnet", BANNED)))
