"""Whole games in real tmux, whose status line takes a row of the window."""

import subprocess

import pytest

from tests.harness.clients import Client
from tests.harness.narrow import NarrowPlayer
from tests.harness.process import program


class Tmux(NarrowPlayer, Client):
    """Telnet, in a tmux server of its own."""

    def __init__(self, socket, port, **terminal):
        telnet = [program("inetutils-telnet"), "127.0.0.1", str(port)]
        # The emulator cannot scroll by several rows at once, which is how tmux would clear it.
        (config := socket.with_suffix(".conf")).write_text("set -g terminal-overrides '*:indn@'\n")
        super().__init__([*tmux(socket), "-f", config, "-u", "new-session", *telnet], **terminal)

    @property
    def rows(self):
        return super().rows[:-1]


def tmux(socket):
    return [program("tmux"), "-S", str(socket)]


@pytest.fixture
def socket(tmp_path):
    yield (path := tmp_path / "tmux")
    subprocess.run([*tmux(path), "kill-server"], capture_output=True, check=False)


@pytest.mark.parametrize(("columns", "rows"), [(40, 24), (64, 23)])
async def test_a_game_against_a_bot_is_finished_in_tmux(board, socket, columns, rows):
    await board.start()
    zoe = Tmux(socket, board.ports["telnet"], columns=columns, rows=rows + 1)
    board.callers.append(zoe)
    await zoe.log_in("Zoë")
    await zoe.ask("B\r", "Bot 1")
    await zoe.ask("\r", "Round 1 of 13")
    await zoe.ask("?\r", "Help")
    await zoe.ask("Q", "Zoë", "│", "Sm. straight")
    winner, loser = await zoe.play_out()
    assert winner >= loser > 0
    await zoe.see(f" {winner}.", "# seed ")
    await zoe.ask("Q\r", "Lobby")
