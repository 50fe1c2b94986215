"""The graph of the chance to win: the players share each column, the chosen one at its foot."""

from collections.abc import Sequence
from itertools import accumulate

from doorserver.names import short_apart
from doorserver.pages.blocks import Graph
from doorserver.render.cells.boxes import flowed, stack, text, wrapped
from doorserver.term.frame import Box, Part
from doorserver.term.style import (
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    YELLOW,
    Style,
)

_BANDS = ((LIGHT_GREEN, "█"), (LIGHT_RED, "░"), (CYAN, "▒"), (GREY, "="))
_SCALE, _WIDEST_TURN = 5, 4  # columns


def graph(block: Graph, width: int, height: int) -> Box:
    """The turning point has a mark under it. In a narrow place, some turns are left out."""
    count, room = len(block.chances), width - _SCALE
    across = min(_WIDEST_TURN, room // count) * count or room
    turns = [((column + 1) * count - 1) // across for column in range(across)]
    seats = sorted(range(len(block.names)), key=lambda seat: seat != block.seat)
    rows = []
    for row in reversed(range(height)):
        scale = {height - 1: "100%", height // 2: "50%", 0: "0%"}.get(row, "")
        cells: list[Part] = [CYAN, scale.rjust(_SCALE - 1), BLUE, "│"]
        for turn in turns:
            cells += _cell([block.chances[turn][seat] * height for seat in seats], row)
        rows.append(text(*cells))
    point = next(column for column, turn in enumerate(turns) if turn >= block.turning_point)
    names = short_apart(block.names, 16)
    keys = (text(*band, GREY, f" {names[seat]}") for band, seat in zip(_BANDS, seats, strict=False))
    legend = flowed((text(LIGHT_CYAN, "Chance to win"), *keys), width, 2)
    mark = text(YELLOW, "^ turning point").indented(_SCALE + point)
    if mark.width > width:
        mark = text(YELLOW, "turning point ^".rjust(_SCALE + point + 1))
    return stack(legend, *rows, mark, wrapped(GREY, block.story, width=width))


def _cell(heights: Sequence[float], row: int) -> tuple[Style, str]:
    """The band that crosses the middle of the row. The first can also end halfway up it."""
    if round(2 * heights[0]) == 2 * row + 1:
        return _BANDS[0][0], "▄"
    return _BANDS[sum(top < row + 0.5 for top in accumulate(heights))]
