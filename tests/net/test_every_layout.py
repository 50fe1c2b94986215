"""One table for four callers, no two of whom see it alike."""

import asyncio
import re

from tests.harness.browser import chromium
from tests.harness.commodore import CommodoreCaller
from tests.harness.narrow import NarrowCaller
from tests.harness.phone import Phone
from tests.harness.typist import TinTin


async def test_lines_a_narrow_window_a_commodore_and_a_phone_finish_one_game(board):
    listener = {"enabled": True, "port": 0}
    board.configure(web=listener, petscii=listener, game={"rules": "yatzy"})
    mud = await board.call("Mud", kind=TinTin)
    narrow = await board.call("Nat", kind=NarrowCaller)
    commodore = await (await CommodoreCaller.dial(board)).log_in("Cee")
    await mud.say("new table\rseats\rseats\ropen it", "Waiting for 3 more")
    for caller in (narrow, commodore):
        await caller.see("of 4, waiting")
        await caller.ask("1\r", "Waiting")
    async with chromium() as visit:
        phone = await (await Phone.at(visit, board.ports["web"])).log_in("Pho")
        await phone.tap("Mud")
        await phone.sit_down()
        for caller in (narrow, commodore):
            await caller.see("How to play")
            await caller.ask("?\r", "Help")
            await caller.ask("q", "Round 1")
        await mud.say("say fair winds", "Mud says")
        await asyncio.gather(*(it.see("fair winds") for it in (narrow, commodore, phone)))
        heard, *seen = await asyncio.gather(
            mud.play_by_words(mud.text + "\n"),
            *(it.play_out() for it in (narrow, commodore, phone)),
        )
    if "Enter goes on" not in heard:
        heard += await mud.hear("Enter goes on")
    totals = [int(it) for it in re.findall(r"^[1-4]: \w+, (\d+)", heard, re.MULTILINE)]
    assert len(totals) == 4
    assert [it[:4] for it in seen] == [totals] * 3
    assert commodore.screen.unharmed
