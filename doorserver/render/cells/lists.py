"""A list: its tabs, its headings, and as many items as fit."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.pages.actions import Choose, Open
from doorserver.pages.blocks import Blocks, Bookmark, Item, ListBody, Paragraph, Row, Sentence
from doorserver.pages.columns import Column
from doorserver.render.cells.blocks import section_of
from doorserver.render.cells.boxes import BLANK_ROW, NOTHING, flowed, heading, stack, text, wrapped
from doorserver.render.cells.parts import remark_rows
from doorserver.render.cells.rows import Table, margin_of, marked
from doorserver.render.cells.sections import FILLER, column, fixed
from doorserver.render.cells.stage import WIDE
from doorserver.term.frame import Box
from doorserver.term.look import Look
from doorserver.term.style import BLACK, CYAN, GREY, YELLOW, on

_LEAST_SPLIT = 3  # rows of a paragraph that are worth beginning at the foot of a page


class ListPage(NamedTuple):
    headings: Box
    items: list[Box]  # each with any gap before it
    following: Bookmark | None


def most_items(look: Look) -> int:
    """The rest is kept for the title, two rules, a note, the tabs and the keys."""
    return look.rows - 4 - (2 if look.columns >= WIDE else 4)


def page_of(
    items: Sequence[Item],
    columns: Sequence[Column],
    start: Bookmark,
    look: Look,
    picked: int | None = None,
) -> ListPage:
    """Only a paragraph is split, or an item that is taller than a page."""
    width, margin = look.columns, margin_of(look.columns) or 1
    table = Table(columns, [item for item in items if isinstance(item, Row)], width - margin)
    headings = table.headings().indented(margin)
    room, was_entry = most_items(look) - headings.height, True
    boxes: list[Box] = []
    for place, item in enumerate(items):
        if is_entry := isinstance(item, Row | Sentence | Remark):
            click = None if picked is None else Open(place)
            box = marked(_entry(item, table, width - margin), width, margin, place == picked, click)
        else:
            blocks = item.every if isinstance(item, Blocks) else (item,)
            box = column([section_of(block, width, look) for block in blocks], room)
        gap = BLANK_ROW if place and not (is_entry and was_entry) else NOTHING
        skipped, room, was_entry = 0 if place else start.part, room - gap.height, is_entry
        if (height := box.height - skipped) > room:
            if place and not (isinstance(item, Paragraph) and room >= _LEAST_SPLIT):
                return ListPage(headings, boxes, Bookmark(start.item + place))
            boxes.append(stack(gap, box.sized(width, max(1, room), y=-skipped)))
            return ListPage(headings, boxes, Bookmark(start.item + place, skipped + max(1, room)))
        boxes.append(stack(gap, box.sized(width, height, y=-skipped)))
        room -= height
    return ListPage(headings, boxes, None)


def listing(body: ListBody, look: Look, height: int) -> Box:
    """A long note or a banner takes the rules' rows."""
    width = look.columns
    headings, items, _ = page_of(body.items, body.columns, body.start, look, body.picked)
    empty = wrapped(GREY, "" if items else body.empty, width=width - 2).indented(2)
    above = fixed(_tabs(body, width)), fixed(heading("", width), 2)
    below = FILLER, fixed(heading(body.page_words, width), 1)
    return column([*above, fixed(stack(headings, *items, empty)), *below], height)


def _entry(item: Item, table: Table, width: int) -> Box:
    if isinstance(item, Row):
        return table.row(item)
    if isinstance(item, Remark):
        return Box.of(remark_rows(item, width))
    assert isinstance(item, Sentence)
    return wrapped(GREY, item.text, width=width, indent=1)


def _tabs(body: ListBody, width: int) -> Box:
    tabs = [
        text(BLACK | on(CYAN), f"[{number} {label}]", click=Choose(number - 1))
        if number == body.tab + 1
        else text(YELLOW, str(number), CYAN, f" {label}", click=Choose(number - 1))
        for number, label in enumerate(body.tabs, 1)
    ]
    tries = (flowed(tabs if tabs[1:] else (), width, gap) for gap in (2, 1))
    return min(tries, key=lambda box: box.height)
