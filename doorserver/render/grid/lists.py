"""A list: its tabs, its headings, and one page of its items."""

from collections.abc import Sequence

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
from doorserver.render.grid.bars import check_fit
from doorserver.render.grid.chart import chart, score_chart
from doorserver.render.grid.columns import cells, headings
from doorserver.render.grid.parts import Parts, heading, remark_rows
from doorserver.render.grid.shelf import shelf_rows
from doorserver.render.rendering import LIST_ITEMS
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.style import BLACK, BLUE, CYAN, DARK, GREY, LIGHT_CYAN, YELLOW, on
from doorserver.text import wrap

_ROWS = LIST_ITEMS  # as an item takes at least one
_TOP = 3  # the tabs, a rule and the headings
_TEXT_CELLS = 76
_CHART_ROWS, _SCORE_ROWS = 6, 9


def pane(body: ListBody) -> Pane:
    canvas = Canvas(0, 1, COLUMNS, _TOP + _ROWS + 1)
    if len(body.tabs) > 1:
        _put_tabs(canvas, body)
    canvas.put(0, 1, *heading("", COLUMNS))
    above = headings(body.columns)
    check_fit(2 + len(above.rstrip()), COLUMNS, above)
    canvas.put(2, 2, LIGHT_CYAN, above)
    rows = _laid_out(body.items, body.columns, body.start)
    for y, (at, parts) in enumerate(rows[: _page_length(rows, body.items, body.start)], _TOP):
        place = at.item - body.start.item
        if place == body.picked:
            parts = [part | on(BLUE) if isinstance(part, int) else part for part in parts]
            canvas.put(0, y, YELLOW | on(BLUE), "> ")
        click = None if body.picked is None else Open(place)
        canvas.put(2, y, *parts, width=COLUMNS - 2, click=click)
    if not body.items:
        canvas.put(2, _TOP, DARK, body.empty)
    canvas.put(0, _TOP + _ROWS, *heading(page_number(body), COLUMNS))
    return canvas.pane()


def next_page(items: Sequence[Item], columns: Sequence[Column], start: Bookmark) -> Bookmark | None:
    rows = _laid_out(items, columns, start)
    return rows[_page_length(rows, items, start)][0] if len(rows) > _ROWS else None


def _page_length(
    rows: Sequence[tuple[Bookmark, Parts]], items: Sequence[Item], start: Bookmark
) -> int:
    """A shelf or a table that the foot of the page would cut goes whole to the next."""
    if len(rows) <= _ROWS:
        return len(rows)
    cut, _ = rows[_ROWS]
    stays_whole = cut.item > start.item and isinstance(
        items[cut.item - start.item], Shelf | Subtable
    )
    return _ROWS - cut.part if stays_whole else _ROWS


def _laid_out(
    items: Sequence[Item], columns: Sequence[Column], start: Bookmark
) -> list[tuple[Bookmark, Parts]]:
    """Each row, with where a page that began with it would start."""
    return [
        (Bookmark(number, part), parts)
        for number, item in enumerate(items, start.item)
        for part, parts in enumerate(_rows(item, columns, first=not number))
    ][start.part :]


def _put_tabs(canvas: Canvas, body: ListBody) -> None:
    check_fit(sum(len(f"[1 {label}]") for label in body.tabs), COLUMNS, body.tabs)
    x = 0
    for place, label in enumerate(body.tabs):
        chosen = (BLACK | on(CYAN), f"[{place + 1} {label}]")
        parts = chosen if place == body.tab else (YELLOW, f" {place + 1} ", CYAN, f"{label} ")
        x = canvas.put(x, 0, *parts, click=Choose(place))


def _rows(item: Item, columns: Sequence[Column], first: bool) -> list[Parts]:
    gap: list[Parts] = [] if first else [()]
    match item:
        case Row():
            return [cells(columns, item)]
        case Sentence():
            return [(GREY, piece) for piece in wrap(item.text, _TEXT_CELLS)]
        case Paragraph():
            return [*gap, *((GREY, piece) for piece in wrap(item.text, _TEXT_CELLS - 1))]
        case Remark():
            return remark_rows(item, _TEXT_CELLS)
        case Chart():
            return chart(item.values, _CHART_ROWS)
        case ScoreChart():
            return [*gap, *score_chart(item, _SCORE_ROWS, _TEXT_CELLS)]
        case Shelf():
            return [*gap, *shelf_rows(item, _TEXT_CELLS)]
        case Subtable():
            rows = (cells(item.columns, row) for row in item.rows)
            return [*gap, (LIGHT_CYAN, headings(item.columns)), *rows]


def page_number(body: ListBody) -> str:
    if body.more:
        return f"page {body.page}, more follows"
    return f"page {body.page}" if body.page > 1 else ""
