"""Telnet's negotiation, and what it takes from telnetlib3."""

import socket

import pytest

from doorserver.net import telnet
from tests.harness.calling import eventually
from tests.harness.lines import line_of
from tests.harness.telnet import DO, DONT, IAC, NAWS, SB, SE, TTYPE, WILL, WONT, TelnetCaller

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


@pytest.mark.parametrize("verb", [WILL, WONT, DO, DONT])
async def test_no_option_reaches_a_part_of_telnetlib3_that_is_not_set_up(board, ann, verb):
    writer = line_of(board, ann)._negotiator
    for option in range(255):
        for byte in IAC + verb + bytes([option]) + IAC + SB + bytes([option, 0]) + IAC + SE + b"x":
            writer.feed_byte(bytes([byte]))  # raises here, where the connection would only log
    await ann.ask("bob\r", "bob")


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
    await ann.miss("Top 5")


async def test_keepalive_is_on(board, ann):
    line = line_of(board, ann)._transport.get_extra_info("socket")
    assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


@pytest.mark.parametrize("option", [ECHO, SGA, BINARY])
async def test_our_option_turned_off_and_on_is_acknowledged_once_each_time(ann, option):
    before = len(ann.commands)
    ann.send((IAC + DONT + option) * 2 + (IAC + DO + option) * 2)
    await ann.ask("bob", "Handle: bob")
    await ann.ask("by", "Handle: bobby")
    assert ann.commands[before:] == [IAC + WONT + option, IAC + WILL + option]


@pytest.mark.parametrize("option", [NAWS, TTYPE, BINARY])
async def test_the_callers_option_turned_off_and_on_is_acknowledged_once_each_time(ann, option):
    before = len(ann.commands)
    ann.send((IAC + WONT + option) * 2 + (IAC + WILL + option) * 2)
    await ann.ask("bob", "Handle: bob")
    await ann.ask("by", "Handle: bobby")
    answers = [it for it in ann.commands[before:] if it[1:2] != SB]
    assert answers == [IAC + DONT + option, IAC + DO + option]


async def test_a_refusal_of_our_offers_is_not_answered(board):
    class Refuser(TelnetCaller):
        def answer(self, command):
            return IAC + (WONT if command[1:2] in (DO, DONT) else DONT) + command[2:3]

    caller = await board.dial(Refuser)
    await caller.see("Handle:")
    await caller.ask("bob", "Handle: bob")
    assert [it[1:2] for it in caller.commands] == [WILL] * 3 + [DO] * 3


async def test_a_client_that_answers_every_answer_is_not_kept_in_a_loop(ann, monkeypatch):
    monkeypatch.setattr(telnet, "TURNINGS_OFF", 3)
    ann.answer = lambda command: IAC + (DO if command[1:2] == WILL else DONT) + ECHO
    ann.send(IAC + DONT + ECHO + IAC + DO + ECHO)
    for count in range(1, 9):
        await ann.ask("x", "Handle: " + "x" * count)
    assert ann.commands.count(IAC + WONT + ECHO) == 3


async def test_telnetlib3_still_keeps_an_open_subnegotiation_in_sb_buffer(board, ann):
    writer = line_of(board, ann)._negotiator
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
