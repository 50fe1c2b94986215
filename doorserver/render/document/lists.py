"""A list. However many columns it has, a row is a rank, a name over its details, and a figure."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.pages.actions import Choose, Open
from doorserver.pages.columns import PLAYER, TEXT, Column, Content
from doorserver.pages.lists import (
    Cell,
    Chart,
    ListBody,
    Paragraph,
    Row,
    ScoreChart,
    Sentence,
    Shelf,
    Subtable,
)
from doorserver.render.document import career, parts
from doorserver.render.document.nodes import Child, Node, el
from doorserver.render.document.parts import Sections
from doorserver.render.document.touch import for_touch

_CHART_WIDTH, _CHART_HEIGHT = 300, 80
_SAID = (PLAYER, TEXT)  # of talk that can be opened


class _Roles(NamedTuple):
    """Which column is which, by its place. The others are details."""

    rank: int | None
    name: int
    figure: int | None


def listing(body: ListBody) -> Sections:
    tabs = [
        el("button", label, tap=Choose(place), aria_pressed=place == body.tab)
        for place, label in enumerate(body.tabs)
    ]
    number = f"Page {body.page}" if body.more or body.page > 1 else ""
    return Sections(
        (
            *_items(body),
            parts.sentence("p.empty", "" if body.items else body.empty),
            parts.sentence("p.page-number", number),
        ),
        above=el("nav.tabs", *tabs, aria_label="Tabs", part="tabs") if len(tabs) > 1 else None,
        place=f"{body.tab} {body.page}",
    )


def _items(body: ListBody) -> Iterator[Child]:
    for _, run in groupby(enumerate(body.items), lambda it: type(it[1])):
        rows = []
        for place, item in run:
            match item:
                case Row():
                    opens = None if body.picked is None else Open(place)
                    rows.append(_row(body.columns, item, opens, place == body.picked))
                case Sentence(text) | Paragraph(text):
                    yield el("p.prose", for_touch(text))
                case Remark(text, name) if body.picked is not None:
                    said = Row((name, text) if name else (text, ""))
                    rows.append(_row(_SAID, said, Open(place), place == body.picked))
                case Remark():
                    yield parts.remark(item)
                case Chart(values) if values:
                    yield _chart(values)
                case ScoreChart():
                    yield career.score_chart(item)
                case Shelf():
                    yield career.shelf(item)
                case Subtable(columns, own) if own:
                    yield _table(columns, [_row(columns, row) for row in own])
        if rows:
            yield _table(body.columns, rows)


def _roles(columns: Sequence[Column]) -> _Roles:
    holds = [it.content for it in columns]
    rank = 0 if holds[0] in (Content.RANK, Content.KEY) and len(holds) > 1 else None
    after_the_rank = 0 if rank is None else 1
    name = holds.index(Content.NAME) if Content.NAME in holds else after_the_rank
    figures = (at for at, it in enumerate(holds) if it is Content.NUMBER and at != name)
    return _Roles(rank, name, next(figures, None))


def _table(columns: Sequence[Column], rows: Sequence[Node]) -> Node:
    roles = _roles(columns)
    kind = "list" if roles.rank is None else "list.ranked"
    headings = [columns[at].heading for at in roles if at is not None]
    if any(headings):
        return parts.headed_table(headings, rows, kind)
    return el(f"table.{kind}", el("tbody", *rows))


def _row(
    columns: Sequence[Column], row: Row, opens: Open | None = None, picked: bool = False
) -> Node:
    rank, name, figure = roles = _roles(columns)
    details = [
        f"{it.heading} {cell}".strip() if it.content is Content.NUMBER else _words(cell)
        for at, (it, cell) in enumerate(zip(columns, row.cells, strict=True))
        if at not in roles and cell != ""
    ]
    lead = row.cells[name]
    words = (
        parts.names(lead if isinstance(lead, tuple) else (str(lead),)),
        *((" ", el("small", " · ".join(details))) if details else ()),
    )
    return el(
        "tr.inviting" if row.inviting else "tr",
        None if rank is None else el("td.rank", _words(row.cells[rank])),
        el("th", *((el("button", *words, tap=opens),) if opens else words), scope="row"),
        None if figure is None else el("td.figure", _words(row.cells[figure])),
        aria_current=picked or None,
    )


def _words(cell: Cell) -> str:
    return ", ".join(cell) if isinstance(cell, tuple) else str(cell)


def _chart(values: Sequence[float]) -> Node:
    """The lowest value gets the shortest bar, and the highest the full height."""
    low, high = min(values), max(values)
    across = min(60, _CHART_WIDTH // len(values))
    bars = []
    for place, value in enumerate(values):
        tall = 8 + round((value - low) / (high - low or 1) * (_CHART_HEIGHT - 8))
        bars.append(f"M{place * across} {_CHART_HEIGHT}v-{tall}h{across - 1}v{tall}z")
    box = f"0 0 {_CHART_WIDTH} {_CHART_HEIGHT}"
    picture = el("svg", el("path", d="".join(bars)), viewBox=box, aria_hidden=True)
    caption = f"From {values[0]:.0f} to {values[-1]:.0f}. Lowest {low:.0f}, highest {high:.0f}."
    return el("figure", picture, el("figcaption", caption))
