"""Making pictures: of pixels, two to a cell, or of sketches in characters, laid over each other."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Self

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
Sketch = tuple[int, int, Style, Sequence[str]]  # x, y, a style and rows of characters


def blocks(rows: Sequence[str]) -> list[Line]:
    """A pixel is a colour's number in lower-case hexadecimal, a blend, or a dot for black."""
    return [
        line(*(part for pair in zip_longest(*two, fillvalue=".") for part in _cell(*pair)))
        for two in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def tinted(rows: Iterable[str], colours: Iterable[str]) -> list[str]:
    """Each # takes the colour of its row."""
    return [row.replace("#", colour) for row, colour in zip(rows, colours, strict=True)]


def silhouette(rows: Sequence[str], charset: str) -> list[str]:
    """With no colour."""
    marks = ' ",#' if charset == ASCII else " ▀▄█"  # for neither half, the top, the bottom and both
    halves = ((False, False), (True, False), (False, True), (True, True))
    by_halves = dict(zip(halves, marks, strict=True))
    return [
        "".join(by_halves[a != ".", b != "."] for a, b in zip_longest(*two, fillvalue="."))
        for two in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def _cell(upper: str, lower: str) -> tuple[Part, Part]:
    """A background cannot be bright, so of two bright pixels the lower one is dimmed."""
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
        self._width, self._lines = width, [line(width=width)] * height

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(self._lines)

    def stamp(self, x: int, y: int, lines: Iterable[Line]) -> Self:
        for row, drawn in enumerate(lines, y):
            if 0 <= x < self._width and row < len(self._lines):
                self._lines[row] = self._lines[row].overlaid(x, drawn).fitted(self._width)
        return self

    def put(self, x: int, y: int, *parts: Part) -> None:
        self.stamp(x, y, [line(*parts)])

    def sketch(self, sketches: Iterable[Sketch]) -> Self:
        """What lies behind shows before and after each row."""
        for x, y, style, rows in sketches:
            for down, row in enumerate(rows, y):
                marks = row.lstrip()
                self.put(x + len(row) - len(marks), down, style, marks)
        return self


def layered(width: int, backdrop: str, sprites: Iterable[Sprite]) -> list[Line]:
    """`backdrop` has a colour for each row of pixels. Later sprites lie above earlier ones."""
    scene = [[colour] * width for colour in backdrop]
    for x, y, rows in sprites:
        for down, row in enumerate(rows, y):
            for across, pixel in enumerate(row[: width - x], x):
                if pixel != ".":
                    scene[down][across] = pixel
    return blocks(["".join(row) for row in scene])
