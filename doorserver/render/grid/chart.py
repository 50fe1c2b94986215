"""Small bar charts, in half blocks."""

from collections.abc import Sequence

from doorserver.pages.lists import ScoreChart
from doorserver.render.grid.parts import Parts
from doorserver.term.frame import Part
from doorserver.term.style import BLUE, CYAN, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW

_CELLS = 64
_AXIS_CELLS, _BAR_CELLS = 4, 3


def chart(values: Sequence[float], height: int, cells: int = _CELLS) -> list[Parts]:
    """The lowest value gets the shortest bar, and the highest the full height."""
    if not values:
        return []
    low, high = min(values), max(values)
    halves = [1 + round((value - low) / (high - low or 1) * (2 * height - 1)) for value in values]
    across = min(4, cells // len(values))
    labels = {height - 1: f"{high:.0f}", 0: f"{low:.0f}"}
    return [
        (
            *(GREY, f"{labels.get(row, ''):>7} ", BLUE, "│", LIGHT_GREEN),
            "".join(_block(bar, row) * across for bar in halves),
        )
        for row in reversed(range(height))
    ]


def score_chart(item: ScoreChart, height: int, cells: int) -> list[Parts]:
    """As many of the latest as fit, each over its figure. Bars stand on zero, and par is a line."""
    room = (cells - _AXIS_CELLS - 1) // (_BAR_CELLS + 1)
    scores = item.scores[-room:]
    # Par lies at the middle of a row, so that the line never crosses a bar that is under it.
    par_row = max(1, min(height - 2, int(item.par / max(scores) * height - 0.5)))
    half = item.par / (2 * par_row + 1)
    bars = [
        (round(it / half), LIGHT_GREEN) if it > item.par else (max(1, int(it / half)), CYAN)
        for it in scores
    ]
    labels = {par_row: "par", par_row - 1: f"{item.par:.0f}"}
    rows: list[Parts] = [(LIGHT_CYAN, "Recent scores", GREY, ", oldest first")]
    for row in reversed(range(height)):
        label, line = labels.get(row, ""), "─" if row == par_row else " "
        parts: list[Part] = [YELLOW, label.ljust(_AXIS_CELLS), BLUE, "│"]
        for halves, style in bars:
            block = _block(halves, row)
            parts += (YELLOW, line * _BAR_CELLS) if block == " " else (style, block * _BAR_CELLS)
            parts += YELLOW, line
        rows.append((*parts, YELLOW, line * (_BAR_CELLS + 1) * (room - len(bars))))
    figures = "".join(f"{score:^{_BAR_CELLS}}".ljust(_BAR_CELLS + 1) for score in scores)
    return [*rows, (" " * (_AXIS_CELLS + 1), WHITE, figures)]


def _block(halves: int, row: int) -> str:
    return " ▄█"[max(0, min(2, halves - 2 * row))]
