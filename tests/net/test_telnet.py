"""Telnet's negotiation, and what it takes from telnetlib3."""

import socket

import pytest

from doorserver.net import telnet
from tests.harness.calling import eventually
from tests.harness.lines import line_of
from tests.harness.telnet import DO, DONT, IAC, NAWS, SB, SE, TTYPE, WILL, WONT

BINARY, ECHO, SGA, LINEMODE, NEW_ENVIRON, MCCP2, MCCP3 = (
    bytes([code]) for code in (0, 1, 3, 34, 39, 86, 87)
)


@pytest.fixture
async def ann(board):
    caller = await board.dial()
    await caller.see("Handle:")
    return caller


async def test_one_burst_of_offers_is_all_that_is_ever_asked(ann):
    await ann.log_in("Ann")
    offers = [WILL + ECHO, WILL + SGA, WILL + BINARY, DO + BINARY, DO + TTYPE, DO + NAWS]
    assert [it[1:] for it in ann.commands] == [*offers, SB + TTYPE + b"\x01" + IAC + SE]


@pytest.mark.parametrize("option", [LINEMODE, NEW_ENVIRON, MCCP2, MCCP3, b"\x06", b"\x12"])
async def test_other_options_are_refused(ann, option):
    ann.send(IAC + WILL + option + IAC + DO + option)
    await ann.ask("bob", "Handle: bob")
    assert ann.commands[-2:] == [IAC + DONT + option, IAC + WONT + option]


async def test_commands_split_anywhere_among_keys_leave_only_the_keys(board, ann):
    data = b"b" + IAC + b"\xf1" + b"o" + ann.naws(255, 50) + IAC + WILL + MCCP3 + b"b"
    line = line_of(board, ann)
    for byte in data:
        line.data_received(bytes([byte]))
    await ann.ask("\r", " bob is new here")


async def test_a_paste_before_half_a_resize_is_not_counted_against_it(board, ann):
    size = ann.naws(60, 20)
    line_of(board, ann).data_received(b"x" * 2000 + size[:4])
    ann.send(size[4:])
    await ann.see("it is 60x20")


async def test_keepalive_is_on(board, ann):
    line = line_of(board, ann)._line.get_extra_info("socket")
    assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


async def test_telnetlib3_still_keeps_an_open_subnegotiation_in_sb_buffer(board, ann):
    writer = line_of(board, ann).writer
    ann.send(IAC + SB + TTYPE + b"\0abc")
    await eventually(lambda: b"".join(writer._sb_buffer) == TTYPE + b"\0abc")
    assert writer.cmd_received == telnet.SB


async def test_broken_commands_write_nothing_to_the_log(server):
    mal = await server.dial()
    await mal.see("Handle:")
    before = server.log
    mal.send((IAC + SB + IAC + SE + IAC + SB + NAWS + IAC + b"\xf1" + IAC + b"\xfc\x12") * 100)
    await mal.ask("bob", "Handle: bob")
    assert server.log == before
