"""Real client programs play whole games."""

import asyncio
import re

import pytest

from tests.harness.clients import BusyboxTelnet, InetutilsTelnet, Netcat, Plink
from tests.harness.player import PASSWORD


@pytest.mark.parametrize("kind", [InetutilsTelnet, BusyboxTelnet, Plink])
async def test_a_real_client_finishes_a_game_in_utf8(board, kind):
    zoe = await board.solo("Zoë", kind=kind)
    await zoe.see("Zoë", "┼─")
    zoe.click("ROLL #1")
    await zoe.see("Roll 1 of 3")
    (total,) = await zoe.play_out()
    await zoe.see(f"The total is {total}")
    assert PASSWORD.encode() not in zoe.raw
    await zoe.ask("Q", "Lobby")
    await zoe.ask("QQ", "Thanks for calling")


@pytest.mark.parametrize("kind", [InetutilsTelnet, Plink])  # busybox gives its size only once
async def test_a_real_window_shrinks_and_grows(board, kind):
    ann = await board.call("Ann", kind=kind)
    ann.resize(60, 20)
    await ann.see("it is 60x20")
    ann.resize(80, 24)
    await ann.see("Lobby", "Q quit")


async def test_netcat_finishes_a_game_in_line_mode_and_plain_text(board):
    nat = await board.dial(Netcat)
    await nat.see("Handle:")
    start = len(nat.raw)
    assert "Nat is new here" in await nat.say("Nat", "New password: ")
    await nat.say(PASSWORD, "Again: ")
    await nat.say(PASSWORD, "Q quit")
    await nat.say("s", "How to play")
    for _ in range(13):
        await nat.say(" ", "Roll 1 of 3.*\n")
        await nat.say("13", "Holding dice 1 3")
        await nat.say("r", "Roll 2 of 3.*\n")
        card = await nat.say("\x0c", "Q leave")
        box = re.search(r"^ ([A-M]) .*\(\d+\)", card, re.MULTILINE)[1]
        ending = await nat.say(box.lower(), r"Your turn\.\s*\n|Game over.*\n")
    assert "Game over. The total is" in ending
    await nat.say("q", "Q quit")
    await nat.say("q", "Hang up")
    await nat.say("y", "Thanks for calling")
    assert re.fullmatch(rb"[ -~\r\n\a]*", nat.raw[start:])


async def test_two_real_telnets_play_a_game_and_the_winner_is_listed_after_a_restart(server):
    ann, bob = [await server.call(name, kind=InetutilsTelnet) for name in ("Ann", "Bob")]
    await ann.ask("P", "Waiting")
    await bob.ask("P", "Round 1 of")
    for caller in (ann, bob):
        await caller.see("How to play")
        await caller.ask("0", "Ones", "Sixes")
    totals, seen_by_bob = await asyncio.gather(ann.play_out(), bob.play_out())
    assert totals == seen_by_bob
    names = re.findall("Ann|Bob", ann.rows[1])
    winners = "|".join(name for name, it in zip(names, totals, strict=True) if it == max(totals))

    assert await server.stop() == 0
    await ann.see("The server is stopping")
    visitor = await server.dial(InetutilsTelnet)
    await visitor.see("Top 5", "Handle:")
    assert re.search(rf" 1 ({winners}) +{max(totals)}\b", visitor.text)
    server.hang_up_all()
