"""Lays small pictures over one another, as pixels or as sketches in characters."""

from collections.abc import Iterable, Sequence
from typing import Self

from doorserver.render.art.pixels import blocks
from doorserver.term.frame import Line, Part, line
from doorserver.term.style import Style

WAVE = "~^~-"  # one of a sketched sea

Sprite = tuple[int, int, Sequence[str]]  # x, y and rows of pixels, in which a dot is clear
Sketch = tuple[int, int, Style, Sequence[str]]  # x, y, a style and rows of characters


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
