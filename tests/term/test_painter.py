"""Whatever frames are painted, a terminal ends up showing the last of them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.model.charsets import ASCII, CP437, UTF8
from doorserver.pages.actions import YES
from doorserver.term.charset import encode
from doorserver.term.frame import COLUMNS, ROWS, Canvas, Frame, line
from doorserver.term.look import Look
from doorserver.term.painter import paint
from doorserver.term.style import BLUE, WHITE, on
from tests.harness.ansi import assert_shows, unsafe
from tests.harness.emulator import BbsEmulator

LOOKS = [Look.of(charset, colour) for charset in (UTF8, CP437, ASCII) for colour in (True, False)]
TEXT = st.text("ab    ë漢字█▀─│•\xa0\x1b\n\u0301\u202e", max_size=16)
STYLE = st.integers(0, 127)
# Few places, so that panes often overlap, meet the edges and are redrawn where they were.
BOXES = [(0, 0, 79, 2), (0, 0, 12, 3), (3, 1, 3, 1), (5, 0, 9, 2), (70, 22, 9, 2), (0, 23, 79, 1)]


@st.composite
def panes(draw, box):
    canvas = Canvas(*box)
    x, y = st.integers(0, min(canvas.width - 1, 8)), st.integers(0, canvas.height - 1)
    for left, row, style, text in draw(st.lists(st.tuples(x, y, STYLE, TEXT), max_size=4)):
        canvas.put(left, row, style, text)
    canvas.right(canvas.height - 1, draw(STYLE), draw(TEXT))
    return canvas.pane()


@st.composite
def films(draw):
    any_pane = st.sampled_from(BOXES).flatmap(panes)
    frame = Frame("first", tuple(draw(st.lists(any_pane, min_size=1, max_size=4))))
    film = [frame]
    for step in draw(st.lists(st.sampled_from("ccccprtnb"), min_size=1, max_size=6)):
        if step == "c":
            changed = list(frame.panes)
            place = draw(st.integers(0, len(changed) - 1))
            changed[place] = draw(panes(changed[place].box))
            frame = frame._replace(panes=tuple(changed))
        elif step == "r":
            kept = draw(st.permutations(frame.panes))[: draw(st.integers(0, len(frame.panes)))]
            frame = frame._replace(panes=(*kept, draw(any_pane)))
        elif step == "t":
            cursor = st.tuples(st.integers(0, COLUMNS - 1), st.integers(0, ROWS - 1))
            frame = frame._replace(cursor=draw(st.none() | cursor))
        elif step == "b":
            frame = frame._replace(backdrop=tuple(draw(st.lists(any_pane, max_size=2))))
        elif step == "n":
            frame = frame._replace(name=frame.name + "+")
        film.append(frame.under(draw(any_pane)) if step == "p" else frame)
    return film


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.charset}-{look.colour}")
@settings(max_examples=30)
@given(film=films())
def test_after_every_frame_the_terminal_shows_exactly_that_frame(look, film):
    screen, shown = BbsEmulator(None, look.charset), None
    for frame in film:
        data, shown = paint(shown, frame, look), frame
        screen.take(data)
        assert unsafe(data) == []
        assert_shows(screen, frame, look)
        assert screen.scrolls == 0
        assert screen.cursor.hidden == (frame.cursor is None)
        assert frame.cursor in (None, (screen.cursor.x, screen.cursor.y))
        assert paint(frame, frame, look) == b""


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.charset}-{look.colour}")
def test_a_crowded_screen_drawn_colour_by_colour_comes_out_the_same(look):
    canvas, pick = Canvas(), random.Random(1).choice
    for y in range(ROWS):
        for x in range(0, COLUMNS, 3):
            style = pick([BLUE, WHITE, WHITE, BLUE, WHITE | on(BLUE)])
            canvas.put(x, y, style, pick(["│", " a ", "漢 ", " 字", "   ", "b c"]))
    frame, screen = Frame("", (canvas.pane(),)), BbsEmulator(None, look.charset)
    screen.take(data := paint(None, frame, look))
    assert_shows(screen, frame, look)
    assert (unsafe(data), screen.scrolls) == ([], 0)
    assert not look.colour or data.count(b"m") < 100


def row(text, x=0, cells=COLUMNS):
    return Canvas(x, 5, cells, 1).rows(0, 0, [[text]]).pane()


def test_a_change_under_another_pane_does_not_show_through():
    look, screen, top = Look.of(UTF8), BbsEmulator(None), row("TOP", 2, 3)
    first, second = Frame("", (row("aaaaaaa"), top)), Frame("", (row("bbbbbbb"), top))
    screen.take(paint(None, first, look) + paint(first, second, look))
    assert screen.row(5) == "bbTOPbb"


def test_the_cursor_is_placed_afresh_after_a_wide_character():
    assert "漢\x1b[6;3H│".encode() in paint(None, Frame("", (row("漢│"),)), Look.of(UTF8))


def test_no_click_goes_through_a_popup():
    frame = Frame("", (Canvas().clickable(YES).pane(),)).under(row("?", 2, 3))
    assert [frame.action_at(x, 5) for x in (1, 2, 4, 5)] == [YES, None, None, YES]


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
    def frame(text):
        canvas = Canvas(0, 0, 1, 1)
        canvas.put(0, 0, WHITE | on(BLUE), text)
        return Frame("table", (canvas.pane(),))

    assert paint(frame("a"), frame("b"), Look.of(CP437)) == b"\x1b[1;1H\x1b[1;37;44mb\x1b[24;1H"
