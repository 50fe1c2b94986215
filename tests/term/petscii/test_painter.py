"""Whatever frames are painted, a Commodore ends up showing the last of them."""

import sys

import pytest
from hypothesis import given, settings

from doorserver.term.caps import COMMODORE
from doorserver.term.charset import art_cell, inverted_cell
from doorserver.term.painter import paint
from doorserver.term.petscii.dialect import glyph, notice
from doorserver.term.style import BLACK, BLUE, CYAN, GREY, RED, WHITE, YELLOW, on
from tests.harness.boxes import films, saying
from tests.harness.commodore import Commodore, Spot

LETTERS = 'aB    "ë漢█▀▄─│_\xa0\x1b\r\x93\xff'


def shown(frame, caps=COMMODORE):
    return Commodore().take(paint(None, frame, caps))


@pytest.mark.parametrize("colour", [True, False])
@settings(max_examples=60)
@given(film=films(LETTERS, 39, 24))
def test_painting_frame_after_frame_is_the_same_as_painting_afresh(colour, film):
    screen, old, caps = Commodore(), None, COMMODORE._replace(colour=colour)
    for frame in film:
        screen.take(paint(old, frame, caps))
        old = frame
        assert screen.spots == shown(frame, caps).spots
        assert screen.cursor == (frame.cursor or (0, 0))
        assert screen.unharmed
        assert paint(frame, frame, caps) == b""


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("The quick brown fox jumps over a lazy", None),
        ("DOG; SPHINX OF BLACK QUARTZ, JUDGE MY", None),
        ("VOW! 0123456789 #$%&'()*+-./:<=>?@[]£", None),
        ("┌─┬┐├┼┤│└┴┘▌▄▒▗▖▝▘▚↑←", None),
        ("╔═╗║╚╝", "┌─┐│└┘"),
        ("Zoë Ångström Łódź", "Zoe Angstrom Lodz"),
        ("_~|\\^{}`", "▁.│▚↑()'"),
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


def test_a_notice_is_readable_on_a_machine_that_has_just_been_switched_on():
    screen = Commodore().take(notice('The "Harbour" is full just now. Please call again later.'))
    assert screen.text.strip() == "The 'Harbour' is full just now. Please\ncall again later."
    assert screen.unharmed
