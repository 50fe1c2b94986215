"""The rows above and below a body: the title, a banner, the note, the status and the keys."""

import re
from collections.abc import Sequence

from doorserver.names import short
from doorserver.pages.actions import SEE_INVITATION
from doorserver.pages.keys import Key
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import Play, TableBody
from doorserver.render.grid.bars import key_entries
from doorserver.render.strips import Strip, Strips, flowed, strip, wrapped
from doorserver.term.style import (
    BLACK,
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    WHITE,
    YELLOW,
    on,
)
from doorserver.text import clean, width, wrap

_GAME = "Yacht-Zee!  "
_COUNT = re.compile(r"(\d+) of (\d+)$")
_SENTENCE_END = re.compile(r"(?<=\.) ")


def title(page: Page, time_left: str, cells: int) -> Strip:
    """The game's name goes first, then words are shortened, and only then is anything cut."""
    detail, minutes = clean(page.detail), time_left.replace(" min left", "m")
    versions = (
        (_GAME, page.title, detail, time_left),
        ("", page.title, detail, time_left),
        ("", page.title, detail, minutes),
        ("", page.title, _COUNT.sub(r"\1/\2", detail), minutes),
        ("", page.title.removesuffix(" rules"), _COUNT.sub(r"\1/\2", detail), minutes),
    )
    for game, name, detail, time in versions:
        corner = f" {time} " if time else ""
        room = cells - len(corner)
        if width(f" {game}{name}  {detail}") <= room:
            break
    name = short(name, room - 1)
    detail = short(detail, max(0, room - width(name) - 3))
    words = (YELLOW | on(BLUE), f" {game}", WHITE | on(BLUE), name, LIGHT_CYAN | on(BLUE))
    left = strip(*words, f"  {detail}", width=room)
    return left + strip(LIGHT_CYAN | on(BLUE), corner)


def banner(notices: Notices, cells: int) -> Strips:
    click = SEE_INVITATION if notices.banner_invites else None
    return [
        strip(BLACK | on(CYAN), f" {row}", width=cells, click=click)
        for row in wrap(notices.banner, cells - 1)
        if row
    ]


def note(text: str, cells: int) -> Strips:
    return [strip(YELLOW, row, width=cells) for row in wrap(text, cells) if row]


def table_status(page: Page, body: TableBody, cells: int) -> Strips:
    """Broken between sentences, so that the dice stay together."""
    style = LIGHT_GREEN if body.your_turn else GREY if body.turn else WHITE
    sentences = _SENTENCE_END.split(page.status)
    return flowed((row for it in sentences for row in wrapped(style, it, cells=cells)), cells, 1)


def key_rows(keys: Sequence[Key], cells: int, gaps: Sequence[int] = (2, 1)) -> Strips:
    """In as few rows as may be. Labels are brief, and gaps narrow, only if that saves one."""
    versions = [
        flowed(key_entries(keys, brief), cells, gap) for gap in gaps for brief in (False, True)
    ]
    return min(versions, key=len)


def key_bars(bars: Sequence[Sequence[Key]], cells: int) -> Strips:
    return [row for bar in bars for row in key_rows(bar, cells)]


def table_keys(page: Page, body: TableBody, cells: int) -> Strips:
    """The way out, which the help has too, takes no new row."""
    play, bar = body.beside, [key for row in page.bars for key in row]
    rows = key_rows(bar, cells)
    if isinstance(play, Play) and play.way_out and play.way_out not in bar:
        return min(key_rows([*bar, play.way_out], cells, gaps=[2]), rows, key=len)
    return rows
