"""Painting a Commodore, whose cells have an ink and no paper. Reverse stands in for paper.

It has no code for going to a place, so the cursor is walked there. No step goes round an edge, and
the last column is never written: either would scroll the screen, or join two rows into one.

Its mixed-case set has the light box lines, half and quarter blocks, and one shade. Discs, card
suits, diagonals and round corners are only in the other set, which has no small letters.
"""

from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from doorserver.model.players import ASCII
from doorserver.term import style as colours
from doorserver.term.ansi import Pen
from doorserver.term.caps import COMMODORE, TerminalCaps
from doorserver.term.charset import characters, encode
from doorserver.term.frame import Frame, Line
from doorserver.term.style import BLACK, GREY, Style, background, foreground
from doorserver.text import wrap

_CODES = {char: ord(char) for char in digits + " !#$%&'()*+,-./:;<=>?@[]"}
_CODES |= zip(ascii_lowercase, range(0x41, 0x5B), strict=True)
_CODES |= zip(ascii_uppercase, range(0xC1, 0xDB), strict=True)
_CODES |= {"£": 0x5C, "↑": 0x5E, "←": 0x5F, "✓": 0xBA, "▒": 0xA6}
_CODES |= {"─": 0xC0, "│": 0xDD, "┼": 0xDB, "├": 0xAB, "┤": 0xB3, "┬": 0xB2, "┴": 0xB1}
_CODES |= {"┌": 0xB0, "┐": 0xAE, "└": 0xAD, "┘": 0xBD}
_CODES |= {"▌": 0xA1, "▄": 0xA2, "▔": 0xA3, "▁": 0xA4, "▂": 0xAF, "▃": 0xB9}
_CODES |= {"▏": 0xA5, "▎": 0xB4, "▍": 0xB5, "▕": 0xA7}
_CODES |= {"▗": 0xAC, "▖": 0xBB, "▝": 0xBC, "▘": 0xBE, "▚": 0xBF}

_REVERSE_OF = dict(zip("█▀▐▓▇▛▜▙▟▞", " ▄▌▒▔▗▖▝▘▚", strict=True))

_LOOK_ALIKES = {
    char: alike
    for chars, alike in {
        # After a double quote, a Commodore prints control codes instead of obeying them.
        '"`': "'",
        "_": "▁",
        "~": ".",  # which ends a name that is cut
        "\\": "▚",
        "^▲": "↑",
        "{": "(",
        "}": ")",
        "√": "✓",
        "░": "▒",
        "■●•": "*",
        "═━": "─",
        "|║┃": "│",
        "╔╒╓╭┏": "┌",
        "╗╕╖╮┓": "┐",
        "╚╘╙╰┗": "└",
        "╝╛╜╯┛": "┘",
        "╠╞╟": "├",
        "╣╡╢": "┤",
        "╦╤╥": "┬",
        "╩╧╨": "┴",
        "╬╪╫": "┼",
    }.items()
    for char in chars
}

RETURN = b"\r"  # to the start of the next row; it also ends reverse
DELETE = b"\x14"
_MIXED_CASE, _CLEAR, _HOME = b"\x0e", b"\x93", b"\x13"
_DOWN, _UP, _RIGHT, _LEFT = b"\x11", b"\x91", b"\x1d", b"\x9d"
_REVERSE_ON, _REVERSE_OFF = b"\x12", b"\x92"
# Its own blue, red, brown and dark grey are too dim for text on black, or under it.
_INKS = {
    colour: bytes([code])
    for code, stands_for in {
        0x9A: (colours.BLUE, colours.LIGHT_BLUE),
        0x1E: (colours.GREEN,),
        0x9F: (colours.CYAN, colours.LIGHT_CYAN),
        0x96: (colours.RED, colours.LIGHT_RED),
        0x9C: (colours.MAGENTA, colours.PINK),
        0x81: (colours.BROWN,),
        0x9B: (colours.GREY,),
        0x98: (colours.DARK,),
        0x99: (colours.LIGHT_GREEN,),
        0x9E: (colours.YELLOW,),
        0x05: (colours.WHITE,),
    }.items()
    for colour in stands_for
}


