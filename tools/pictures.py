"""`python -m tools.pictures [DIRECTORY]` plays on a real server and saves the README's pictures."""

import asyncio
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image

from tests.harness.board import Board
from tests.harness.player import ENTER
from tools.png import picture

DOCS = Path(__file__).parent.parent / "docs"
_ROUNDS_PLAYED = 6
_REGULARS = ("Tiller", "Mizzen", "Rudder", "Capstan", "Halyard")
_TALK = (("Rudder", "evening, all"), ("Tiller", "today's dice are cruel"))


async def take_pictures(board, directory):
    board.configure(board={"motd": "|14Game night is |12Friday|14 at eight."})
    await _live_in(board)
    mover, other = await board.match("Salty Dog", "Bosun")
    for player in (mover, other) * _ROUNDS_PLAYED:
        await player.play_turn()
    other.press("fair winds!", ENTER)
    await mover.see("fair winds!")
    dice = await mover.roll_dice()
    commonest = max(sorted(dice, reverse=True), key=dice.count)
    mover.press(*[str(slot) for slot, face in enumerate(dice, 1) if face == commonest][:3])
    await mover.roll_dice()
    _save(mover, directory / "table.png")

    regular, visitor = await board.call("Mizzen"), await board.dial()
    await visitor.see("Handle:", "Online: 3")
    _save(visitor, directory / "title.png")

    mover.drop()
    other.drop()
    for handle, remark in _TALK:
        await (await board.call(handle)).ask(f"{remark}{ENTER}", f"<{handle}> {remark}")
    await regular.ask(f"anyone for a game before supper?{ENTER}P{ENTER}", "Waiting")
    await visitor.log_in("Skipper")
    await visitor.see("Mizzen waits", "won yesterday's game", "Regatta")
    _save(visitor, directory / "lobby.png")


async def _live_in(board):
    """The regulars play the last daily game of a month, and solo on the next day."""
    board.clock.set(datetime(2031, 4, 30, 19, tzinfo=UTC))
    for handle in _REGULARS:
        caller = await board.call(handle)
        await caller.ask("D" + ENTER, "Round 1 of")
        await caller.play_out()
    await board.restart(downtime=24 * 3600)
    for handle in _REGULARS:
        await (await board.solo(handle)).play_out()
    board.hang_up_all()


def _save(caller, path):
    picture(caller.screen).quantize(256, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


async def main(directory):
    with tempfile.TemporaryDirectory() as data:
        board = Board(Path(data))
        try:
            await take_pictures(board, directory)
        finally:
            await board.stop()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else DOCS))
