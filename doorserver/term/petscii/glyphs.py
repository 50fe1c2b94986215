"""The nearest that a Commodore's mixed-case set has for each character.

That set has the light box lines, half and quarter blocks, and one shade. Discs, card suits,
diagonals and round corners are only in the other set, which has no small letters.
"""

from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from doorserver.model.charsets import ASCII
from doorserver.term.charset import characters, encode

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