class Glyph(NamedTuple):
    code: int  # never a control code, a double quote or 0xFF
    reverse: bool


def glyph(cell: str) -> Glyph:
    return _own(characters(cell)) or _own(encode(cell, ASCII).decode()) or Glyph(ord("?"), False)


def as_text(cells: str) -> bytes:
    return bytes(glyph(cell).code for cell in cells)


def _own(char: str) -> Glyph | None:
    char = _LOOK_ALIKES.get(char, char)
    code = _CODES.get(_REVERSE_OF.get(char, char))
    return Glyph(code, char in _REVERSE_OF) if code else None


_SPACE, _BLOCK = glyph(" "), glyph("█")


class Petscii:
    """The painter's dialect for PETSCII. In a `seen` row, a reversed cell has its ink as paper."""

    def seen(self, row: Line, colour: bool) -> Line:
        cells = [_cell(char, style, colour) for char, style in zip(*row, strict=True)]
        return Line("".join([char for char, _ in cells]), bytes([style for _, style in cells]))

    def encode(self, cells: str, charset: str) -> bytes:
        return cells.encode("latin-1")

    def cleared(self, caps: TerminalCaps) -> tuple[bytes, Pen]:
        return _MIXED_CASE + _REVERSE_OFF + _CLEAR, (0, 0, BLACK)

    def resting(self, frame: Frame) -> Pen:
        """The pen between frames: in the corner unless text can be typed, as it cannot hide."""
        return *(frame.cursor or (0, 0)), -1

    def step(self, pen: Pen, wanted: Pen, caps: TerminalCaps) -> bytes:
        (_, _, old), (_, _, new) = pen, wanted
        out = _route(pen, wanted)
        ink = _INKS.get(new >> 4 or new)
        if ink and (old < 0 or ink != _INKS.get(old >> 4 or old)):
            out += ink
        was_reversed = False if RETURN in out else None if old < 0 else old > 15
        if was_reversed != (new > 15):
            out += _REVERSE_ON if new > 15 else _REVERSE_OFF
        return out

    def finished(
        self, out: bytes, pen: Pen, old: Frame | None, new: Frame, caps: TerminalCaps
    ) -> bytes:
        return out + _route(pen, self.resting(new))


COMMODORES = Petscii()


def notice(text: str) -> bytes:
    """A few words on a clean screen, whatever state the last thing shown has left it in."""
    rows = (as_text(row) + RETURN for row in wrap(text, COMMODORE.columns))
    return COMMODORES.cleared(COMMODORE)[0] + _INKS[GREY] + b"".join(rows)


@lru_cache(4096)
def _cell(char: str, style: Style, colour: bool) -> tuple[str, Style]:
    shape, ink, paper = glyph(char), foreground(style), background(style)
    if ink == paper:
        shape = _BLOCK
    elif paper != BLACK and shape != _BLOCK:
        shape, ink = Glyph(shape.code, not shape.reverse), paper
    if ink == BLACK or shape == _SPACE:
        return " ", BLACK
    ink = ink if colour else GREY
    return chr(shape.code), ink << 4 if shape.reverse else ink


def _route(pen: Pen, goal: Pen) -> bytes:
    (left, row, _), (x, y, _) = pen, goal
    direct = _steps(x - left, y - row)
    if len(direct) <= 1:
        return direct
    routes = [direct, _HOME + _steps(x, y)]
    if y > row:
        routes.insert(0, RETURN + _steps(x, y - row - 1))
    elif y > 0:
        routes.append(_steps(0, y - row - 1) + RETURN + _RIGHT * x)
    return min(routes, key=len)


def _steps(across: int, down: int) -> bytes:
    return _DOWN * down + _UP * -down + _RIGHT * across + _LEFT * -across
