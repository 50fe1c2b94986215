"""A whole page: its body, between the title and the keys, and under any dialog."""

from collections.abc import Iterator
from typing import assert_never

from doorserver.pages.actions import CONFIRM, Action, Command
from doorserver.pages.bodies import (
    ArtBody,
    FormBody,
    MenuBody,
    MessageBody,
    NamesBody,
    SeatsBody,
    TitleBody,
)
from doorserver.pages.lists import ListBody
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.pictures import PictureBody
from doorserver.pages.presses import ENTER
from doorserver.pages.results import ReviewBody, SheetBody
from doorserver.pages.table import GameOver, Play, TableBody
from doorserver.render.document import bodies, overlays, parts, results
from doorserver.render.document.lists import listing
from doorserver.render.document.lobby import lobby
from doorserver.render.document.nodes import Child, Node, el
from doorserver.render.document.parts import Sections
from doorserver.render.document.pictures import picture
from doorserver.render.document.table import table
from doorserver.render.phrases import capitalised


def whole(page: Page, notices: Notices) -> Node:
    body, dialog = page.body, overlays.dialog(page)
    note = parts.sentence("p.note", page.note)
    prompt = overlays.prompt(page.prompt) if page.prompt else None
    sections = _sections(page, note, prompt)
    your_turn = isinstance(body, TableBody) and body.your_turn
    status = parts.sentence("p.status.good" if your_turn else "p.status", page.status)
    dock = [overlays.banner(notices)]
    if not isinstance(body, TitleBody):
        dock += (note, status, *([prompt] if prompt else [*sections.dock, _keys(page, sections)]))
    if page.typing:
        dock.append(overlays.line(page.typing))
    on_cards = isinstance(body, TableBody) and not isinstance(body.beside, GameOver)
    behind = el(
        "div.page.at-table" if on_cards else "div.page",
        _header(page, notices, sections) if page.title else None,
        sections.above,
        el("main", *sections.main, key=f"{page.title} {sections.place}", tabindex=-1),
        sections.below,
        el("footer", *dock, part="footer"),
        inert="" if dialog else None,
    )
    return el("div", behind, dialog)


def _sections(page: Page, note: Child, prompt: Child) -> Sections:
    match body := page.body:
        case TableBody():
            return table(body, page.keys)
        case LobbyBody():
            return lobby(body, page.keys)
        case TitleBody():
            return bodies.title(body, note, prompt)
        case ListBody():
            return listing(body)
        case FormBody():
            return bodies.form(body)
        case MenuBody():
            return bodies.menu(body)
        case SeatsBody():
            return bodies.seats(body)
        case NamesBody():
            return bodies.names(body)
        case MessageBody():
            return bodies.message(body)
        case ReviewBody():
            return results.review(body)
        case SheetBody():
            return results.sheet(body)
        case PictureBody():
            return picture(body)
        case ArtBody() | None:
            return Sections((bodies.LOGO,))
        case _:
            assert_never(body)


def _header(page: Page, notices: Notices, sections: Sections) -> Node:
    heading = el("h1", capitalised(page.title), tabindex=-1)
    detail = el("p", parts.name(page.detail)) if page.detail else None
    time_left = parts.sentence("p.time-left", notices.time_left)
    return el("header", el("div", heading, detail, time_left), *sections.corner, part="header")


def _keys(page: Page, sections: Sections) -> Node | None:
    """Those of the key bar that do one thing, and for which the body has no button."""
    drawn = (*sections.main, sections.above, *sections.dock, *sections.corner)
    offered = {node.action for it in drawn if isinstance(it, Node) for node in it.walk()}
    offered |= {None, *_needless(page)}
    buttons = [
        parts.button(key, "primary" if ENTER in key.actions else "")
        for bar in page.keys.bars
        for key in bar
        if key.action not in offered
    ]
    return el("nav.keys", *buttons, aria_label="Actions", part="keys") if buttons else None


def _needless(page: Page) -> Iterator[Action | None]:
    match page.body:
        case ListBody(more=more):
            yield CONFIRM  # a tap opens a row
            if not more:
                yield Command("next")  # which would turn to the next tab
        case TableBody(beside=Play()):
            yield from (key.action for key in page.keys.bars[0])  # it has controls of its own
