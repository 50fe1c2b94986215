"""The table's status and keys."""

from doorserver.pages.page import Page
from doorserver.pages.table import Play, TableBody
from doorserver.render.narrow import bars
from doorserver.render.strips import Strips
from doorserver.term.style import GREY, LIGHT_GREEN, WHITE


def status(page: Page, body: TableBody, cells: int) -> Strips:
    style = WHITE
    if body.turn:
        style = LIGHT_GREEN if body.your_turn else GREY
    return bars.status(page.status, style, cells)


def keys(page: Page, body: TableBody, cells: int) -> Strips:
    """The way out, which the help has too, takes no new row."""
    play, bar = body.beside, [key for row in page.bars for key in row]
    if not isinstance(play, Play):
        return bars.key_rows(bar, cells)
    rows = bars.key_rows(bar, cells)
    if play.way_out and play.way_out not in bar:
        return min(bars.key_rows([*bar, play.way_out], cells, gaps=[2]), rows, key=len)
    return rows
