"""The terminal's pixel art, as SVG. It is only for looks, so a screen reader passes it over."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from doorserver.render.art import endings, portraits
from doorserver.render.document.nodes import Node, el
from doorserver.term.art.palette import rgb

_PALETTE = ["#" + "".join(f"{level >> 4:x}" for level in rgb(colour)) for colour in range(16)]


def _svg(kind: str, rows: Sequence[str], part: str) -> Node:
    """One path for each colour, with a stroke along each run of its pixels."""
    strokes: dict[str, str] = defaultdict(str)
    for y, row in enumerate(rows):
        x = 0
        for pixel, run in groupby(row):
            length = len(list(run))
            if pixel != ".":
                strokes[pixel] += f"M{x} {y}h{length}"
            x += length
    paths = (el("path", d=it, stroke=_PALETTE[int(pixel, 16)]) for pixel, it in strokes.items())
    box = f"0 -0.5 {len(rows[0])} {len(rows)}"
    return el(f"svg.pixels.{kind}", *paths, viewBox=box, aria_hidden=True, part=part)


PORTRAITS = {
    level: _svg("portrait", rows, f"portrait {level}")
    for level, rows in portraits.PORTRAITS.items()
}
SCENES = {
    finale: _svg("finale", it.splitlines(), "finale") for finale, it in endings.SCENES.items()
}
