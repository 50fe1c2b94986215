"""What a terminal can show, and the nearest that it has for each cell."""

import unicodedata

from doorserver.model.players import ASCII, CP437, UTF8
from doorserver.term.frame import TAIL

# What a PC draws for the control codes.
PICTURES = dict(
    zip(map(chr, (*range(1, 32), 127)), "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂", strict=True)
)
# The shapes that look the same as another whose ink and paper have changed places.
INVERSES = dict(zip(" ▀▄▌▐░▒▓", "█▄▀▐▌▓▒░", strict=True))

# The control bytes that BBS terminals draw, and that nothing on the way acts on. Synchronet takes
# 1 and WWIV takes 3 as the start of a code, and a terminal answers 5, so a neighbour stands in.
# 22 and 25 are Avatar's, 24 is ZMODEM's, and the rest move the cursor or control the line.
_SENDABLE = {PICTURES[code]: code for code in "\x02\x04\x06\x10\x12\x14\x15\x17\x1c\x1d\x1e\x1f"}
_SENDABLE |= {"☺": _SENDABLE["☻"], "♥": _SENDABLE["♦"], "♣": _SENDABLE["♠"]}

# Cells that only art can hold. They are private-use characters, which `frame.line` takes out of
# all text, so nothing that a player types can become a control byte.
_PICTURE_CELLS = {char: chr(0xE000 + place) for place, char in enumerate(_SENDABLE)}
_INVERTED_CELLS = {char: chr(0xE100 + place) for place, char in enumerate(INVERSES)}
_AS_DRAWN = {ord(cell): char for char, cell in (_PICTURE_CELLS | _INVERTED_CELLS).items()}
_AS_PAINTED = _AS_DRAWN | {ord(cell): INVERSES[char] for char, cell in _INVERTED_CELLS.items()}
_UNINVERTED = {ord(cell): char for char, cell in _INVERTED_CELLS.items()}


def art_cell(char: str) -> str:
    """The cell for a character of the sysop's art, which CP437 may send as a control byte."""
    return _PICTURE_CELLS.get(char, char)


def inverted_cell(char: str) -> str:
    """A cell that is the inverse of `char`, except in ASCII, which has no shapes to invert."""
    return _INVERTED_CELLS[char]


def uninverted(cells: str) -> str:
    """The cells with no inverses, for a terminal that has no ink and paper to swap."""
    return cells.translate(_UNINVERTED)


def characters(cells: str) -> str:
    """Cells as Unicode draws them."""
    return cells if cells.isascii() else cells.translate(_AS_PAINTED)


# A look-alike that only CP437 has must have one of its own here.
_NEAREST = {
    char: nearest
    for chars, nearest in {
        "─–—¯‾⌐¬↔": "-",
        "═≡": "=",
        "│║▌▐¦↕↨⌠⌡": "|",
        "█▓": "#",
        "▒÷": ":",
        "░·∙…": ".",
        "▀“”„¨": '"',
        "▄": "_",
        "■○☺☻°¤♂♀": "o",
        "▬◘◙": "■",
        "•": "∙",
        "♥♦♣♠☼": "*",
        "‘’´": "'",
        "¸": ",",
        "»►→≥": ">",
        "«◄←≤": "<",
        "▲↑⌂": "^",
        "▼↓√": "v",
        "‼¡": "!",
        "×": "x",
        "±": "+",
        "≈": "~",
        "∞": "8",
    }.items()
    for char in chars
}
_NEAREST |= zip("æÆðÐđĐıłŁøØœŒßþÞ", "aAdDdDilLoOoOstT", strict=True)  # no accent to take off
_NEAREST |= zip("♪♫¶§∟¢£¥₧ƒ©®µ∩", "ddPSLcLYPfcrun", strict=True)
_NEAREST |= zip("αΓπΣστΦΘΩδφε", "arnEotOOOdoe", strict=True)  # the Greek of CP437, by its shape


class _Cells(dict[int, str]):
    """A `str.translate` table that keeps one character for each cell."""

    def __init__(self, charset: str, art: dict[int, str]) -> None:
        self._charset, self._art = charset, art

    def __missing__(self, code: int) -> str:
        char = self._art.get(code, chr(code))
        near = _NEAREST.get(char, "")
        box = "+" if "\u2500" <= char <= "\u257f" else "?"
        for option in (char, near, _NEAREST.get(near), unicodedata.normalize("NFKD", char)[0], box):
            if option and option.isprintable() and option.encode(self._charset, "ignore"):
                break
        else:
            option = "?"
        if len(self) < 4096:
            self[code] = option
        return option


_TABLES = {CP437: _Cells(CP437, _AS_PAINTED), ASCII: _Cells(ASCII, _AS_DRAWN)}
_TABLES[CP437].update({ord(_PICTURE_CELLS[char]): code for char, code in _SENDABLE.items()})


def encode(cells: str, charset: str) -> bytes:
    """Cells as bytes that fill exactly those cells. Never 0xFF, which telnet would take."""
    if charset == UTF8:
        return characters(cells).replace(TAIL, "").encode()
    return cells.translate(_TABLES[charset]).encode(charset)
