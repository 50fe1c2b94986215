"""A list: its tabs, its headings, and as many items as fit."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.pages.actions import Choose, Open
from doorserver.pages.columns import Column
from doorserver.pages.lists import (
    Bookmark,
    Chart,
    Item,
    ListBody,
    Paragraph,
    Row,
    ScoreChart,
    Sentence,
    Shelf,
    Subtable,
)
from doorserver.render.grid.chart import chart, score_chart
from doorserver.render.grid.lists import page_number
from doorserver.render.grid.parts import remark_rows
from doorserver.render.grid.shelf import shelf_rows
from doorserver.render.narrow.columns import headings, row_strips
from doorserver.render.narrow.parts import rule
from doorserver.render.rendering import LIST_ITEMS
from doorserver.render.strips import (
    GAP,
    Strip,
    Strips,
    clickable,
    filling,
    first_to_fit,
    fitted,
    flowed,
    indented,
    strip,
    strips,
    text_of,
    wrapped,
)
from doorserver.term.frame import COLUMNS
from doorserver.term.look import Look
from doorserver.term.style import BLACK, BLUE, CYAN, DARK, GREY, WHITE, YELLOW, on

_CHART_ROWS, _CHART_LABELS, _SCORE_ROWS = 4, 9, 7
_LEAST_SPLIT = 3  # rows of a paragraph that are worth beginning at the foot of a page


class ListPage(NamedTuple):
    rows: list[tuple[int, Strip]]  # each with its item's place on the page
    following: Bookmark | None


def page_of(
    items: Sequence[Item], columns: Sequence[Column], start: Bookmark, look: Look
) -> ListPage:
    """Only a paragraph is split, or an item that is taller than a page."""
    cells = look.columns - 1
    height = max(1, look.rows - 3 - 2 * _bar_rows(look) - len(headings(columns, cells)))
    rows: list[tuple[int, Strip]] = []
    for place, item in enumerate(items):
        skipped = 0 if place else start.part
        drawn = _rows(item, columns, cells)[skipped:]
        gap = [GAP] if rows and isinstance(item, Paragraph | ScoreChart | Shelf | Subtable) else []
        room = height - len(rows) - len(gap)
        may_split = not place or (isinstance(item, Paragraph) and room >= _LEAST_SPLIT)
        if place == LIST_ITEMS or (len(drawn) > room and not may_split):
            return ListPage(rows, Bookmark(start.item + place))
        rows += [(place, row) for row in gap + drawn[:room]]
        if len(drawn) > room:
            return ListPage(rows, Bookmark(start.item + place, skipped + room))
    return ListPage(rows, None)


def list_rows(body: ListBody, look: Look, height: int) -> Strips:
    """A long note or a banner takes the rules' rows, and then the tabs', before any item's."""
    cells = look.columns
    shown = page_of(body.items, body.columns, body.start, look).rows
    rows = [
        _marked(row, place, body.picked, cells, first=not at or shown[at - 1][0] != place)
        for at, (place, row) in enumerate(shown)
    ]
    if not body.items:
        rows = indented(wrapped(DARK, body.empty, cells=cells - 1), 1)
    rows = indented(headings(body.columns, cells - 1), 1) + rows
    tabs, foot = _tabs(body, look), rule(page_number(body), cells)
    above = [*tabs, rule("", cells)]
    if len(above) + len(rows) >= height:
        above = tabs
    if len(above) + len(rows) < height:
        return [*filling(above + rows, height - 1), foot]
    return first_to_fit([tabs + rows, rows], height)


def shows_all(body: ListBody, look: Look, height: int) -> bool:
    rows, following = page_of(body.items, body.columns, body.start, look)
    return not following and len(rows) + len(headings(body.columns, look.columns - 1)) <= height


def _bar_rows(look: Look) -> int:
    """Kept for the tabs, and as many again for the keys: a page's length depends on neither."""
    return 1 if look.columns == COLUMNS else 2


def _tabs(body: ListBody, look: Look) -> Strips:
    """If their labels do not fit, only the chosen one has its own."""
    if len(body.tabs) < 2:
        return []
    versions = [
        flowed((_tab(body, place, labelled) for place in range(len(body.tabs))), look.columns, gap)
        for labelled, gap in ((True, 2), (True, 1), (False, 1))
    ]
    fewest = min(len(versions[1]), _bar_rows(look) + 1)
    return first_to_fit(versions, fewest)


def _tab(body: ListBody, place: int, labelled: bool) -> Strip:
    label, click = body.tabs[place], Choose(place)
    if place == body.tab:
        return strip(BLACK | on(CYAN), f"{place + 1}>{label}", click=click)
    return strip(YELLOW, f"{place + 1}", CYAN, f" {label}" if labelled else "", click=click)


def _marked(row: Strip, place: int, picked: int | None, cells: int, first: bool) -> Strip:
    if picked is None:
        return strip(" ") + row
    if place == picked:
        mark = (YELLOW | on(BLUE), ">" if first else " ")
        return strip(*mark, WHITE | on(BLUE), text_of(row), width=cells, click=Open(place))
    return clickable(fitted(strip(" ") + row, cells), Open(place))


def _rows(item: Item, columns: Sequence[Column], cells: int) -> Strips:
    match item:
        case Row():
            return row_strips(columns, item, cells)
        case Sentence():
            return wrapped(GREY, item.text, cells=cells, indent=1)
        case Paragraph():
            return wrapped(GREY, item.text, cells=cells)
        case Remark():
            return strips(remark_rows(item, cells))
        case Chart():
            room = cells - _CHART_LABELS
            return strips(chart(item.values[-room:], _CHART_ROWS, room))
        case ScoreChart():
            return strips(score_chart(item, _SCORE_ROWS, cells))
        case Shelf():
            return strips(shelf_rows(item, cells))
        case Subtable():
            rows = (it for row in item.rows for it in row_strips(item.columns, row, cells))
            return [*headings(item.columns, cells), *rows]
