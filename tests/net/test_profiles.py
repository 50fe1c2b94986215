"""Terminals that cannot be run here, as scripts, on a screen that wraps at once in column 80."""

import pytest

from doorserver.term import probe
from tests.harness.ansi import modes_left_on, unsafe
from tests.harness.profiles import Bridge, NetRunner, SyncTerm, WifiModem, WindowsTelnet


@pytest.mark.parametrize("kind", [SyncTerm, NetRunner, WindowsTelnet, WifiModem])
async def test_a_bbs_terminal_finishes_a_game_and_never_scrolls(board, kind):
    ann = await board.solo(kind=kind)
    assert "┼─" in ann.text
    ann.click("ROLL #1")
    await ann.see("Roll 1 of 3")
    (total,) = await ann.play_out()
    await ann.see(f"The total is {total}")
    await ann.go_on("Same Names")
    await ann.ask("Q\r", "Lobby")
    assert ann.screen.scrolls == 0

    ann.press("Q\rQ")
    assert (await ann.goodbye()).strip().startswith("Thanks for calling")
    assert ann.raw.startswith(probe.SIZE_PROBE + probe.HINT + probe.CHARSET_PROBE)
    assert (unsafe(ann.raw), modes_left_on(ann.raw)) == ([], set())
    assert b"?1049" not in ann.raw


async def test_a_type_sent_unasked_is_enough_to_choose_cp437(board):
    ann = await board.solo(kind=Bridge)
    assert "┼─" in ann.text
    assert len(await ann.roll_dice()) == 5
