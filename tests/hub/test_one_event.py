"""One event, played by every kind of caller."""

import asyncio
import json
import re
import signal

from playwright.async_api import expect

from tests.harness.bbs import door
from tests.harness.browser import chromium
from tests.harness.commodore import CommodoreCaller
from tests.harness.gatherings import at_their_cards, join, open_event
from tests.harness.hub import invite
from tests.harness.phone import Phone
from tests.harness.process import free_port
from tests.harness.ssh import call_by_ssh
from tests.harness.typist import RawCaller

WAYS = ("petscii", "ssh", "web", "hub")


async def by_words(caller):
    """One round."""
    await caller.say("again", r"Your turn\.\n")
    rolled = await caller.say("roll", r"(?s)Roll 1 of 3.*> ")
    box = re.search(r"Pays most: (.+?) \d+[,.]|Open: (.+?)(?:,|\.\n)", rolled)
    scored = r"Waiting for|Round \d+ of|Game over"
    if "Score 0 in" in await caller.say(f"score {box[1] or box[2]}", f"{scored}|Score 0 in"):
        await caller.say("yes", scored)


async def test_six_kinds_of_caller_finish_one_event_through_a_kill(server, new_board):
    server.config.write_text(
        "".join(f"[{it}]\nenabled = true\nport = {free_port()}\n" for it in WAYS)
    )
    server.ways = 1 + len(WAYS)

    async def call_in():
        return (
            await server.call("Tel"),
            await call_by_ssh(server).log_in("Ssh"),
            await (await CommodoreCaller.dial(server)).log_in("Pet"),
            await server.call("Lin", kind=RawCaller),
        )

    async def play(rounds):
        for _ in range(rounds):
            await asyncio.gather(
                *(it.play_turn() for it in (*screens, member)), phone.play_turn(), by_words(lines)
            )

    *screens, lines = await call_in()
    member = door(await new_board().join(await invite(server, "HBR")), "Mem")
    code = await open_event(screens[0])
    await member.see("Lobby", "Tel's event")
    await member.ask("1\r", f"Code: {code}")
    await join(code, *screens[1:])
    await lines.say(f"join {code}", "Waiting")
    async with chromium() as visit:
        phone = await (await Phone.at(visit, server.ports["web"])).log_in("Pho")
        await phone.tap("Event", "New event")
        await phone.tap("Back", "Lobby")
        await phone.touch(phone.view.get_by_role("button", name="Join table 1"))
        await screens[0].see("6 of 100")
        screens[0].press("start\r")
        await at_their_cards(*screens, member)
        await play(4)
        await screens[0].play_turn()
        total = screens[0].card("Total")
        assert not await phone.faults()

        await server.stop(signal.SIGKILL)
        await member.see("The link to the hub is down")
        *screens, lines = await call_in()
        await screens[0].see("Round 5 of", "Waiting for the others")
        assert screens[0].card("Total") == total
        await member.see("Round 5 of", "Your turn")
        await expect(phone.notice).to_be_hidden()
        await asyncio.gather(
            *(it.play_turn() for it in (*screens[1:], member)), phone.play_turn(), by_words(lines)
        )
        await play(8)

        for caller in (*screens, member):
            await caller.see("Game over.", "1st")
        await phone.see("Game over.", "1st")
        assert not await phone.faults()
    exported = (await server.run("export")).stdout
    cards = [json.loads(it) for it in exported.splitlines()]
    names = sorted(it["players"][0]["name"] for it in cards)
    assert names == ["Lin", "Mem [HBR]", "Pet", "Pho", "Ssh", "Tel"]
    assert all(len(it["turns"]) == 13 for it in cards) and "timed_out" not in exported
    await member.see(f"with {max(it['players'][0]['total'] for it in cards)}.")
    assert "6 verified" in (await server.run("verify", stdin=exported)).stdout
