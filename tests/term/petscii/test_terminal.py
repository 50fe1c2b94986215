"""What is kept from a Commodore's line while it may still be busy, and what never is."""

import asyncio

import pytest

from doorserver.term.frame import Canvas, Frame
from doorserver.term.petscii.terminal import PetsciiTerminal
from tests.harness.commodore import Commodore
from tests.harness.player import PATIENCE


class Wire(Commodore):
    """A pipe that takes everything at once, as the buffers before a modem do."""

    write = Commodore.take

    def get_write_buffer_size(self):
        return 0

    def is_closing(self):
        return False


def saying(text, filled_rows=20, name="table", fleeting=False):
    canvas = Canvas(width=39).rows(0, 0, [[text], *[["x" * 39]] * filled_rows])
    return Frame(name, (canvas.pane(),), fleeting=fleeting)


@pytest.fixture
def wire():
    return Wire()


@pytest.fixture
async def busy(wire):
    """A terminal that has just been sent seven seconds' worth."""
    terminal = PetsciiTerminal(wire)
    terminal.show(saying("1:30"), 1)
    return terminal


async def test_a_tumble_does_not_pile_up_ahead_of_its_result(busy, wire):
    busy.show(saying("Rolling", fleeting=True), 2)
    assert wire.row(0) == "1:30"
    busy.show(saying("Roll 1 of 3"), 3)
    assert wire.row(0) == "Roll 1 of 3"


async def test_a_key_is_answered_with_one_frame_of_the_tumble(busy, wire):
    busy.feed(b" ")
    for text in ("first " * 6, "second"):
        busy.show(saying(text, 10, fleeting=True), 2)
    assert wire.row(0).startswith("first")


async def test_the_clock_waits_for_the_line(busy, wire):
    busy.show(saying("1:25"), 1)
    assert wire.row(0) == "1:30"


@pytest.mark.parametrize(
    ("frame", "edition"),
    [(saying("<Bob> Ahoy!"), 1), (saying("1:25"), 2), (saying("1:25", name="other"), 1)],
    ids=["talk", "another choice", "another screen"],
)
async def test_anything_more_than_a_tick_is_sent_at_once(busy, wire, frame, edition):
    busy.show(frame, edition)
    assert wire.row(0) != "1:30"
    assert busy.edition == edition


async def test_what_was_held_back_is_asked_for_again_when_the_line_is_free(wire):
    terminal, woken = PetsciiTerminal(wire), asyncio.Event()
    terminal.wake = woken.set
    terminal.show(saying("1:30", 2), 1)
    terminal.show(saying("1:25", 2), 1)
    async with asyncio.timeout(PATIENCE):
        while wire.row(0) != "1:25":
            await woken.wait()
            woken.clear()
            terminal.show(saying("1:25", 2), 1)
