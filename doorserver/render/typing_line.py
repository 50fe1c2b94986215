"""A page's line in cells: what is typed, what Enter will do, and a bar on that entry."""

import re

from doorserver.pages.actions import ENTER_LINE, TALK, Fill
from doorserver.pages.page import Typing
from doorserver.render.phrases import capitalised
from doorserver.render.strips import Strip, fitted, length, strip
from doorserver.term.frame import Frame, Line, Pane, row_of
from doorserver.term.look import Look
from doorserver.term.style import BLACK, BLUE, CYAN, GREEN, GREY, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import visible, width

_SHORT_FIELD = 12  # cells; longer text takes the whole row, so that the label moves only once
_MARK = "> "


def typing_line(typing: Typing, cells: int) -> tuple[Strip, int]:
    """The row, which may be shorter than `cells`, and the cursor's column in it."""
    label, wanted = _label(typing), width(typing.text) + 1
    room = cells - len(_MARK) - length(label)
    field = max(2, min(room, _SHORT_FIELD) if wanted <= _SHORT_FIELD else room)
    shown = end_of(typing.text, field)
    placeholder = typing.placeholder if len(typing.placeholder) <= field else ""
    words = (WHITE | on(BLUE), shown) if shown else (GREY | on(BLUE), placeholder)
    row = strip(LIGHT_CYAN, _MARK) + strip(*words, width=field, click=TALK if placeholder else None)
    return fitted(row + label, min(cells, length(row + label))), len(_MARK) + width(shown)


def end_of(text: str, cells: int) -> str:
    """As much of its end as leaves a cell for the cursor."""
    shown = visible(text)[-cells:]
    while width(shown) >= cells:
        shown = shown[1:]
    return shown


def with_light_bar(frame: Frame, typing: Typing, look: Look) -> Frame:
    """On the lowest words that a click would do the same with. They may be several rows tall."""
    regions = [it for it in frame.regions if it.action == typing.action] if typing.action else []
    if not regions:
        return frame
    x, y, cells, _, _ = max(regions, key=lambda region: region.y)
    rows = {
        region.y: row_of(frame.every_pane, region.y).cells[x : x + cells]
        for region in regions
        if region.x == x
    }
    lit = [rows[y]]
    while re.search(r"\w", rows.get(y - 1, "")):
        y -= 1
        lit.insert(0, rows[y])
    if not look.colour:
        lit[0] = re.sub(r"(?<=\S) ", ">", lit[0], count=1)
    bar = tuple(Line(text, bytes([BLACK | on(CYAN)]) * len(text)) for text in lit)
    return frame._replace(panes=(*frame.panes, Pane(x, y, bar)))


def _label(typing: Typing) -> Strip:
    if typing.refusal:
        return strip(YELLOW, f" {typing.refusal}")
    if not typing.does:
        return ()
    if isinstance(typing.action, Fill) and not typing.text:  # picked, perhaps by a finger
        button = (WHITE | on(GREEN), f"[ {capitalised(typing.does)} ]")
        return strip(YELLOW, " Enter ", *button, click=ENTER_LINE)
    keys, _, does = typing.label.partition(" ")
    return strip(" ") + strip(YELLOW, keys, WHITE, f" {does}", click=ENTER_LINE)
