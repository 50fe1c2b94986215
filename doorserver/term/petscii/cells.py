"""A line as a Commodore's cells, which have an ink and no paper. Reverse stands in for paper."""

from typing import NamedTuple

from doorserver.term import style
from doorserver.term.frame import Line
from doorserver.term.petscii import codes
from doorserver.term.petscii.glyphs import Glyph, glyph
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, Style, background, foreground

# A Commodore's own blue, red, brown and dark grey are too dim for text on black, or under it.
_INKS = {
    style.BLUE: codes.LIGHT_BLUE,
    style.GREEN: codes.GREEN,
    style.CYAN: codes.CYAN,
    style.RED: codes.LIGHT_RED,
    style.MAGENTA: codes.PURPLE,
    style.BROWN: codes.ORANGE,
    style.GREY: codes.LIGHT_GREY,
    style.DARK: codes.GREY,
    style.LIGHT_BLUE: codes.LIGHT_BLUE,
    style.LIGHT_GREEN: codes.LIGHT_GREEN,
    style.LIGHT_CYAN: codes.CYAN,
    style.LIGHT_RED: codes.LIGHT_RED,
    style.PINK: codes.PURPLE,
    style.YELLOW: codes.YELLOW,
    style.WHITE: codes.WHITE,
}
_SPACE, _BLOCK = glyph(" "), glyph("█")


class InkedCell(NamedTuple):
    code: int
    reverse: bool
    ink: bytes


EMPTY = InkedCell(*_SPACE, b"")  # it looks the same in every ink

Cells = tuple[InkedCell, ...]  # of one row


@recent(1024)
def cells_of(line: Line, width: int, colour: bool) -> Cells:
    shown = zip(line.cells[:width], line.styles, strict=False)
    return tuple(_cell(glyph(char), its_style, colour) for char, its_style in shown)


def _cell(shape: Glyph, its_style: Style, colour: bool) -> InkedCell:
    ink, paper = foreground(its_style), background(its_style)
    if ink == paper:
        shape = _BLOCK
    elif paper != BLACK and shape != _BLOCK:
        shape, ink = Glyph(shape.code, not shape.reverse), paper
    if ink == BLACK or shape == _SPACE:
        return EMPTY
    return InkedCell(*shape, _INKS[ink] if colour else codes.LIGHT_GREY)
