"""Whatever frames are painted, a terminal ends up showing the last of them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.model.players import ASCII, CP437, UTF8
from doorserver.render.cells.boxes import text
from doorserver.term.caps import TerminalCaps
from doorserver.term.charset import encode
from doorserver.term.frame import COLUMNS, ROWS, Frame, line
from doorserver.term.painter import paint
from doorserver.term.style import BLUE, WHITE, on
from tests.harness.ansi import assert_shows, unsafe
from tests.harness.boxes import films, saying
from tests.harness.emulator import BbsEmulator

LOOKS = [
    TerminalCaps.of(charset, colour) for charset in (UTF8, CP437, ASCII) for colour in (True, False)
]
LETTERS = "ab    ë漢字█▀─│•\xa0\x1b\n\u0301\u202e"


@pytest.mark.parametrize("caps", LOOKS, ids=lambda caps: f"{caps.charset}-{caps.colour}")
@settings(max_examples=40)
@given(film=films(LETTERS, COLUMNS, ROWS), sparing=st.booleans())
def test_after_every_frame_the_terminal_shows_exactly_that_frame(caps, film, sparing):
    screen, shown = BbsEmulator(None, caps.charset), None
    for frame in film:
        data, shown = paint(shown, frame, caps, sparing), frame
        screen.take(data)
        assert unsafe(data) == []
        assert_shows(screen, frame, caps)
        assert screen.scrolls == 0
        assert screen.cursor.hidden == (frame.cursor is None)
        assert frame.cursor in (None, (screen.cursor.x, screen.cursor.y))
        assert paint(frame, frame, caps) == b""


def test_a_change_under_another_box_does_not_show_through():
    caps, screen = TerminalCaps.of(UTF8), BbsEmulator(None)
    first, second = (Frame("", text(it * 7).under(text("TOP"), 2, 0)) for it in "ab")
    screen.take(paint(None, first, caps) + paint(first, second, caps))
    assert screen.row(0) == "bbTOPbb"


def test_the_cursor_is_placed_afresh_after_a_wide_character():
    assert "漢\x1b[6;3H│".encode() in paint(None, saying("漢│", y=5), TerminalCaps.of(UTF8))


def test_half_a_wide_character_is_never_left_behind():
    wide = line(WHITE | on(BLUE), "漢字")
    assert wide.overlaid(1, line("ab")).text == " ab "
    assert line("漢字", width=3).text == "漢 "


@pytest.mark.parametrize("charset", [CP437, ASCII])
def test_every_character_becomes_one_harmless_byte_a_cell(charset):
    cells = line("".join(map(chr, range(0x3100)))).cells
    data = encode(cells, charset)
    assert (len(data), unsafe(data)) == (len(cells), [])


def test_a_missing_letter_becomes_the_nearest_one():
    assert encode(line("Zoë Øl 漢─").cells, CP437) == b"Zo\x89 Ol ??\xc4"
    assert encode(line("Zoë Łæ 漢─").cells, ASCII) == b"Zoe La ??-"


def test_a_change_in_a_bold_colour_spends_no_bytes_on_a_reset():
    before, after = (saying(WHITE | on(BLUE), it) for it in "ab")
    assert paint(before, after, TerminalCaps.of(CP437)) == b"\x1b[1;1H\x1b[1;37;44mb\x1b[24;1H"
