"""Small things that several narrow bodies have."""

from collections.abc import Sequence

from doorserver.model.messages import Remark
from doorserver.model.rows import Overview
from doorserver.names import column, short
from doorserver.pages.actions import Action
from doorserver.pages.bodies import TopScores
from doorserver.render import phrases
from doorserver.render.grid import parts
from doorserver.render.strips import Piece, Strip, Strips, fitted, length, strip, strips, wrapped
from doorserver.term.frame import Line
from doorserver.term.pipes import coloured
from doorserver.term.style import DARK, GREY, LIGHT_CYAN
from doorserver.text import width

CARD_CELLS = 39  # what the narrowest window has
TWO_COLUMNS = 62  # cells, from which something can stand beside that
_MOTD_ROWS = 4
_DOING_FROM = 24  # cells, from which a caller's name leaves room for what they are doing


def rule(text: str, cells: int, click: Action | None = None) -> Strip:
    return strip(*parts.heading(short(text, cells - 3), cells), width=cells, click=click)


def picture(lines: Sequence[Line]) -> Strips:
    return [(Piece(it),) for it in lines]


def headed(text: str, cells: int) -> Strips:
    """A rule with the text in it, or the text alone if it is too long for that."""
    if width(text) + 3 <= cells:
        return [rule(text, cells)]
    return wrapped(LIGHT_CYAN, text, cells=cells)


def choice_in(choice: str, cells: int) -> str:
    """A box's name says enough, where there is no room for the verb."""
    return choice if len(choice) <= cells else choice.removeprefix("score ")


def talk(remarks: Sequence[Remark], cells: int, height: int) -> Strips:
    """The newest that fit. Half a remark would have no speaker."""
    shown = list(remarks[-height:]) if height > 0 else []
    while len(shown) > 1 and height_of(shown, cells) > height:
        del shown[0]
    return start_of([row for it in shown for row in _remark(it, cells)], cells, height)


def height_of(remarks: Sequence[Remark], cells: int) -> int:
    return sum(len(_remark(it, cells)) for it in remarks)


def top_scores(top: TopScores, cells: int, height: int, click: Action | None = None) -> Strips:
    return strips(parts.top_rows_within(top, cells, height), click)


def online(overview: Overview, cells: int, height: int, click: Action | None = None) -> Strips:
    if cells >= _DOING_FROM:
        rows = parts.online_rows(overview, cells - 9)
    else:
        rows = [(GREY, column(name, cells)) for name, _ in overview.online]
    listed = strips(rows, click) or [strip(DARK, "Nobody yet.")]
    return [rule(phrases.online_heading(overview), cells, click), *listed][: max(0, height)]


def motd(text: str, cells: int, height: int) -> Strips:
    return start_of(picture(coloured(text, cells)), cells, min(height, _MOTD_ROWS))


def start_of(rows: Strips, cells: int, height: int) -> Strips:
    """As many as fit. If some must go, the last ends in a mark."""
    if len(rows) <= height:
        return rows
    if height <= 0:
        return []
    last = rows[height - 1]
    return [*rows[: height - 1], fitted(last, min(length(last), cells - 1)) + strip(GREY, "~")]


def _remark(remark: Remark, cells: int) -> Strips:
    return strips(parts.remark_rows(remark, cells))
