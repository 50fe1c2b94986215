"""Making boxes of text, and joining them."""

from collections.abc import Iterable

from doorserver.model.cues import Hands, worded
from doorserver.pages.actions import Action
from doorserver.term.frame import Box, Part, line
from doorserver.term.style import BLUE, LIGHT_CYAN
from doorserver.text import visible

NOTHING, BLANK_ROW = Box(0, 0), Box(0, 1)


def text(*parts: Part, width: int | None = None, click: Action | None = None) -> Box:
    """One row, cut or padded to `width`."""
    row = line(*parts, width=width)
    return Box(len(row.cells), 1, click=click, lines=(row,))


def wrapped(*parts: Part, width: int, indent: int = 0, click: Action | None = None) -> Box:
    """All but the first row are indented. No text makes no rows."""
    whole = line(*(worded(it, Hands.KEYS) if isinstance(it, str) else it for it in parts))
    return Box.of(list(whole.broken(width, indent)), click)


def heading(title: str, width: int, corner: Box = NOTHING, click: Action | None = None) -> Box:
    """A rule with a title in it. A title that is too long for that stands alone."""
    room = width - corner.width
    if len(line(title).cells) + 2 > room:
        return beside(wrapped(LIGHT_CYAN, title, width=room, click=click), corner)
    lead = (BLUE, "─ ", LIGHT_CYAN, visible(title), " ") if title else ()
    return beside(text(*lead, BLUE, "─" * room, width=room, click=click), corner)


def stack(*boxes: Box, click: Action | None = None) -> Box:
    places, width, y = [], 0, 0
    for box in boxes:
        places.append((0, y, box.width, box.height))
        y += box.height
        if box.width > width:
            width = box.width
    return Box(width, y, boxes, places, click)


def beside(*boxes: Box, gap: int = 0, click: Action | None = None) -> Box:
    places, x, height = [], 0, 0
    for box in boxes:
        places.append((x, 0, box.width, box.height))
        x += box.width + gap
        if box.height > height:
            height = box.height
    return Box(max(0, x - gap), height, boxes, places, click)


def apart(left: Box, right: Box, width: int) -> Box:
    return beside(left.sized(width - right.width), right)


def flowed(entries: Iterable[Box], width: int, gap: int) -> Box:
    """Each entry whole, and as many to a row as fit."""
    rows: list[list[Box]] = []
    for entry in entries:
        if not rows or sum(it.width + gap for it in rows[-1]) + entry.width > width:
            rows.append([])
        rows[-1].append(entry)
    return stack(*(beside(*row, gap=gap) for row in rows))
