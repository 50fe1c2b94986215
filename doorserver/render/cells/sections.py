"""Sharing out rows, or columns, among things that want more than there are."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from doorserver.render.cells.boxes import NOTHING, stack
from doorserver.term.frame import Box

ALL = 999  # rows: whatever is left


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


def elastic(draw: Callable[[int], Box], *wants: Want) -> Section:
    return Section(draw, wants)


def shared(section: Section) -> Section:
    """For a crowd, all of whom then have the same box, which is painted once."""
    return Section(cache(lambda height: section.draw(height).flattened()), section.wants)


def versions(*offered: tuple[int, Box]) -> Section:
    """Each is a priority and a box. The last that has been given room is drawn."""
    by_height = {box.height: box for _, box in offered}
    return Section(by_height.__getitem__, [Want(it, box.height) for it, box in offered])


def fixed(box: Box, priority: int = 0) -> Section:
    return versions((priority, box))


def top_of(box: Box, *wants: Want) -> Section:
    """As many of its first rows as it is given."""
    return elastic(lambda height: box.sized(box.width, height), *wants)


def column(sections: Sequence[Section], height: int) -> Box:
    """It is taller than `height` only if what must be shown is."""
    return stack(*drawn(sections, share(height, [it.wants for it in sections])))


def drawn(sections: Sequence[Section], heights: Sequence[int]) -> list[Box]:
    sized = zip(sections, heights, strict=True)
    return [section.draw(height) if height else NOTHING for section, height in sized]


FILLER = Section(lambda height: Box(0, height), [Want(ALL, ALL, 0)])
