"""What stands around a body, or lies over it: the title, the line, a prompt and a question."""

import re

from doorserver.model.names import short
from doorserver.model.players import PETSCII
from doorserver.pages.actions import ENTER_LINE, SEE_INVITATION, TALK, Action, Answer, Fill
from doorserver.pages.keys import Key
from doorserver.pages.page import PROMPT_KEYS, Notices, Prompt, Question, Typing
from doorserver.render.cells.boxes import (
    BLANK_ROW,
    NOTHING,
    apart,
    beside,
    flowed,
    stack,
    text,
    wrapped,
)
from doorserver.render.cells.parts import key_entry, key_name, key_rows
from doorserver.render.cells.stage import WIDE
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, Line, recent
from doorserver.term.style import (
    BLACK,
    BLUE,
    CYAN,
    GREEN,
    GREY,
    LIGHT_CYAN,
    WHITE,
    YELLOW,
    Style,
    on,
)
from doorserver.text import capitalised, clean, visible
from doorserver.text import width as width_of

_GAME = "Yacht-Zee!  "
_SHORT_FIELD = 12  # columns; longer text takes the whole row, so that the label moves only once
_POPUP = 53  # columns


@recent(256)
def title(name: str, detail: str, time_left: str, width: int) -> Box:
    """The title bar. The game's name is cut first, and then the title, so that the detail stays."""
    corner, gap = f" {time_left} " if time_left else "", "   " if width >= WIDE else "  "
    room = width - len(corner) - 1
    detail = f"{gap}{detail}" if clean(detail) else ""
    game = _GAME if width_of(_GAME + name + detail) <= room else ""
    name = short(name, max(8, room - width_of(detail)))
    words = (YELLOW | on(BLUE), f" {game}", WHITE | on(BLUE), name, LIGHT_CYAN | on(BLUE))
    left = text(*words, short(detail, room - width_of(game + name)), width=room + 1)
    return beside(left, text(LIGHT_CYAN | on(BLUE), corner)).flattened()


def banner(notices: Notices, width: int, caps: TerminalCaps) -> Box:
    words, click = notices.banner, SEE_INVITATION if notices.banner_invites else None
    if notices.invited and caps.charset == PETSCII:
        words += f" Tab is the {key_name('Tab', caps)} key."
    rows = wrapped(words, width=width - 1).lines
    inked = (text(BLACK | on(CYAN), f" {row.text}", width=width) for row in rows)
    return stack(*inked, click=click)


def over_the_title(bar: Box, name: str, notices: Notices, caps: TerminalCaps) -> Box | None:
    """The bar with the banner on it, if that has room. What can wait covers none of its words."""
    left, corner = bar.parts
    end, places = bar.width - corner.width, [len(left.lines[0].cells.rstrip()) + 2]
    if not notices.aside:
        places += 2 + width_of(_GAME + name), 1 + len(_GAME)
    for x in places if bar.width >= WIDE else ():
        if x + 1 < end and (box := banner(notices, end - x, caps)).height == 1:
            return bar.under(box, x, 0)
    return None


@recent(1024)
def typing_line(
    typing: Typing, keys: tuple[Key, ...], margin: int, caps: TerminalCaps
) -> tuple[Box, int]:
    """What is typed, what Enter will do, and the last keys that fit; and the cursor's x."""
    label, wanted, width = _label(typing), width_of(typing.text) + 1, caps.columns
    room = width - margin - 2 - label.width
    field = max(2, min(room, _SHORT_FIELD) if wanted <= _SHORT_FIELD else room)
    shown = _end_of(typing.text, field)
    placeholder = typing.placeholder if len(typing.placeholder) <= field else ""
    words = (WHITE | on(BLUE), shown) if shown else (GREY | on(BLUE), placeholder)
    typed = text(*words, width=field, click=TALK if placeholder else None)
    row = beside(text(LIGHT_CYAN, " " * margin + "> "), typed, label)
    entries = [key_entry(key, caps, briefly=True) for key in keys]
    while entries and row.width + sum(2 + entry.width for entry in entries) > width:
        del entries[0]
    return apart(row, beside(*entries, gap=2), width).flattened(), margin + 2 + width_of(shown)


