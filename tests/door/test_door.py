"""The door, started as each BBS starts it, with the server already running."""

import asyncio
import fcntl
import json
import os
import re
import shutil
import signal
import socket
import struct
import termios
from pathlib import Path

import pytest

from doorserver.link import client as link_client
from doorserver.link import iac
from doorserver.net import link
from tests.harness.ansi import modes_left_on
from tests.harness.bbs import (
    HARBOUR,
    SAMPLES,
    Node,
    RloginCaller,
    door,
    door32,
    needs_proc,
    sit_alone,
)
from tests.harness.calling import eventually
from tests.harness.player import ENTER
from tests.harness.process import doorserver


@pytest.fixture
async def board(board):
    board.configure(rlogin={"enabled": True, "port": 0, "boards": (HARBOUR,)})
    await board.start()
    return board


def node(board, channel="cooked", charset="cp437"):
    board.callers.append(Node(channel, charset))
    return board.callers[-1]


@pytest.mark.parametrize(
    ("sample", "channel", "alias"),
    [
        ("synchronet-door32/DOOR32.SYS", "socket", "Salty Dog"),
        ("generic-bbsdev/BBSDEV.DRP", "socket", "Salty Dog"),
        ("enigma-door32/door32.sys", "cooked", "Dice Baron"),
        ("enigma-bbsdev/BBSDEV.DRP", "cooked", "Zoë Tiller"),
        ("mystic-door32/door32.sys", "cooked", "full house"),
        ("wwiv-door32/door32.sys", "raw", "SNAKE EYES"),
        ("wwiv-chain/chain.txt", "cooked", "SNAKE EYES"),
        ("synchronet-doorsys52/DOOR.SYS", "cooked", "Captain Boxcars"),
    ],
)
async def test_a_caller_plays_under_the_boards_alias_with_no_login(
    board, tmp_path, caplog, sample, channel, alias
):
    caplog.set_level("DEBUG")
    caller, path = node(board, channel), tmp_path / sample.partition("/")[2]
    text = (SAMPLES / sample).read_bytes().replace(b"2026-", b"2099-").replace(b"UTF-8", b"IBM437")
    if channel == "socket":
        text = re.sub(rb"(?m)^(37|5)(?=\r?$)", b"%d" % caller.theirs, text, count=1)
    path.write_bytes(text)
    await sit_alone(caller.start("door", path, "--data", board.data, env={"SBBSNNUM": "4"}))
    await caller.play_turn()
    await caller.see("Round 2 of")
    assert [it.player.name for it in board.hall.online.values()] == [alias]
    assert b"Handle:" not in caller.raw
    assert b"\xc4" in caller.raw and "─".encode() not in caller.raw and b"\xff" not in caller.raw
    assert "NOT-A-REAL-PW" not in caplog.text


@pytest.mark.parametrize("channel", ["cooked", "raw", "socket"])
async def test_quitting_leaves_the_line_as_it_was_found(board, channel):
    caller = node(board, channel)
    found = channel != "socket" and termios.tcgetattr(caller.theirs)
    path = door32(board.data.parent, "Salty", 2, caller.theirs if channel == "socket" else 0)
    await caller.start("door", path, "--data", board.data).see("Lobby")
    assert os.get_blocking(caller.theirs)
    await caller.ask("Q\r", "Back to your board?")
    caller.press("Y")
    assert await caller.back_to_the_board("Thanks for playing") == 0
    assert caller.raw.count(b"Thanks for playing") == 1
    assert not modes_left_on(caller.raw)
    assert not found or termios.tcgetattr(caller.theirs) == found
    os.write(caller.theirs, b"Main menu")
    await caller.see("Main menu")


async def test_a_pty_echoes_nothing_of_its_own(board):
    caller = door(board, kind=2, handle=0)
    await caller.see("Lobby")
    await caller.ask("ahoy there" + ENTER, "<Salty> ahoy there")
    assert caller.text.count("ahoy there") == 1
    assert b"\r\r" not in caller.raw


@pytest.mark.parametrize(("kind", "flags"), [(0, ()), (2, ("--stdio",))])
async def test_a_real_socket_is_ignored_if_the_drop_file_or_a_flag_says_so(board, kind, flags):
    caller, decoy = node(board, "raw"), node(board, "socket")
    path = door32(board.data.parent, "Salty", kind, decoy.theirs)
    caller.start("door", path, *flags, "--data", board.data, inherited=[decoy.theirs])
    await caller.see("Lobby")
    assert not decoy.raw


