"""What a terminal can show, and the nearest that it has for each cell."""

import unicodedata
from typing import NamedTuple

from doorserver.term.frame import TAIL

UTF8, CP437, ASCII = "utf-8", "cp437", "ascii"
PLAIN = "plain"  # chosen like a charset: ASCII with no escape codes at all
AUTO = "auto"
CHOICES = {UTF8: "UTF-8", CP437: "CP437", ASCII: "ASCII", PLAIN: "plain text"}


class Look(NamedTuple):
    charset: str = ASCII
    colour: bool = False
    plain: bool = True  # scrolling text: no cursor movement, animation or clock ticks

    @classmethod
    def of(cls, choice: str, colour: bool = True) -> "Look":
        return cls() if choice == PLAIN else cls(choice, colour, False)

    @property
    def choice(self) -> str:
        return PLAIN if self.plain else self.charset

    @property
    def painted(self) -> bool:
        """Whether shapes can be made of coloured blocks, rather than outlined."""
        return self.colour and self.charset != ASCII


_NEAREST = {
    char: nearest
    for chars, nearest in {
        "─–—": "-",
        "═": "=",
        "│║▌▐": "|",
        "█▓": "#",
        "▒": ":",
        "░·∙…": ".",
        "▀“”„": '"',
        "▄": "_",
        "■": "o",
        "‘’´": "'",
        "»": ">",
        "«": "<",
        "×": "x",
    }.items()
    for char in chars
} | dict(zip("æÆðÐđĐıłŁøØœŒßþÞ", "aAdDdDilLoOoOstT", strict=True))  # no accent to take off


class _Cells(dict[int, str]):
    """A `str.translate` table that keeps one character for each cell."""

    def __init__(self, charset: str) -> None:
        self._charset = charset

    def __missing__(self, code: int) -> str:
        char = chr(code)
        box = "+" if "\u2500" <= char <= "\u257f" else "?"
        for option in (char, _NEAREST.get(char), unicodedata.normalize("NFKD", char)[0], box):
            if option and option.isprintable() and option.encode(self._charset, "ignore"):
                break
        else:
            option = "?"
        if len(self) < 4096:
            self[code] = option
        return option


_TABLES = {charset: _Cells(charset) for charset in (CP437, ASCII)}


def encode(cells: str, charset: str) -> bytes:
    """Cells as bytes that fill exactly those cells. Never 0xFF, which telnet would take."""
    if charset == UTF8:
        return cells.replace(TAIL, "").encode()
    return cells.translate(_TABLES[charset]).encode(charset)
