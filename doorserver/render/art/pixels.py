"""Making pictures: of pixels, two to a cell, or of sketches in characters, laid over each other."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from doorserver.model.players import ASCII
from doorserver.term.frame import Line, Part, line
from doorserver.term.style import (
    BLACK,
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_RED,
    RED,
    WHITE,
    YELLOW,
    Style,
    foreground,
    on,
)

# Two colours mixed by a shade. That takes a whole cell: half of one gets the first colour.
_BLENDS = {
    "F": (WHITE | on(CYAN), "▓"),
    "S": (WHITE | on(GREY), "▒"),
    "B": (LIGHT_CYAN | on(BLUE), "▒"),
    "E": (YELLOW | on(RED), "▓"),
    "C": (LIGHT_RED | on(RED), "▒"),
    "[": (BLUE, "▌"),
    "(": (RED, "▌"),
}
WAVE = "~^~-"  # one of a sketched sea

Sprite = tuple[int, int, Sequence[str]]  # x, y and rows of pixels, in which a dot is clear


def blocks(rows: Sequence[str]) -> list[Line]:
    """Rows of pixels as half blocks. Each is a lower-case hex colour, a blend, or a black dot."""
    return [
        line(*(part for pair in zip_longest(*two, fillvalue=".") for part in _cell(*pair)))
        for two in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def tinted(rows: Iterable[str], colours: Iterable[str]) -> list[str]:
    """Rows of pixels in which each # has taken the colour of its row."""
    return [row.replace("#", colour) for row, colour in zip(rows, colours, strict=True)]


def silhouette(rows: Sequence[str], charset: str) -> list[str]:
    """Rows of pixels as characters, with no colour."""
    marks = ' ",#' if charset == ASCII else " ▀▄█"  # for neither half, the top, the bottom and both
    return [
        "".join(marks[(a != ".") + 2 * (b != ".")] for a, b in zip_longest(*two, fillvalue="."))
        for two in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def _cell(upper: str, lower: str) -> tuple[Part, Part]:
    """The cell for two pixels. A background cannot be bright, so the lower may be dimmed."""
    if upper == lower and upper in _BLENDS:
        return _BLENDS[upper]
    top, bottom = _colour(upper), _colour(lower)
    if top == bottom:
        return (top, "█") if top > GREY else (on(top), " ")
    if top == BLACK or bottom > GREY >= top:
        return bottom | on(top), "▄"
    return top | on(bottom), "▀"


def _colour(pixel: str) -> int:
    if pixel in _BLENDS:
        return foreground(_BLENDS[pixel][0])
    return BLACK if pixel == "." else int(pixel, 16)


class Canvas:
    """Lines that are drawn on, as far as their edges."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self.lines = width, [line(width=width)] * height

    def stamp(self, x: int, y: int, lines: Iterable[Line]) -> None:
        for row, drawn in enumerate(lines, y):
            if 0 <= x < self._width and row < len(self.lines):
                self.lines[row] = self.lines[row].overlaid(x, drawn).fitted(self._width)

    def put(self, x: int, y: int, *parts: Part) -> None:
        self.stamp(x, y, [line(*parts)])

    def sketch(self, x: int, y: int, style: Style, rows: Iterable[str]) -> None:
        """Draw rows of characters. What lies behind shows before and after each row."""
        for down, row in enumerate(rows, y):
            marks = row.lstrip()
            self.put(x + len(row) - len(marks), down, style, marks)


def layered(width: int, backdrop: str, sprites: Iterable[Sprite]) -> list[Line]:
    """Sprites, the later above the earlier, on a backdrop with a colour for each row of pixels."""
    scene = [[colour] * width for colour in backdrop]
    for x, y, rows in sprites:
        for down, row in enumerate(rows, y):
            for across, pixel in enumerate(row[: width - x], x):
                if pixel != ".":
                    scene[down][across] = pixel
    return blocks(["".join(row) for row in scene])