def reset(caller):
    with socket.socket(fileno=os.dup(caller.ours)) as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    caller.close_line()


HANG_UPS = {
    "the socket ends": ("socket", Node.close_line),
    "the socket is reset": ("socket", reset),
    "the pty closes": ("cooked", Node.close_line),
    "the raw pty closes": ("raw", Node.close_line),
    "SIGHUP": ("cooked", lambda caller: caller.process.send_signal(signal.SIGHUP)),
    "SIGTERM": ("cooked", lambda caller: caller.process.terminate()),
}


@pytest.mark.parametrize("how", HANG_UPS)
async def test_after_a_hang_up_the_door_exits_and_the_game_waits(board, how):
    channel, hang_up = HANG_UPS[how]
    caller = await sit_alone(door(board, "Salty", channel))
    await caller.roll_dice()
    dice = await caller.roll_dice()
    hang_up(caller)
    assert await caller.exit_status() == 0
    if not caller.closed:
        await caller.until(lambda: not modes_left_on(caller.raw), "the terminal's modes undone")
        assert termios.tcgetattr(caller.theirs)[3] & termios.ECHO
    await board.until(lambda: not board.hall.online and not board.hall.players.limits.connections)
    caller = door(board, "Salty", "raw")
    await caller.see("Roll 2 of 3")
    assert caller.dice == dice


async def test_a_controlling_pty_that_closes_gives_a_signal_and_an_end_at_once(board):
    path = door32(board.data.parent, "Salty")
    caller = node(board).start(
        "door", path, "--data", board.data, before=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    )
    await sit_alone(caller)
    caller.close_line()
    assert await caller.exit_status() == 0


async def test_a_hang_up_is_heard_although_the_bbs_blocks_and_ignores_signals(board):
    def deafen():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())

    path = door32(board.data.parent, "Salty")
    caller = node(board).start("door", path, "--data", board.data, before=deafen)
    await caller.see("Lobby")
    caller.process.send_signal(signal.SIGHUP)
    assert await caller.exit_status() == 0


@needs_proc
async def test_a_door_on_a_socket_sleeps_while_nothing_happens(board):
    caller = door(board, "Salty", "socket")
    await caller.see("Lobby")
    stat = Path(f"/proc/{caller.process.pid}/stat")
    await eventually(lambda: all(stat.read_text().split()[2] == "S" for _ in range(100)))


async def test_four_ways_in_play_one_game(board):
    ann = await board.call("Ann")
    others = [
        door(board, "Pty"),
        door(board, "Sock", "socket"),
        await RloginCaller.dial(board, HARBOUR.secret, "[HBR]Bosun", "ansi/9600"),
    ]
    await ann.ask("N\r", "New table")
    await ann.ask("SS" + ENTER, "Waiting")
    for caller in others:
        await caller.see("Lobby", "waiting")
        caller.press("1\r")
    for caller in (ann, *others):
        await caller.see("Round 1 of")
        await caller.ask("?\r", "Help")
        await caller.ask("Q", "Round 1 of")
    totals = await asyncio.gather(*(caller.play_out() for caller in (ann, *others)))
    assert len(totals[0]) == 4 and totals == [totals[0]] * 4
    game = json.loads((await doorserver("export", "--data", board.data)).stdout)
    assert {it["name"] for it in game["players"]} == {"Ann", "Pty", "Sock", "Bosun [HBR]"}
    assert [it["total"] for it in game["players"]] == totals[0]


async def test_time_left_is_shown_warned_of_and_enforced(board):
    caller = await sit_alone(door(board, minutes=5))
    dice = await caller.roll_dice()
    await caller.see("5 min left")
    board.clock.advance(200)
    await caller.see("nearly up")
    board.clock.advance(101)
    assert await caller.back_to_the_board("time on the board is up") == 0
    caller = door(board)
    await caller.see("Roll 1 of 3")
    assert caller.dice == dice


async def test_no_minutes_left_is_not_unlimited_and_the_door_does_not_wait_for_ever(board):
    caller = node(board).start("door", SAMPLES / "synchronet-door32stdio", "--data", board.data)
    await caller.see("time on the board is up")
    assert await caller.exit_status() == 0
    assert b"\x1b" not in caller.raw


