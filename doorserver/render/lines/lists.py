"""What a list says: one page of one tab, each figure with its heading."""

from collections.abc import Iterator, Sequence

from doorserver.model.messages import Remark
from doorserver.pages.columns import Column, Content
from doorserver.pages.lists import (
    Award,
    Bookmark,
    Cell,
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
from doorserver.render.lines.said import Said, Script, listed, remark_said, sentence
from doorserver.term.style import LIGHT_CYAN

PAGE_ITEMS = 10


def list_page(body: ListBody, before: ListBody | None) -> Script:
    rows = tuple(tuple(_rows(item, body.columns)) for item in body.items)
    where = (body.tab, body.start.item, rows)
    if len(body.tabs) > 1 or body.page > 1:
        page = f"page {body.page}" if body.page > 1 else ""
        yield Said(sentence(listed((body.tabs[body.tab], page))), LIGHT_CYAN, where)
    for place, texts in enumerate(rows):
        number, verbatim = body.start.item + place + 1, isinstance(body.items[place], Remark)
        # A rank is its row's number already.
        numbered = body.picked is not None and not _is_ranked(body.columns)
        for text in texts:
            row = f"{number}: {text}" if numbered else text
            yield Said(row, topic=(where, number, text), verbatim=verbatim)
    if not body.items:
        yield Said(body.empty, topic=(where, body.empty))
    elif body.picked is not None:
        picked = body.start.item + body.picked + 1
        if before and before.items == body.items and before.picked != body.picked:
            yield Said(f"Picked number {picked}.")
        yield Said("Type open and a number to see that one.")
    if len(body.tabs) > 1:
        tabs = listed(f"{number} {label}" for number, label in enumerate(body.tabs, 1))
        yield Said(f"Lists: {tabs}.")


def next_page(items: Sequence[Item], start: Bookmark) -> Bookmark | None:
    count = 1 if items and isinstance(items[0], Shelf) else PAGE_ITEMS
    return Bookmark(start.item + count) if len(items) > count else None


def _is_ranked(columns: Sequence[Column]) -> bool:
    return bool(columns) and columns[0].content is Content.RANK


def _rows(item: Item, columns: Sequence[Column]) -> list[str]:
    match item:
        case Row():
            return [_row(item, columns)]
        case Sentence() | Paragraph():
            return [item.text]
        case Remark():
            return [remark_said(item).text]
        case Chart(values):
            return list(_trend(values))
        case ScoreChart(scores):
            return [f"Scores, the latest first: {listed(reversed(scores))}."]
        case Shelf():
            return [sentence(item.heading), *map(_award, item.awards)]
        case Subtable():
            rows = [_row(row, item.columns) for row in item.rows]
            return [sentence(item.columns[0].heading), *rows] if rows else []


def _award(award: Award) -> str:
    if award.earned:
        return f"{award.name}: earned {award.earned}. {award.how}"
    return f"{award.name}: {award.progress or 'not yet'}. {award.how}"


def _row(row: Row, columns: Sequence[Column]) -> str:
    first, *rest = map(_cell, columns, row.cells)
    heads = columns[0].content in (Content.RANK, Content.KEY, Content.TERM) and any(rest)
    return sentence(f"{first}: {listed(rest)}" if heads else listed((first, *rest)))


def _cell(column: Column, cell: Cell) -> str:
    if isinstance(cell, tuple):
        return " and ".join(cell)
    if column.content is Content.NUMBER and column.heading and cell != "":
        return f"{column.heading.lower()} {cell}"
    return str(cell)


def _trend(values: Sequence[float]) -> Iterator[str]:
    if len(values) > 1:
        yield (
            f"It went from {values[0]:.0f} to {values[-1]:.0f},"
            f" with a low of {min(values):.0f} and a high of {max(values):.0f}."
        )
