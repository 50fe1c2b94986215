"""How many bytes a screen costs, and what a slow line is spared. `pytest -s` prints the figures."""

import re
from itertools import product

import pytest

from doorserver.model.players import ASCII, CP437, UTF8
from doorserver.rules.rulesets import YACHTZEE
from doorserver.term import probe
from doorserver.term.ansi import CLEAR, SHOW_CURSOR
from doorserver.term.caps import TerminalCaps
from doorserver.term.painter import paint
from tests.harness.calling import eventually
from tests.harness.player import ENTER
from tests.harness.profiles import SlowLine, SyncTerm
from tests.harness.telnet import TelnetCaller
from tests.render.drawing import drawn
from tests.render.samples import SAMPLES, played

SHOWN = re.escape(SHOW_CURSOR)  # which ends a whole screen
ASKED = rb"(\x1b\[6n)?$"  # a question may follow a frame
FRAME_END = rb"(\x1b\[(24;\d+H|\d*[CD])|44m\d+ *)"  # the cursor goes back to the line


async def cost(caller, keys, ending=FRAME_END):
    start = len(caller.raw)
    caller.press(keys)
    await caller.until(lambda: re.search(ending + ASKED, caller.raw[start:]), "the end of a frame")
    return len(caller.raw) - start


@pytest.mark.parametrize("charset", [UTF8, CP437, ASCII])
def test_holding_or_releasing_any_die_sends_at_most_250_bytes(charset):
    sizes, (page, _) = [], SAMPLES["table"]
    for face, slot, colour in product(range(1, 7), range(5), (True, False)):
        caps = TerminalCaps.of(charset, colour)
        cards = page.body.cards._replace(game=played(YACHTZEE, 2, 2, (face,) * 5))
        bodies = (page.body._replace(cards=cards, held=frozenset(it)) for it in ((), (slot,)))
        free, held = (drawn(page._replace(body=body), caps) for body in bodies)
        sizes += [len(paint(free, held, caps)), len(paint(held, free, caps))]
    print(f"{charset}: a hold costs at most {max(sizes)} bytes")
    assert max(sizes) <= 250


@pytest.mark.parametrize(
    ("kind", "text", "most"), [(TelnetCaller, "漢", 4000), (SyncTerm, "é", 3500)]
)
async def test_the_fullest_table_is_within_its_limit(board, kind, text, most):
    board.configure(game={"rules": "yatzy"})
    ann = await board.call("Ann", kind=kind)
    names = [letter + text * 29 for letter in "ABCD"]
    await ann.ask("H\r" + "".join(f"\x15{name}{ENTER}" for name in names) + ENTER, "Round 1 of 15")
    tables, holds = [], []
    for turn in range(4 * 15):
        if turn in (1, 30, 59):
            board.clock.advance(60)  # talk is rationed
            ann.press(*(f"{text * 200}{ENTER}" for _ in range(2)), "!\r")
            await ann.see("> !", "type to talk")
            await ann.ask(" 123", "Roll 1 of 3", "> 123")
            holds += [await cost(ann, key) for key in "45\b\b"]
            tables.append(await cost(ann, "\x0c", SHOWN))
        await ann.play_turn()
    await ann.see("Game over")
    tables.append(await cost(ann, "\x0c", SHOWN))
    print(f"{ann.charset}: tables cost {tables} bytes, and holds at most {max(holds)}")
    assert max(holds) <= 250
    assert max(tables) <= most


async def test_the_title_is_at_most_4500_bytes_in_cp437(board):
    ann = await board.solo()
    await ann.play_out()
    caller = await board.dial(SyncTerm)
    await caller.see("Handle:", "Garbled")
    size = await cost(caller, "\x0c", SHOWN)
    print(f"cp437: the title costs {size} bytes")
    assert CLEAR in caller.raw[-size:]
    assert size <= 4500


async def test_a_slow_line_gets_one_frame_of_the_tumble_and_then_the_result(board):
    ann = await board.solo(kind=SlowLine)
    ann.hold()
    ann.press(" ")
    await ann.until(lambda: b"1 of 3" in ann.on_the_way, "the result")
    first, _ = ann.on_the_way.split(probe.WHERE)
    assert b"ING" in first and b"1 of 3" not in first
    ann.release()
    await ann.until(lambda: ann.dice and len(ann.options) == 13, "the result")


async def test_a_line_that_keeps_up_gets_frame_after_frame(board):
    ann = await board.call("Ann", kind=SyncTerm)
    await ann.ask("O\rCC", "Amiga")
    await ann.ask("QS\r ", "STOP ROLL")
    start = len(ann.raw)
    await eventually(lambda: ann.raw[start:].count(probe.WHERE) >= 8)
    await ann.ask(" ", "Roll 1 of 3")
