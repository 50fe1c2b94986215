"""A door that is set up wrongly says why in door.log, and no port keeps its callers out."""

import os
import socket
import subprocess
from pathlib import Path

import pytest

from doorserver.cli.config import sample
from tests.harness.bbs import SAMPLES, Node, door, door32
from tests.harness.process import COMMAND

SNIPPETS = Path(__file__).parents[2] / "config"


def started(*arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **more):
    """The exit status of a door whose input, if it has any, has ended."""
    command = [*COMMAND, "door", *map(str, arguments)]
    return subprocess.run(command, stdin=stdin, stdout=stdout, timeout=60, **more).returncode


def last_line(data):
    return (data / "door.log").read_text().splitlines()[-1]


async def test_the_sample_opens_no_port_for_a_doors_server(unserved):
    unserved.config.write_text(sample())
    await door(unserved).see("Lobby")
    assert list(await unserved.listeners()) == []


async def test_a_port_that_is_taken_is_logged_and_doors_play(unserved):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        unserved.config.write_text(f"[telnet]\nenabled = true\nport = {port}")
        await door(unserved).see("Lobby")
        assert f"{port}: the port is in use" in (unserved.data / "door.log").read_text()
        assert (await unserved.run("admin", "reload")).returncode == 0
    assert (await unserved.run("admin", "reload")).returncode == 0
    assert list(await unserved.listeners()) == ["telnet"]


async def test_two_ways_in_on_one_port_keep_no_door_caller_out(unserved):
    with socket.create_server(("127.0.0.1", 0)) as free:
        way = f"enabled = true\nport = {free.getsockname()[1]}\n"
    unserved.config.write_text(f"[telnet]\n{way}[rlogin]\n{way}")
    await door(unserved).see("Lobby")
    assert list(await unserved.listeners()) == ["telnet"]


@pytest.mark.parametrize(
    "stdio",
    [
        {"stdin": subprocess.DEVNULL},
        {"stdout": subprocess.DEVNULL},
        {"preexec_fn": lambda: os.close(0)},
        {"preexec_fn": lambda: os.close(1)},
    ],
)
def test_a_door_with_no_line_says_which_setting_to_change(data, stdio):
    assert started(SAMPLES / "synchronet-3.22/DOOR.SYS", "--data", data, **stdio) == 1
    assert "I/O method Standard" in last_line(data) and "DOOR32.SYS" in last_line(data)
    assert "NOT-THE-PASSWORD" not in (data / "door.log").read_text()


async def test_input_that_has_ended_before_the_game_is_logged(unserved, tmp_path):
    assert started(door32(tmp_path, "Salty"), *unserved.places) == 0
    assert "the line closed before the game began" in last_line(unserved.data)


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--sdtio"], "unrecognized arguments: --sdtio"),
        (["--socket", "%H"], "invalid int value: '%H'"),
        (["--config", "/no/such.toml"], "no such config file"),
    ],
)
def test_a_wrong_command_line_is_logged(data, tmp_path, flags, reason):
    started(door32(tmp_path, "Salty"), *flags, "--data", data)
    assert reason in last_line(data)


@pytest.mark.parametrize(
    ("flag", "reason"), [("--config", "line 1"), ("--data", "not a directory")]
)
async def test_with_no_data_directory_to_be_had_the_users_own_gets_the_log(tmp_path, flag, reason):
    (tmp_path / "broken").write_text("[board\ndata = 'elsewhere'")
    caller = Node().start("door", door32(tmp_path, "Salty"), flag, tmp_path / "broken")
    assert await caller.back_to_the_board()
    caller.drop()
    assert reason in (Path(os.environ["XDG_DATA_HOME"]) / "doorserver/door.log").read_text()


async def test_a_full_board_and_a_drop_file_with_no_time_are_logged(board):
    board.configure(limits={"callers": 1})
    await board.start()
    await door(board, minutes=0).back_to_the_board()
    assert "no time" in last_line(board.data)
    await board.call("Ann")
    await door(board).back_to_the_board()
    assert "The board is full" in last_line(board.data)


@pytest.mark.parametrize(
    ("snippet", "needed"),
    [
        ("synchronet/install-xtrn.ini", "\nstartup_dir = /opt/doorserver\n"),
        ("synchronet/install-xtrn.ini", " | EX_BIN\n"),
        ("talisman/yachtzee.sh", " door --stdio "),
        ("mystic.txt", " door --stdio "),
        ("enigma-rlogin.hjson", 'bbsTag: "[HBR]"'),
    ],
)
def test_each_snippet_has_what_its_board_needs(snippet, needed):
    assert needed in (SNIPPETS / snippet).read_text("utf-8")


def test_flags_before_the_word_door_are_logged(data):
    subprocess.run([*COMMAND, "--data", data, "door", "door32.sys"], capture_output=True)
    assert "wrong command line" in last_line(data)
