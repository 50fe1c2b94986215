"""A small bar chart, in half blocks."""

from collections.abc import Sequence

from doorserver.render.grid.parts import Parts
from doorserver.term.style import BLUE, GREY, LIGHT_GREEN

_CELLS = 64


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
            "".join(" ▄█"[max(0, min(2, bar - 2 * row))] * across for bar in halves),
        )
        for row in reversed(range(height))
    ]
