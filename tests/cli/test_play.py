"""`doorserver play`, in a terminal."""

import termios

import pytest

from tests.harness.ansi import modes_left_on
from tests.harness.bbs import Node, end_started_server, sit_alone
from tests.harness.process import doorserver


def play(board, *flags):
    board.callers.append(Node(charset="utf-8"))
    return board.callers[-1].start("play", *flags, "--data", board.data, env={"TERM": "xterm"})


async def test_local_play_starts_a_server_and_ctrl_c_leaves_the_terminal_tidy(board):
    try:
        sysop = await sit_alone(play(board, "--name", "Zoë"))
        await sysop.play_turn()
        await sysop.see("Zoë", "─", "Round 2 of")
        sysop.press("\x03")
        assert await sysop.exit_status() == 0
        await sysop.until(lambda: not modes_left_on(sysop.raw), "the terminal's modes undone")
        assert termios.tcgetattr(sysop.theirs)[3] & termios.ECHO
    finally:
        await end_started_server(board)


async def test_with_no_name_the_sysop_logs_in_and_the_window_is_followed(board):
    ann = await board.call("Ann")
    sysop = await play(board).log_in("Skipper")
    await ann.see("Skipper")
    termios.tcsetwinsize(sysop.ours, (20, 70))
    await sysop.see("2 are on: ")


@pytest.mark.parametrize("name", [" ", "x" * 200])
async def test_an_impossible_name_gets_one_line(name):
    done = await doorserver("play", "--name", name)
    assert (done.returncode, done.stderr) == (2, "doorserver: --name has 1 to 128 characters\n")
