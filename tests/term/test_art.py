"""The pictures fit their places, and every terminal has the characters that they use."""

import pytest

from doorserver.model.charsets import ASCII, CP437, PLAIN, UTF8
from doorserver.pages.table import Verdict
from doorserver.render.art import banner, logo
from doorserver.render.art.dice import large_die
from doorserver.render.phrases import CHEER
from doorserver.term.charset import encode
from doorserver.term.frame import COLUMNS
from doorserver.term.look import Look

LOOKS = [Look.of(UTF8), Look.of(CP437), Look.of(CP437, False), Look.of(ASCII), Look.of(PLAIN)]
WORDS = [CHEER, *(it.value for it in Verdict)]


def assert_drawable(lines, look):
    for drawn in lines:
        drawn.cells.encode(CP437)
        assert b"?" not in encode(drawn.cells, look.charset)


@pytest.mark.parametrize("look", LOOKS)
def test_the_logo_fills_its_place_and_spells_the_name_out(look):
    lines = logo.logo(look)
    assert [len(drawn.cells) for drawn in lines] == [COLUMNS] * logo.HEIGHT
    assert any("Yacht-Zee!" in drawn.text for drawn in lines)
    assert_drawable(lines, look)


@pytest.mark.parametrize("look", LOOKS)
def test_every_banner_fits_and_is_written_out_where_it_cannot_be_painted(look):
    for words in WORDS:
        lines = banner.banner(words, banner.FIRE, look)
        assert len(lines) == banner.HEIGHT
        assert max(len(drawn.cells) for drawn in lines) <= banner.WIDTH
        assert look.painted or words in lines[1].text
        assert_drawable(lines, look)


@pytest.mark.parametrize("look", LOOKS[:-1])
@pytest.mark.parametrize("held", [False, True])
def test_a_die_has_as_many_pips_as_its_face(look, held):
    def marks(face):
        die = large_die(face, held, look.painted, "Y", 1)
        assert_drawable(die, look)
        return sum(drawn.cells.count("▀") + drawn.cells.count("■") for drawn in die)

    assert [marks(face) - marks(1) for face in range(1, 7)] == [0, 1, 2, 3, 4, 5]
