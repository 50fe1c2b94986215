"""The bots' portraits in a row, each over its captions."""

from collections.abc import Sequence

from doorserver.pages.actions import Action
from doorserver.render.art.small_portraits import WIDTH, small_portrait
from doorserver.render.narrow.parts import picture
from doorserver.render.strips import Strips, clickable, indented, side_by_side
from doorserver.term.look import Look


def gallery(bots: Sequence[tuple[str, Strips, Action | None]], look: Look) -> Strips:
    """Each bot is a level, its captions, and what a click on it asks for."""
    rows: Strips = []
    pitch = (look.columns + 1) // len(bots)
    for place, (level, captions, click) in enumerate(bots):
        column = picture(small_portrait(level, look)) + captions
        rows = side_by_side(rows, place * pitch, [clickable(row, click) for row in column])
    return indented(rows, (pitch - WIDTH) // 2)
