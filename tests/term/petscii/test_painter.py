"""Whatever frames are painted, a Commodore ends up showing the last of them."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.term.charset import art_cell, inverted_cell
from doorserver.term.frame import Canvas, Frame
from doorserver.term.petscii.glyphs import glyph
from doorserver.term.petscii.painter import COMMODORE, notice, paint
from doorserver.term.style import BLACK, BLUE, CYAN, GREY, RED, WHITE, YELLOW, on
from tests.harness.commodore import Commodore, Spot

TEXT = st.text('aB    "ë漢█▀▄─│_\xa0\x1b\r\x93\xff', max_size=16)
# Few places, so that panes often overlap, meet the edges and are redrawn where they were.
BOXES = [(0, 0, 39, 2), (0, 0, 12, 3), (3, 1, 3, 1), (5, 9, 9, 2), (33, 22, 9, 2), (0, 23, 79, 1)]


@st.composite
def panes(draw):
    canvas = Canvas(*draw(st.sampled_from(BOXES)))
    places = st.integers(0, 8), st.integers(0, canvas.height - 1)
    for put in draw(st.lists(st.tuples(*places, st.integers(0, 127), TEXT), max_size=4)):
        canvas.put(*put)
    canvas.right(canvas.height - 1, draw(st.integers(0, 127)), draw(TEXT))
    return canvas.pane()


@st.composite
def films(draw):
    some = st.lists(st.sampled_from(draw(st.lists(panes(), min_size=2, max_size=6))), max_size=4)
    cursor = st.none() | st.tuples(st.integers(0, 38), st.integers(0, 23))
    frames = st.builds(
        Frame, st.sampled_from("aaaab"), some.map(tuple), cursor, backdrop=st.just(())
    )
    return draw(st.lists(frames, min_size=2, max_size=6))


def saying(*parts, y=0):
    row = Canvas(0, y, 39, 1)
    row.put(0, 0, *parts)
    return Frame("", (row.pane(),))


def shown(frame, look=COMMODORE):
    return Commodore().take(paint(None, frame, look))


@pytest.mark.parametrize("colour", [True, False])
@settings(max_examples=60)
@given(film=films())
def test_painting_frame_after_frame_is_the_same_as_painting_afresh(colour, film):
    screen, old, look = Commodore(), None, COMMODORE._replace(colour=colour)
    for frame in film:
        screen.take(paint(old, frame, look))
        old = frame
        assert screen.spots == shown(frame, look).spots
        assert screen.cursor == (frame.cursor or (0, 0))
        assert screen.unharmed
        assert paint(frame, frame, look) == b""


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("The quick brown fox jumps over a lazy", None),
        ("DOG; SPHINX OF BLACK QUARTZ, JUDGE MY", None),
        ("VOW! 0123456789 #$%&'()*+-./:<=>?@[]£", None),
        ("┌─┬┐├┼┤│└┴┘▌▄▒▗▖▝▘▚↑←", None),
        ("╔═╗║╚╝", "┌─┐│└┘"),
        ("Zoë Ångström Łódź", "Zoe Angstrom Lodz"),
        ("_~|\\^{}`", "▁-│▚↑()'"),
        ('say "ahoy" “there”', "say 'ahoy' 'there'"),
        ("a漢字b", "a????b"),
    ],
)
def test_text_is_shown_as_it_is_or_as_its_nearest_look_alike(text, seen):
    assert shown(saying(text)).row(0) == (seen or text)


def test_no_character_becomes_a_control_code_a_quote_or_telnets_escape():
    cells = [*map(chr, range(0x3100)), *map(chr, range(0xE000, 0x10000)), chr(sys.maxunicode)]
    sent = {glyph(cell).code for cell in cells}
    assert not sent & {*range(32), *range(128, 160), ord('"'), 255}


def test_the_cells_that_only_art_has_are_drawn_too():
    assert glyph(inverted_cell("▀")) == glyph("▄")
    assert glyph(art_cell("►")) == glyph(">")


@pytest.mark.parametrize(
    ("style", "char", "spot"),
    [
        (YELLOW, "a", Spot("a", "yellow")),
        (BLUE, "a", Spot("a", "light blue")),
        (WHITE | on(BLUE), "a", Spot("a", "light blue", reverse=True)),
        (BLACK | on(CYAN), " ", Spot(" ", "cyan", reverse=True)),
        (WHITE, "█", Spot(" ", "white", reverse=True)),
        (WHITE | on(RED), "█", Spot(" ", "white", reverse=True)),
        (WHITE, "▀", Spot("▄", "white", reverse=True)),
        (BLACK | on(GREY), "▀", Spot("▄", "light grey")),
        (BLACK, "a", Spot()),
    ],
)
def test_reverse_stands_in_for_paper_and_for_the_blocks_that_it_lacks(style, char, spot):
    assert shown(saying(style, char)).spots[0][0] == spot


def test_with_colour_off_there_is_one_ink_and_reverse_still_marks_things_out():
    frame = saying(YELLOW, "a", WHITE | on(RED), "b")
    spots = shown(frame, COMMODORE._replace(colour=False)).spots[0][:2]
    assert spots == [Spot("a", "light grey"), Spot("b", "light grey", reverse=True)]


def test_only_the_cells_that_have_changed_are_sent():
    sent = paint(saying("Roll 1 of 3", y=2), saying("Roll 2 of 3", y=2), COMMODORE)
    assert bytes(byte for byte in sent if byte & 127 >= 32) == b"2"
    assert len(sent) <= 10


def test_the_last_row_says_what_to_press_while_the_screen_names_a_key_that_it_lacks():
    both, neither = saying("Esc back. Press Tab."), saying("Table, Escort")
    screen = shown(both)
    assert screen.row(24) == "Esc is the ← key   Tab is the ↑ key"
    assert screen.take(paint(both, neither, COMMODORE)).row(24) == ""
    assert screen.unharmed


def test_a_notice_is_readable_on_a_machine_that_has_just_been_switched_on():
    screen = Commodore().take(notice('The "Harbour" is full just now. Please call again later.'))
    assert screen.text.strip() == "The 'Harbour' is full just now. Please\ncall again later."
    assert screen.unharmed
