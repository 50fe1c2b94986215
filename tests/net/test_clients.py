"""Real client programs play whole games."""

import asyncio
import re

import pytest

from tests.harness.clients import BusyboxTelnet, InetutilsTelnet, Plink
from tests.harness.player import BACKSPACE, PASSWORD
from tests.harness.typist import Netcat, TinTin


@pytest.mark.parametrize("kind", [InetutilsTelnet, BusyboxTelnet, Plink])
async def test_a_real_client_finishes_a_game_in_utf8(board, kind):
    zoe = await board.solo("Zoë", kind=kind)
    await zoe.see("Zoë", "┼─")
    zoe.click("ROLL #1")
    await zoe.see("Roll 1 of 3")
    (total,) = await zoe.play_out()
    await zoe.see(f"The total is {total}")
    assert PASSWORD.encode() not in zoe.raw
    await zoe.ask("Q\r", "Lobby")
    await zoe.ask("Q\rQ", "Thanks for calling")


@pytest.mark.parametrize("kind", [InetutilsTelnet, Plink])  # busybox gives its size only once
async def test_a_real_window_shrinks_and_grows(board, kind):
    ann = await board.call("Ann", kind=kind)
    ann.resize(60, 20)
    await ann.see("Nobody else is on.")
    ann.resize(80, 24)
    await ann.see("Lobby", "─ Top 5", "Q quit")


@pytest.mark.parametrize("kind", [Netcat, TinTin])
async def test_a_real_line_client_finishes_a_game_with_words_alone(board, kind):
    nat = await board.call("Nat", kind=kind)
    heard = await nat.play_by_words(await nat.say("solo", r"(?s)Your turn.*> "))
    total = re.search(r"Game over\. The total is (\d+)\.", heard)[1]
    await nat.say("card", f"Total {total}")
    await nat.say("leave", "Lobby")
    await nat.say("quit", "Hang up")
    await nat.say("yes", "Thanks for calling")
    if kind is TinTin:
        assert PASSWORD.encode() not in nat.raw
        assert b"keep " in nat.raw and b"\x1b[1;32mYour turn. Roll 1 of 3" in nat.raw
    else:
        assert b"may show what you type" in nat.raw
        assert re.fullmatch(rb"[ -~\r\n\a]*", nat.raw[nat.raw.index(b"New password") :])


async def test_two_real_telnets_play_a_game_and_the_winner_is_listed_after_a_restart(server):
    ann, bob = [await server.call(name, kind=InetutilsTelnet) for name in ("Ann", "Bob")]
    await ann.ask("P\r", "Waiting")
    await bob.ask("P\r", "Round 1 of")
    for caller in (ann, bob):
        await caller.see("How to play")
        await caller.ask(BACKSPACE, "Ones", "Sixes")
    totals, seen_by_bob = await asyncio.gather(ann.play_out(), bob.play_out())
    assert totals == seen_by_bob
    names = re.findall("Ann|Bob", ann.rows[1])
    winners = "|".join(name for name, it in zip(names, totals, strict=True) if it == max(totals))

    assert await server.stop() == 0
    await ann.see("The server is stopping")
    visitor = await server.dial(InetutilsTelnet)
    await visitor.see("Top 5", "Handle:")
    await visitor.until(lambda: re.search(rf" 1 ({winners}) +{max(totals)}\b", visitor.text))
    server.hang_up_all()
