"""A list's columns in the room that there is. Words wrap, and what does not fit goes below."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.pages import columns as named
from doorserver.pages.columns import Column, Content
from doorserver.pages.lists import Cell, Row
from doorserver.render.grid.columns import format_of, names_in
from doorserver.render.strips import Strips, side_by_side, strip, wrapped
from doorserver.term.frame import Part
from doorserver.term.style import LIGHT_CYAN, LIGHT_GREEN
from doorserver.text import width

_LEAST = {
    Content.RANK: 3,
    Content.NAME: 10,
    Content.NUMBER: 4,
    Content.DATE: 10,
    Content.KEY: 6,
    Content.TERM: 8,
    Content.WORDS: 18,
    Content.COMMENT: 6,
}
# A column that is in neither of these still fits, by what it holds and by its heading.
_OWN_LEAST = {
    named.MONTH: 7,
    named.AVERAGE: 5,
    named.CALLER_RATING: 5,
    named.WHEREABOUTS: 16,
    named.SEATED: 20,
    named.LETTER: 1,
    named.BOX: 12,
    named.FLEET_BOT: 9,
    named.YOU: 3,
}
_BRIEF = {named.GIVEN_AWAY_A_GAME: "Given away", named.AVERAGE: "Avg."}
_FIGURES = (Content.RANK, Content.NUMBER)
_UNBROKEN = (*_FIGURES, Content.DATE, Content.KEY)
_MOST = {Content.NAME: 30, Content.TERM: 14}  # that each takes of any cells to spare
_INDENT = 2  # of the columns that go below
_ROOMY = 60  # cells, from which columns are two apart


class Slot(NamedTuple):
    column: Column
    cells: int
    content: Cell
    comment: tuple[Part, ...] = ()  # which runs on from it


def headings(columns: Sequence[Column], cells: int) -> Strips:
    rows: Strips = []
    for tier in _tiers([Slot(it, _least(it), "") for it in columns], cells):
        drawn = [_heading(slot) for slot in tier]
        height = max(map(len, drawn))
        rows += _joined(tier, [[()] * (height - len(it)) + it for it in drawn], bool(rows), cells)
    return rows


def row_strips(columns: Sequence[Column], row: Row, cells: int) -> Strips:
    """They depend on no other row, so a row is as tall on one page as on another."""
    slots = [Slot(it, _least(it, cell), cell) for it, cell in zip(columns, row.cells, strict=True)]
    rows: Strips = []
    for tier in _tiers(slots, cells):
        rows += _joined(tier, [_drawn(slot, row.inviting) for slot in tier], bool(rows), cells)
    return rows or [()]


def _title(column: Column) -> str:
    if column.content is Content.RANK and column.heading:
        return "#"
    return _BRIEF.get(column, column.heading)


def _least(column: Column, cell: Cell = "") -> int:
    words = map(len, _title(column).split())
    own = width(str(cell)) if column.content in _UNBROKEN else 0
    return max(_OWN_LEAST.get(column, _LEAST[column.content]), own, *words)


def _gap(cells: int) -> int:
    return 2 if cells >= _ROOMY else 1


def _tiers(slots: Sequence[Slot], cells: int) -> list[list[Slot]]:
    """The columns that stand side by side, and those that go below them."""
    tiers: list[list[Slot]] = []
    spare: list[int] = []
    for slot in slots:
        last = tiers[-1][-1] if tiers else None
        if last and (last.column.content, slot.column.content) == (Content.WORDS, Content.COMMENT):
            form = format_of(slot.column)
            comment = (form.style, f"{form.before}{slot.content}") if slot.content else ()
            tiers[-1][-1] = last._replace(comment=(*last.comment, *comment))
        elif last and slot.cells + _gap(cells) <= spare[-1]:
            tiers[-1].append(slot)
            spare[-1] -= slot.cells + _gap(cells)
        else:
            spare.append(cells - slot.cells - (_INDENT if tiers else 0))
            tiers.append([slot])
    return [_widened(tier, max(0, room)) for tier, room in zip(tiers, spare, strict=True)]


def _widened(tier: list[Slot], spare: int) -> list[Slot]:
    """Words take all that names leave, and where there are no words, a term may grow."""
    has_words = any(it.column.content is Content.WORDS for it in tier)
    growing = (Content.NAME, Content.WORDS if has_words else Content.TERM, Content.COMMENT)
    for content in growing:
        for place, slot in enumerate(tier):
            if slot.column.content is content:
                more = max(0, min(spare, _MOST.get(content, slot.cells + spare) - slot.cells))
                tier[place], spare = slot._replace(cells=slot.cells + more), spare - more
    return tier


def _heading(slot: Slot) -> Strips:
    rows = wrapped(LIGHT_CYAN, _title(slot.column), cells=slot.cells)
    if slot.column.content in _FIGURES:
        return [strip(LIGHT_CYAN, it.line.text.rjust(slot.cells)) for (it,) in rows]
    return rows


def _drawn(slot: Slot, inviting: bool) -> Strips:
    style, content = format_of(slot.column).style, slot.column.content
    if content is Content.NAME:
        return [strip(style, names_in(slot.content, slot.cells))]
    if content in _FIGURES:
        return [strip(style, str(slot.content).rjust(slot.cells))]
    style = LIGHT_GREEN if inviting and content is Content.WORDS else style
    return wrapped(style, str(slot.content), *slot.comment, cells=slot.cells)


def _joined(tier: Sequence[Slot], drawn: Sequence[Strips], below: bool, cells: int) -> Strips:
    rows: Strips = []
    x = _INDENT if below else 0
    for slot, its_rows in zip(tier, drawn, strict=True):
        rows = side_by_side(rows, x, its_rows)
        x += slot.cells + _gap(cells)
    return rows
