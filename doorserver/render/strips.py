"""Rows that know their clicks and have no place yet, so that a screen can be stacked from them."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from doorserver.pages.actions import Action
from doorserver.term.frame import Line, Pane, Part, Region, line
from doorserver.term.recent import recent
from doorserver.term.style import DARK


class Piece(NamedTuple):
    line: Line
    click: Action | None = None


Strip = tuple[Piece, ...]  # one row, from left to right
Strips = list[Strip]
GAP: Strip = ()


def strip(*parts: Part, width: int | None = None, click: Action | None = None) -> Strip:
    return (Piece(line(*parts, width=width), click),)


def strips(rows: Iterable[Iterable[Part]], click: Action | None = None) -> Strips:
    return [strip(*row, click=click) for row in rows]


def wrapped(*parts: Part, cells: int, indent: int = 0, click: Action | None = None) -> Strips:
    """All but the first row are indented. No text makes no rows."""
    return [(Piece(it, click),) for it in line(*parts).broken(cells, indent)]


def clickable(row: Strip, click: Action | None) -> Strip:
    return tuple(piece._replace(click=click) for piece in row)


def length(row: Strip) -> int:
    return sum(len(piece.line.cells) for piece in row)


def text_of(row: Strip) -> str:
    return "".join(piece.line.text for piece in row)


def fitted(row: Strip, cells: int) -> Strip:
    """Cut or padded."""
    kept: list[Piece] = []
    for piece in row:
        if len(piece.line.cells) > cells:
            return (*kept, piece._replace(line=piece.line.cut(cells)))
        kept.append(piece)
        cells -= len(piece.line.cells)
    return row + strip(width=cells) if cells else row


def apart(left: Strip, right: Strip, cells: int) -> Strip:
    return fitted(left, max(0, cells - length(right))) + right


def indented(rows: Iterable[Strip], cells: int) -> Strips:
    return [strip(width=cells) + row for row in rows]


def centred(rows: Iterable[Strip], cells: int) -> Strips:
    return [strip(width=(cells - length(row)) // 2) + row for row in rows]


def side_by_side(left: Strips, cells: int, right: Strips) -> Strips:
    """The right begins at `cells`."""
    return [fitted(one, cells) + other for one, other in zip_longest(left, right, fillvalue=GAP)]


def flowed(entries: Iterable[Strip], cells: int, gap: int) -> Strips:
    """Each entry whole, and as many to a row as fit."""
    rows: Strips = []
    for entry in entries:
        if rows and length(rows[-1]) + gap + length(entry) <= cells:
            rows[-1] += strip(width=gap) + entry
        else:
            rows.append(entry)
    return rows


def first_to_fit(versions: Sequence[Strips], height: int) -> Strips:
    """Of several, the fullest first. If none fits, the last."""
    return next((it for it in versions if len(it) <= height), versions[-1])


def filling(rows: Strips, height: int) -> Strips:
    """Exactly `height` rows. If some must go, the last says so."""
    if len(rows) > height > 0:
        return [*rows[: height - 1], strip(DARK, "(a taller window shows more)")]
    return [*rows, *[GAP] * height][: max(0, height)]


@recent(4096)
def pane_of(row: Strip, y: int, width: int) -> Pane:
    cells, styles, regions = "", b"", []
    for drawn, click in fitted(row, width):
        if click:
            regions.append(Region(len(cells), y, len(drawn.cells), 1, click))
        cells, styles = cells + drawn.cells, styles + drawn.styles
    return Pane(0, y, (Line(cells, styles),), tuple(regions))
