"""The body of a list: one page of one of its tabs."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.pages.columns import Column

Cell = str | int | tuple[str, ...]  # the last is several names


class Row(NamedTuple):
    cells: tuple[Cell, ...]  # one for each column of its list
    inviting: bool = False  # such as a table with a free seat


class Sentence(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str


class Chart(NamedTuple):
    values: Sequence[float]


class ScoreChart(NamedTuple):
    scores: Sequence[int]  # at least one, the oldest first
    par: float


class Award(NamedTuple):
    name: str
    how: str
    earned: str  # the day; empty if it is still to earn
    progress: str = ""  # such as "3 of 10"


class Shelf(NamedTuple):
    """A group of badges, which stay on one page."""

    heading: str
    awards: tuple[Award, ...]


class Subtable(NamedTuple):
    """Rows with columns of their own."""

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]


Item = Row | Sentence | Paragraph | Remark | Chart | ScoreChart | Shelf | Subtable


class Bookmark(NamedTuple):
    """Where a page begins in the whole list."""

    item: int = 0
    part: int = 0  # how much of that item was on earlier pages, as the display counts it


class ListBody(NamedTuple):
    tabs: tuple[str, ...]
    tab: int
    columns: tuple[Column, ...]
    start: Bookmark
    items: tuple[Item, ...]  # from the start
    picked: int | None  # None if its items cannot be opened
    empty: str  # what to say if there are no items
    page: int  # from 1
    more: bool
