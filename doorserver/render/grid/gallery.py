"""The bots side by side, each portrait over a name and a description."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.pages.actions import Action
from doorserver.render.art import portraits
from doorserver.render.grid.parts import Parts
from doorserver.term.frame import Canvas
from doorserver.term.look import Look
from doorserver.term.style import GREY
from doorserver.text import wrap

_PITCH, _CELLS = 20, 18


class Likeness(NamedTuple):
    level: str
    name: Parts
    description: str
    click: Action | None = None


def draw_gallery(canvas: Canvas, y: int, bots: Sequence[Likeness], look: Look) -> None:
    for place, (level, name, description, click) in enumerate(bots):
        rows: list[Parts] = [it.parts() for it in portraits.portrait(level, look)]
        rows += [name, *((GREY, row) for row in wrap(description, _CELLS))]
        for row, parts in enumerate(rows, y):
            canvas.put(1 + place * _PITCH, row, *parts, width=_CELLS, click=click)
