"""Lays small pictures over one another, as pixels or as sketches in characters."""

from collections.abc import Iterable, Sequence

from doorserver.render.art.pixels import blocks
from doorserver.term.frame import Canvas, Line
from doorserver.term.style import Style

WAVE = "~^~-"  # one of a sketched sea

Sprite = tuple[int, int, Sequence[str]]  # x, y and rows of pixels, in which a dot is clear
Sketch = tuple[int, int, Style, Sequence[str]]  # x, y, a style and rows of characters


def layered(width: int, backdrop: str, sprites: Iterable[Sprite]) -> list[Line]:
    """`backdrop` has a colour for each row of pixels. Later sprites lie above earlier ones."""
    scene = [[colour] * width for colour in backdrop]
    for x, y, rows in sprites:
        for down, row in enumerate(rows, y):
            for across, pixel in enumerate(row[: width - x], x):
                if pixel != ".":
                    scene[down][across] = pixel
    return blocks(["".join(row) for row in scene])


def sketch(canvas: Canvas, sketches: Iterable[Sketch]) -> None:
    """What lies behind shows before and after each row."""
    for x, y, style, rows in sketches:
        for down, row in enumerate(rows, y):
            marks = row.lstrip()
            canvas.put(x + len(row) - len(marks), down, style, marks)
