"""How wide each column of a list is, and in what colour."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from doorserver.names import column, short
from doorserver.pages import columns as named
from doorserver.pages.columns import Column, Content
from doorserver.pages.lists import Cell, Row
from doorserver.render.grid.parts import Parts
from doorserver.term.frame import Part
from doorserver.term.style import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW, Style


class Format(NamedTuple):
    style: Style
    cells: int = 0  # at the least; only a name is ever cut
    right: bool = False
    before: str = ""  # unless the cell is empty
    after: str = ""


_USUAL = {
    Content.RANK: Format(CYAN, 5, right=True, after="  "),
    Content.NAME: Format(GREY, 32),
    Content.NUMBER: Format(WHITE, 9, right=True),
    Content.DATE: Format(CYAN, 12),
    Content.KEY: Format(YELLOW, 9),
    Content.TERM: Format(GREY, 9),
    Content.WORDS: Format(GREY),
    Content.COMMENT: Format(CYAN, before=" "),
}
# A column that is not here has the usual format for what it holds.
_OWN = {
    named.SCORE: Format(WHITE, 6, right=True),
    named.MONTH: Format(CYAN, 9),
    named.GIVEN_AWAY_A_GAME: Format(WHITE, 20, right=True),
    named.REVIEWED: Format(CYAN, 8, right=True),
    named.RATING: Format(WHITE, 7, right=True),
    named.WON: Format(WHITE, 8, right=True),
    named.DRAWN: Format(WHITE, 7, right=True),
    named.LOST: Format(WHITE, 7, right=True),
    named.BOARD: Format(GREY, 16),
    named.DAILY_RANK: Format(CYAN, 10, right=True, after="  "),
    named.DAILY_GIVEN_AWAY: Format(CYAN, 12, right=True),
    named.STREAK: Format(WHITE, 6, right=True),
    named.BEST_STREAK: Format(WHITE, 12, right=True),
    named.FACT: Format(CYAN, 9),
    named.VALUE: Format(WHITE),
    named.CAVEAT: Format(GREY, before=" "),
    named.LADDER: Format(CYAN, 9),
    named.CARDS: Format(WHITE, 7, right=True),
    named.BEST_CARD: Format(WHITE, 7, right=True),
    named.GIVEN_AWAY: Format(WHITE, 12, right=True),
    named.TOTAL: Format(WHITE, 5, right=True),
    named.CALLER: Format(GREY, 36),
    named.CALLER_RATING: Format(WHITE, 6, right=True, after="  "),
    named.SEATED: Format(WHITE, 28, after=" "),
    named.TABLE_RULES: Format(CYAN, 9),
    named.WANTS: Format(LIGHT_GREEN, before=": "),
    named.ACCOUNT: Format(WHITE, 26, after=" "),
    named.LETTER: Format(YELLOW, 3),
    named.BOX: Format(WHITE, 14),
}


def headings(columns: Sequence[Column]) -> str:
    """One that is wider than its figures reaches back into the column before."""
    text, x = "", 0
    for it, form in zip(columns, _formats(columns), strict=True):
        x += len(form.before)
        start = x + form.cells - len(it.heading) if form.right else x
        text = text[:start].ljust(start) + it.heading
        x += form.cells + len(form.after)
    return text


def cells(columns: Sequence[Column], row: Row) -> Parts:
    parts: list[Part] = []
    for it, form, cell in zip(columns, _formats(columns), row.cells, strict=True):
        if it.content is Content.NAME:
            text = names_in(cell, form.cells)
        else:
            text = str(cell).rjust(form.cells) if form.right else str(cell).ljust(form.cells)
        style = LIGHT_GREEN if row.inviting and it.content is Content.WORDS else form.style
        parts += style, (form.before if cell != "" else "") + text + form.after
    return parts


def names_in(cell: Cell, width: int) -> str:
    """Exactly `width` cells, which several names share evenly."""
    if not isinstance(cell, tuple):
        return column(str(cell), width)
    each = max(3, (width + 2) // len(cell) - 2)
    return column(", ".join(short(name, each) for name in cell), width)


def format_of(it: Column) -> Format:
    return _OWN.get(it) or _usual(it)


def _formats(columns: Sequence[Column]) -> list[Format]:
    forms = [format_of(it) for it in columns]
    for place, (form, following) in enumerate(pairwise(forms)):
        if form.right and not (form.after or following.right or following.before):
            forms[place] = form._replace(after="  ")  # or the two would touch
    return forms


def _usual(it: Column) -> Format:
    form = _USUAL[it.content]
    if form.cells and len(it.heading) >= form.cells:
        return form._replace(cells=len(it.heading) + 2)
    return form
