"""Layout: making boxes of text, joining them, and sharing out rows or columns among them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from doorserver.model.cues import Hands, worded
from doorserver.pages.actions import Action
from doorserver.term.frame import Box, Part, line
from doorserver.term.style import BLUE, LIGHT_CYAN
from doorserver.text import visible

NOTHING, BLANK_ROW = Box(0, 0), Box(0, 1)
ALL = 999  # rows: whatever is left


def text(*parts: Part, width: int | None = None, click: Action | None = None) -> Box:
    """One row, cut or padded to `width`."""
    row = line(*parts, width=width)
    return Box(len(row.cells), 1, click=click, lines=(row,))


def wrapped(*parts: Part, width: int, indent: int = 0, click: Action | None = None) -> Box:
    """Text broken into rows, all but the first of them indented. No text makes no rows."""
    whole = line(*(worded(part, Hands.KEYS) if isinstance(part, str) else part for part in parts))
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
    """Two boxes at the two ends of a row of this width."""
    return beside(left.sized(width - right.width), right)


def flowed(entries: Iterable[Box], width: int, gap: int) -> Box:
    """Entries in rows: each entry whole, and as many to a row as fit."""
    rows: list[list[Box]] = []
    for entry in entries:
        if not rows or sum(box.width + gap for box in rows[-1]) + entry.width > width:
            rows.append([])
        rows[-1].append(entry)
    return stack(*(beside(*row, gap=gap) for row in rows))


class Want(NamedTuple):
    """A size that something would like to grow to."""

    priority: int  # the lowest is served first, and 0 whether or not there is room
    size: int
    least: int | None = None  # if it would also take less, as little as this


def share(room: int, claims: Sequence[Sequence[Want]]) -> list[int]:
    """The size that each claim gets. Of equal priorities, the earlier claim is served first."""
    sizes = [0] * len(claims)
    wants = [(want.priority, at, want) for at, claim in enumerate(claims) for want in claim]
    for priority, at, (_, size, least) in sorted(wants, key=lambda want: want[:2]):
        given = min(size, sizes[at] + room) if priority else size
        if given > sizes[at] and given >= (size if least is None else min(size, least)):
            room -= given - sizes[at]
            sizes[at] = given
    return sizes


class Section(NamedTuple):
    """Something that can be drawn at any height that it wants."""

    draw: Callable[[int], Box]
    wants: Sequence[Want]


def cached(section: Section) -> Section:
    """A section that is drawn once for a whole crowd, whose box is then painted once."""
    return Section(cache(lambda height: section.draw(height).flattened()), section.wants)


def versions(*offered: tuple[int, Box]) -> Section:
    """A section of several boxes, each with its priority. The last to be given room is drawn."""
    by_height = {box.height: box for _, box in offered}
    return Section(by_height.__getitem__, [Want(priority, box.height) for priority, box in offered])


def fixed(box: Box, priority: int = 0) -> Section:
    return versions((priority, box))


def top_of(box: Box, *wants: Want) -> Section:
    """A section that shows as many of the box's first rows as it is given."""
    return Section(lambda height: box.sized(box.width, height), wants)


def column(sections: Sequence[Section], height: int) -> Box:
    """Sections stacked in this height. It is taller only if what must be shown is."""
    return stack(*draw_each(sections, share(height, [section.wants for section in sections])))


def draw_each(sections: Sequence[Section], heights: Sequence[int]) -> list[Box]:
    sized = zip(sections, heights, strict=True)
    return [section.draw(height) if height else NOTHING for section, height in sized]


FILLER = Section(lambda height: Box(0, height), [Want(ALL, ALL, 0)])