async def test_games_per_day_holds_between_the_door_and_local_play(board):
    board.configure(game={"games_per_day": 1})
    await board.restart()
    caller = await sit_alone(door(board))
    await caller.resign("Game over")
    local = node(board, charset="utf-8").start("play", "--name", "salty", "--data", board.data)
    await local.see("Lobby")
    await local.ask("S\r", "had today's 1 game")
    assert await caller.back_to_the_board("called in again elsewhere") == 0


async def test_a_full_board_sends_the_caller_back_with_the_reason(board):
    board.configure(limits={"callers": 1})
    await board.restart()
    await board.call("Ann")
    assert await door(board).back_to_the_board("The board is full") == 0


async def test_telnet_commands_that_the_bbs_lets_by_are_not_keys(board):
    caller = door(board, "Salty", "socket")
    await caller.see("Lobby")
    caller.send(b"a\xff\xfbXb\xff\xfa\x1f\0P\0\xff\xffQ\xff\xf0c\xff\xf1\xff\xffd\r\0")
    await caller.see("<Salty> abcd")


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        (b"a\xff\xfd\x01b\xff\xfa\x18\0ANSI\xff\xff\xff\xf0c", b"abc"),
        (b"\xffQ", b"Q"),
        (b"\xff\xfa" + b"x" * 256 + b"keys", b"keys"),
    ],
)
def test_telnet_commands_are_dropped_however_they_are_split(sent, keys):
    piecemeal = iac.Filter()
    assert b"".join(piecemeal.feed(bytes([byte])) for byte in sent) == keys
    assert iac.Filter().feed(sent) == keys


async def test_flags_override_the_channel_and_the_charset(board):
    caller = node(board, "socket", "utf-8")
    path = door32(board.data.parent, "Salty")
    caller.start("door", path, "--socket", caller.theirs, "--charset=utf-8", "--data", board.data)
    await caller.see("Lobby", "─ Top 5, yachtzee ─")


@pytest.mark.parametrize("given", ["node", "node/", "node/DOOR32.SYS"])
async def test_check_finds_the_file_and_prints_what_it_says(tmp_path, given):
    shutil.copytree(SAMPLES / "mystic-door32", tmp_path / "node")
    done = await doorserver("door", "--check", f"{tmp_path}/{given}")
    assert json.loads(done.stdout) == {
        "handle": "full house",
        "node": 5,
        "minutes_left": 87,
        "ansi": True,
        "rows": None,
        "socket": None,
        "user": "9",
    }


async def test_a_missing_drop_file_is_told_once_to_the_caller_and_to_the_log(board, tmp_path):
    caller = node(board).start("door", tmp_path / "nowhere", "--data", board.data)
    assert await caller.back_to_the_board() == 1
    assert caller.raw.count(b"looked for BBSDEV.DRP") == 1
    assert "nowhere" in (board.data / "door.log").read_text()


async def test_a_socket_that_was_not_inherited_is_logged(board):
    assert await door(board, "Salty", "socket", handle=987).exit_status() == 1
    assert "descriptor 987 is not an open socket" in (board.data / "door.log").read_text()


async def test_a_server_of_another_version_says_so(board, monkeypatch):
    monkeypatch.setattr(link, "__version__", "0.9")
    caller = door(board, "Salty", "socket")
    assert await caller.back_to_the_board() == 1
    assert f"version {link_client.__version__}".encode() in caller.raw
    assert b"server is version 0.9" in caller.raw
    assert not board.hall.online


async def test_a_banner_leaves_the_time_left_in_view(board):
    ann, caller = await board.call("Ann"), door(board, "Salty", "socket")
    await caller.see("Lobby")
    ann.press("C\rSalty\r\r")
    await caller.see("Ann challenges you", "60 min left", row=0)


async def test_a_bad_drop_file_is_explained_on_the_socket_that_a_flag_names(board, tmp_path):
    board.callers.append(caller := Node("socket"))
    caller.start("door", tmp_path / "nowhere", "--socket", caller.theirs, "--data", board.data)
    assert await caller.back_to_the_board() == 1
    assert b"looked for BBSDEV.DRP" in caller.raw
