"""What is kept from a Commodore's line while it may still be busy, and what never is."""

import pytest

from doorserver.render.cells.boxes import (
    stack,
    text,
)
from doorserver.term.frame import Frame
from doorserver.term.petscii.terminal import PetsciiTerminal
from tests.harness.commodore import Commodore


class Wire(Commodore):
    """A pipe that takes everything at once, as the buffers before a modem do."""

    write = Commodore.take

    def get_write_buffer_size(self):
        return 0

    def is_closing(self):
        return False


def saying(words, filled_rows=20, fleeting=False):
    box = stack(text(words, width=39), *[text("x" * 39)] * filled_rows)
    return Frame("table", box.sized(39, 24), fleeting=fleeting)


@pytest.fixture
def wire():
    return Wire()


@pytest.fixture
async def busy(wire):
    """A terminal that has just been sent seven seconds' worth."""
    terminal = PetsciiTerminal(wire)
    terminal.show(saying("1:30"), 1)
    return terminal


async def test_a_tumble_goes_a_frame_at_a_time_and_does_not_hold_up_its_result(busy, wire):
    busy.show(saying("first", 10, fleeting=True), 2)
    busy.show(saying("second", fleeting=True), 2)
    assert wire.row(0) == "first"
    busy.show(saying("Roll 1 of 3"), 3)
    assert wire.row(0) == "Roll 1 of 3"


@pytest.fixture
def behind(busy):
    """It has been sent more than a screen's worth, and nothing has come back."""
    for rows in (0, 20):
        busy.show(saying("1:30", rows), 1)
    assert not busy.takes_more(1)
    return busy


async def test_a_key_is_answered_at_once_however_much_is_on_its_way(behind):
    behind.feed(b"5")
    assert behind.takes_more(1)


async def test_another_choice_is_sent_at_once(behind):
    assert behind.takes_more(2)


@pytest.mark.parametrize(("columns", "usable"), [(80, 79), (40, 39), (0, 39), (132, 79)])
async def test_it_has_80_columns_if_its_board_says_so(wire, columns, usable):
    terminal = PetsciiTerminal(wire)
    terminal.resize(columns, 25)
    assert (terminal.caps.columns, terminal.caps.rows) == (usable, 24)
