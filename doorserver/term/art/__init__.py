"""Reads a sysop's art into lines of cells, so that none of its codes reaches a caller unread."""

import re
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from doorserver.model.players import UTF8
from doorserver.term import pipe_codes
from doorserver.term.art import ctrl_a, escapes, papers, sauce
from doorserver.term.art.sheet import Cell, Sheet
from doorserver.term.frame import COLUMNS, Line

_FORM_FEED = re.compile("\f")
_Codes = tuple[re.Pattern[str], Callable[[str, Sheet], None]]  # how to find one, and to obey it


class Picture(NamedTuple):
    lines: tuple[Line, ...]  # COLUMNS wide, without the blank ones above and below
    width: int  # to the last visible column, which may lie beyond the lines
    taller: bool  # it goes on below the last row that is read
    unread: int  # bytes beyond the limit
    foreign: bool  # its SAUCE names a format that is not read here


def load_art(file: BinaryIO, limit: int) -> Picture:
    """The picture in the first `limit` bytes. Its lines may hold `charset`'s cells for art."""
    parts = sauce.split(file, limit)
    text, codec = sauce.decoded(parts)
    sheet = Sheet(parts.sauce.width, dos=codec != UTF8, ice=parts.sauce.ice)
    _draw(text, sheet)
    rows = sheet.rows()
    shown = [y for y, row in enumerate(rows) if any(cell.visible for cell in row[:COLUMNS])]
    lines = tuple(map(papers.fitted, rows[shown[0] : shown[-1] + 1])) if shown else ()
    width = max(map(_width, rows), default=0)
    return Picture(lines, width, sheet.overflowed, parts.unread, parts.sauce.foreign)


def _draw(text: str, sheet: Sheet) -> None:
    kinds, at = _codes_in(text), 0
    while at < len(text):
        for pattern, obey in kinds:
            if code := pattern.match(text, at):
                obey(code[0], sheet)
                at = code.end()
                break
        else:
            sheet.write(text[at])
            at += 1


def _codes_in(text: str) -> list[_Codes]:
    boards: list[_Codes] = []
    if ctrl_a.used_in(text):
        boards.append((ctrl_a.CODE, ctrl_a.obey))
    if pipe_codes.used_in(escapes.CODE.sub("", text)):
        boards.append((pipe_codes.CODE, pipe_codes.obey))
    if boards:  # such a file was made for a terminal, where byte 12 is no picture
        boards.append((_FORM_FEED, lambda _, sheet: sheet.clear()))
    return [(escapes.CODE, escapes.obey), *boards]


def _width(row: list[Cell]) -> int:
    return max((x for x, cell in enumerate(row, 1) if cell.visible and not cell.erased), default=0)
