"""The pictures fit their places, and every terminal has the characters that they use."""

import pytest

from doorserver.model.players import ASCII, CP437, PLAIN, UTF8
from doorserver.pages.table import Verdict
from doorserver.render.art import logo
from doorserver.render.art.dice import large_die
from doorserver.render.phrases import CHEER
from doorserver.term.caps import TerminalCaps
from doorserver.term.charset import encode
from doorserver.term.frame import COLUMNS

LOOKS = [
    TerminalCaps.of(UTF8),
    TerminalCaps.of(CP437),
    TerminalCaps.of(CP437, False),
    TerminalCaps.of(ASCII),
    TerminalCaps.of(PLAIN),
]
WORDS = [CHEER, *(it.value for it in Verdict)]


def assert_drawable(lines, caps):
    for drawn in lines:
        drawn.cells.encode(CP437)
        assert b"?" not in encode(drawn.cells, caps.charset)


@pytest.mark.parametrize("caps", LOOKS)
def test_the_logo_fills_its_place_and_spells_the_name_out(caps):
    lines = logo.logo(caps)
    assert [len(drawn.cells) for drawn in lines] == [COLUMNS] * logo.HEIGHT
    assert any("Yacht-Zee!" in drawn.text for drawn in lines)
    assert_drawable(lines, caps)


@pytest.mark.parametrize("caps", LOOKS)
def test_every_banner_fits_and_is_written_out_where_it_cannot_be_painted(caps):
    for words in WORDS:
        lines = logo.banner(words, logo.FIRE, caps)
        assert len(lines) == 3
        assert max(len(drawn.cells) for drawn in lines) <= logo.WIDTH
        assert caps.painted or words in lines[1].text
        assert_drawable(lines, caps)


@pytest.mark.parametrize("caps", LOOKS[:-1])
@pytest.mark.parametrize("held", [False, True])
def test_a_die_has_as_many_pips_as_its_face(caps, held):
    def marks(face):
        die = large_die(face, held, caps.painted, "Y", 1)
        assert_drawable(die, caps)
        return sum(drawn.cells.count("▀") + drawn.cells.count("■") for drawn in die)

    assert [marks(face) - marks(1) for face in range(1, 7)] == [0, 1, 2, 3, 4, 5]
