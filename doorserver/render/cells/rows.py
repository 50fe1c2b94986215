"""Rows of figures and words in columns. Words wrap, and what does not fit is said below."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.names import several, short
from doorserver.pages.actions import Action
from doorserver.pages.blocks import Cell, Row, Rows
from doorserver.pages.columns import Column, Content
from doorserver.render.cells.boxes import Want, beside, share, stack, text, wrapped
from doorserver.render.cells.stage import TWO_COLUMNS
from doorserver.term.caps import NARROWEST
from doorserver.term.frame import Box, Line
from doorserver.term.style import (
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    WHITE,
    YELLOW,
    Style,
    on,
)
from doorserver.text import width as width_of


class Format(NamedTuple):
    """How a column is drawn."""

    style: Style
    least: int = 99  # columns that it can be squeezed into
    priority: int = 1  # of its claim to more
    usual: int = 0  # columns, where they can be spared, so that a list's pages look alike
    right: bool = False


_FORMATS = {
    Content.RANK: Format(CYAN, usual=3, right=True),
    Content.KEY: Format(YELLOW),
    Content.NAME: Format(GREY, 8, usual=24),
    Content.NUMBER: Format(WHITE, usual=5, right=True),
    Content.DATE: Format(CYAN),
    Content.TERM: Format(GREY, 18, 2),
    Content.WORDS: Format(GREY, 19, 3),
    Content.LABEL: Format(CYAN, 18, 2),
    Content.VALUE: Format(WHITE, 19, 3),
    Content.COMMENT: Format(CYAN, 20, 2),
}
_INDENT = 2  # of the columns that go below
_WHOLE_HEADING, _USUAL, _GAP, _WIDE_GAP = 4, 5, 8, 99  # priorities


class RowLayout:
    """The layout of some rows at one width."""

    def __init__(self, columns: Sequence[Column], rows: Sequence[Row], width: int) -> None:
        self._columns, self._width = columns, width
        claims, self._below, room = {}, list[int](), width + 1
        for at, column in enumerate(columns):
            if column.heading or any(row.cells[at] != "" for row in rows):
                claim = _claim(column, [row.cells[at] for row in rows], width - _INDENT)
                if (room := room - claim[0].size - 1) >= 0:
                    claims[at] = claim
                else:
                    self._below.append(at)
        between = len(claims) - 1
        gaps = [Want(0, between), Want(_GAP, 2 * between), Want(_WIDE_GAP, 3 * between)]
        *widths, spaces = share(width, [*claims.values(), gaps])
        self._widths, self._gap = dict(zip(claims, widths, strict=True)), spaces // max(1, between)

    def headings(self) -> Box:
        words = [self._heading(self._columns[at], width) for at, width in self._widths.items()]
        height = max((box.height for box in words), default=0)
        at_the_foot = (box.sized(box.width, height, y=height - box.height) for box in words)
        return beside(*at_the_foot, gap=self._gap)

    def row(self, row: Row) -> Box:
        cells = (self._cell(row, at, width).sized(width) for at, width in self._widths.items())
        rest = filter(None, (self._columns[at].with_heading(row.cells[at]) for at in self._below))
        below = wrapped(CYAN, ", ".join(rest), width=self._width - _INDENT)
        return stack(beside(*cells, gap=self._gap), below.indented(_INDENT))

    def _heading(self, column: Column, width: int) -> Box:
        rows = wrapped(column.heading, width=width).lines
        align = str.rjust if _FORMATS[column.content].right else str.ljust
        aligned = (text(LIGHT_CYAN, align(row.text.rstrip(), width)) for row in rows)
        return stack(*aligned).sized(width)

    def _cell(self, row: Row, at: int, width: int) -> Box:
        content, cell = self._columns[at].content, row.cells[at]
        form = _FORMATS[content]
        is_lit = row.inviting and content in (Content.WORDS, Content.COMMENT)
        style = LIGHT_GREEN if is_lit else form.style
        if isinstance(cell, tuple):
            return text(style, several(cell, width))
        if content is Content.NAME:
            return text(style, short(str(cell), width))
        if form.right:
            return text(style, str(cell).rjust(width))
        return wrapped(style, str(cell), width=width)


def margin_of(width: int) -> int:
    return 2 if width >= TWO_COLUMNS else int(width > NARROWEST)


def rows_of(block: Rows, width: int, margin: int) -> Box:
    margin = max(margin, any(row.picked for row in block.rows))
    layout = RowLayout(block.columns, block.rows, width - margin)
    rows = (
        with_margin(layout.row(row), width, margin, row.picked, row.action) for row in block.rows
    )
    return stack(layout.headings().indented(margin), *rows)


def with_margin(box: Box, width: int, margin: int, picked: bool, click: Action | None) -> Box:
    """An entry behind its margin, in which one that is picked has a mark."""
    box = box.sized(width, x=margin)
    if not picked:
        return stack(box, click=click)
    rows = box.under(text(YELLOW, ">"), 0, 0).lines
    lit = [Line(cells, bytes(style | on(BLUE) for style in styles)) for cells, styles in rows]
    return Box.of(lit, click)


def _claim(column: Column, cells: Sequence[Cell], room: int) -> list[Want]:
    form = _FORMATS[column.content]
    texts = (", ".join(cell) if isinstance(cell, tuple) else str(cell) for cell in cells)
    whole = max(map(width_of, texts), default=0)
    least = max([min(whole, form.least, room), *map(len, column.heading.split())])
    return [
        Want(0, least),
        Want(form.priority, whole, 0),
        Want(_WHOLE_HEADING, len(column.heading)),
        *(Want(_USUAL + size, size) for size in range(form.usual + 1)),  # so that all grow alike
    ]
