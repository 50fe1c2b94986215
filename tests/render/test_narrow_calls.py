"""Callers with small windows, over real sockets."""

import asyncio
import re

import pytest

from doorserver.store import scores
from tests.harness.emulator import BbsEmulator
from tests.harness.narrow import NarrowCaller
from tests.harness.player import BACKSPACE, ENTER, TAB
from tests.harness.seeds import keep_seat_order

PHONE = {"kind": NarrowCaller, "emulator": BbsEmulator}


async def visit(caller, *stops):
    for keys, *texts in stops:
        await caller.ask(keys, *texts)
        assert "taller window" not in caller.text
    assert caller.screen.scrolls == 0


@pytest.fixture(autouse=True)
async def _ready(board, monkeypatch):
    keep_seat_order(monkeypatch)
    await board.start()


@pytest.mark.parametrize("size", [{"rows": 22}, {"columns": 64, "rows": 23}], ids=str)
async def test_every_screen_of_a_live_game_can_be_reached(board, size):
    ann, bob = await board.call("Salty Dog", **PHONE, **size), await board.call("Bosun")
    await visit(ann, ("N\r", "Seats", "Rated"), ("\r", "Waiting", "90 seconds a turn", "Admiral"))
    bob.press("P\r?\rQ")
    await visit(
        ann,
        ("", "How to play", "ROLL #1"),
        ("?\r", "Hold or release"),
        ("2", "Roll five dice"),
        ("3", "three alike"),
        ("4", "rigged"),
        ("Q", "Your turn", "Z resign"),
        ("Q\r", "Y yes"),
        ("Nahoy", "> ahoy"),
        ("\r", "<Salty Dog> ahoy"),
    )
    standings, totals = await asyncio.gather(ann.play_out(), bob.play_out())
    assert standings == sorted(totals, reverse=True)
    while await board.db.read(scores.unreviewed, 1):
        pass
    await visit(
        ann,
        (BACKSPACE + ENTER, "rematch", "Top 5"),
        ("V\r", "Chance to win"),
        ("A", "Better"),
        ("QQQ\rL\r", "Score", "Bosun"),
        ("4", "past month"),
        ("5", "given", "so far"),
        ("6", "Drawn", "new"),
        ("D", "By skill"),
        ("QQG\r", "Rules", "live"),
        ("3", "Record", "provisional"),
        ("4", "Drawn", "Bosun"),
        ("QW\r", "Last callers", "Bosun"),
        ("2", "Nothing here"),
        ("QO\r", "Controls", "Five alike"),
        ("QB\r", "Bot 1", "Admiral"),
        ("QC\r", "On now", "Challenge:"),
        ("Bosun\r", "By post", "Ghost"),
        ("QH\r", "Player 1:"),
    )


async def test_an_invitation_reaches_a_narrow_table(board):
    ann, bob = await board.solo(**PHONE), await board.call("Bob")
    await bob.ask("C\rAnn\r\r", "Waiting")
    await visit(ann, ("", "Bob challenges you", "Your turn"), (TAB, "Y accept"), ("Y", "Bob"))


async def test_four_players_finish_fifteen_boxes_in_the_smallest_window(board):
    ann = await board.call("Ann", **PHONE, rows=22)
    await visit(ann, ("H\rZoë\r漢字\r\r1222RRR\r", "Round 1 of 15"), (" X\r", "X takes it"))
    assert len(await ann.play_out()) == 4
    assert ann.screen.scrolls == 0


async def test_a_turn_is_played_with_the_mouse_alone(board):
    ann = await board.dial(**PHONE)
    for words, then in [
        ("", "Play as a guest"),
        ("Play as a guest", "S solo"),
        ("S solo", "How to play"),
        ("How to play", "All dice"),
        ("ROLL #1", "Roll 1 of 3"),
    ]:
        ann.click(words)
        await ann.see(then)
    first = ann.dice[0]
    ann.click_at(2, next(y for y, row in enumerate(ann.rows) if "ROLL #2" in row))
    await ann.see("held")
    ann.click("ROLL #2")
    await ann.see(f"Roll 2 of 3: {first}")
    ann.click("All dice")
    await ann.see("Round 2 of 13")


async def test_a_list_that_is_resized_between_pages_shows_each_item_once(board):
    ann = await board.call("Ann", **PHONE, rows=22)
    await ann.ask("?\r", "Help", "page 1, more")

    def keys():
        return re.findall(r"^ {1,2}(\S+) +[A-Z]", "\n".join(ann.rows[3:-2]), re.MULTILINE)

    seen = keys()
    await ann.ask("N", "page 2")
    first = keys()[0]
    ann.resize(80, 23)
    await ann.until(lambda: len(ann.rows[2]) == 79 and "Q back" in ann.rows[22], "a wider page")
    assert keys()[0] == first
    seen += keys()
    if "more follows" in ann.text:
        await ann.ask("N", "page 3")
        seen += keys()
    assert "more follows" not in ann.text
    assert len(seen) == len(set(seen))
    assert {"P", "1-9", "O", "Q", "V"} <= set(seen)


async def test_a_game_goes_on_as_its_window_changes_layout(board):
    ann = await board.solo(**PHONE)
    dice = await ann.roll_dice()
    ann.resize(80, 24)
    await ann.see("RELEASE ALL")
    ann.resize(40, 22)
    await ann.see("0 release", f"Roll 1 of 3: {' '.join(dice)}")
    await ann.play_turn()
