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


async def show_at_each_wake(terminal, frame, until):
    woken = asyncio.Event()
    terminal.wake = woken.set
    terminal.show(frame, terminal.edition)
    async with asyncio.timeout(PATIENCE):
        while not until():
            await woken.wait()
            woken.clear()
            terminal.show(frame, terminal.edition)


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


async def test_a_tumble_is_shown_only_if_it_goes_on_and_then_a_frame_at_a_time(busy, wire):
    busy.feed(b" ")
    first = saying("first", 10, fleeting=True)
    busy.show(first, 2)
    assert wire.row(0) == "1:30"
    await show_at_each_wake(busy, first, lambda: wire.row(0) == "first")
    busy.show(saying("second", fleeting=True), 2)
    assert wire.row(0) == "first"


async def test_a_key_is_answered_at_once_however_little_it_changes(busy, wire):
    busy.feed(b"5")
    busy.show(saying("1:35"), 1)
    assert wire.row(0) == "1:35"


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
    terminal = PetsciiTerminal(wire)
    terminal.show(saying("1:30", 2), 1)
    await show_at_each_wake(terminal, saying("1:25", 2), lambda: wire.row(0) == "1:25")