def _label(typing: Typing) -> Box:
    if typing.refusal:
        return text(YELLOW, f" {typing.refusal}")
    if not typing.does:
        return NOTHING
    if isinstance(typing.action, Fill) and not typing.text:  # picked, perhaps by a finger
        button = (WHITE | on(GREEN), f"[ {capitalised(typing.does)} ]")
        return text(YELLOW, " Enter ", *button, click=ENTER_LINE)
    return text(YELLOW, f" {typing.keys}:", WHITE, f" {typing.does}", click=ENTER_LINE)


def _end_of(typed: str, width: int) -> str:
    """As much of the text's end as leaves a cell for the cursor."""
    shown = visible(typed)[-width:]
    while width_of(shown) >= width:
        shown = shown[1:]
    return shown


def prompt(asked: Prompt, width: int, caps: TerminalCaps) -> tuple[Box, int]:
    """The field, with its keys beside it or below; and the cursor's x."""
    ends = key_rows(PROMPT_KEYS.bars[0], width, caps)
    if asked.skip and not asked.text:
        ends = text(WHITE | on(GREEN), f"[ {asked.skip} ]", click=Answer(""))
    elif len(asked.text) >= asked.limit:
        ends = beside(text(YELLOW, f"(limit {asked.limit})"), ends, gap=2)
    label, in_one_row = text(LIGHT_CYAN, f"{asked.label} "), width >= WIDE - 1
    room = min(asked.limit + 1, width - label.width - (ends.width + 1 if in_one_row else 0))
    shown = _end_of(asked.text, room)
    field = beside(label, text(WHITE | on(BLUE), shown, width=room))
    whole = apart(field, ends, width) if in_one_row else stack(field, ends)
    return whole, label.width + width_of(shown)


def with_question(under: Box, question: Question, caps: TerminalCaps) -> Box:
    """The page with a question over it. Only the question's own keys can be clicked."""
    width = min(under.width, _POPUP)
    keys = (key_entry(key, caps) for key in question.keys.bars[0])
    words = wrapped(WHITE, question.text, width=width - 4)
    box = popup(stack(words, BLANK_ROW, flowed(keys, width - 4, 3)), width)
    x, y = (under.width - width) // 2, (under.height - box.height) // 2
    return Box.of(under.lines).under(box, x, y)


def popup(inside: Box, width: int, name: str = "", click: Action | None = None) -> Box:
    """A box in a frame, on blue."""
    edge, rule = LIGHT_CYAN, "═" * (width - 2)
    frame = stack(
        text(edge, "╔═", YELLOW, name, edge, rule[1 + len(name) :], "╗"),
        *[text(edge, "║", " " * (width - 2), "║")] * inside.height,
        text(edge, "╚", rule, "╝"),
    )
    whole = frame.under(inside, 2, 1)
    rows = [Line(cells, bytes(map(_on_blue, styles))) for cells, styles in whole.lines]
    return Box(width, whole.height, whole.parts, whole.places, click, True, rows)


def _on_blue(style: Style) -> Style:
    return (LIGHT_CYAN if style == CYAN else style) | on(BLUE)


def with_light_bar(under: Box, action: Action, caps: TerminalCaps) -> Box:
    """The page with a light bar on the lowest words whose click asks for this action."""
    regions = [region for region in under.regions(0, 0) if region.action == action]
    if not regions:
        return under
    x, top, width, height, _ = max(regions, key=lambda region: region.y)
    rows = [row.cells[x : x + width] for row in under.lines[top : top + height]]
    start = next((y for y, row in enumerate(rows) if re.search(r"\w\w\w", row)), 0)
    if not caps.colour:
        rows[start] = re.sub(r"(?<=\S) ", ">", rows[start], count=1)
    bar = [Line(row, bytes([BLACK | on(CYAN)]) * width) for row in rows[start:]]
    return under.under(Box.of(bar), x, top + start)
