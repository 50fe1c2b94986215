"""A page as a frame: its body, between the bars, and under any prompt, question or banner."""

from collections.abc import Sequence
from typing import assert_never

from doorserver.pages.actions import Action
from doorserver.pages.bodies import (
    ArtBody,
    FormBody,
    MenuBody,
    MessageBody,
    NamesBody,
    SeatsBody,
    TitleBody,
)
from doorserver.pages.columns import Column
from doorserver.pages.lists import Bookmark, Item, ListBody
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, OtherBody, Page
from doorserver.pages.pictures import PictureBody
from doorserver.pages.results import ReviewBody, SheetBody
from doorserver.pages.table import TableBody
from doorserver.render.art import welcome
from doorserver.render.grid import (
    bars,
    bodies,
    lists,
    lobby,
    lobby_common,
    overlays,
    results,
    title,
)
from doorserver.render.grid.pictures import picture
from doorserver.render.grid.table.layout import TableLayout, has_talk
from doorserver.render.rendering import Rendering
from doorserver.render.typing_line import with_light_bar
from doorserver.term.frame import ROWS, Frame, Pane
from doorserver.term.keys import Click
from doorserver.term.look import Look


class Grid(Rendering):
    __slots__ = ("_table",)

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._table = TableLayout()

    def draw(self, page: Page, notices: Notices) -> Frame:
        look = self.look
        body, aside = page.body, ""
        if isinstance(body, TableBody):
            aside = notices.banner if notices.aside and has_talk(body) else ""
            frame = self._table.frame(page, body, notices.time_left, aside, look)
        else:
            panes = _panes(page, body, look)
            if page.title or notices.time_left:
                panes += (bars.corner(notices.time_left),)
            frame = Frame(f"{type(body).__name__} {page.title}", panes)
            if page.typing:
                row = lobby_common.NOTE_ROW if isinstance(body, LobbyBody) else bars.NOTE_ROW
                frame = frame._replace(cursor=bars.cursor_on(page.typing, row))
                frame = with_light_bar(frame, page.typing, look)
        if page.prompt:
            row = title.PROMPT_ROW if isinstance(body, TitleBody) else ROWS - 1
            frame = overlays.with_prompt(frame, page.prompt, row)
        if page.question:
            frame = overlays.with_question(frame, page.question)
        if notices.banner and not aside:
            # Whatever can wait leaves the title, which says where the caller is.
            spared = page.title if notices.aside or isinstance(body, LobbyBody) else ""
            frame = frame.under(bars.banner(notices, spared))
        return frame

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        return lists.next_page(items, columns, start)

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        return self.draw(page, notices).action_at(click.x, click.y)

    def skips(self, page: Page) -> bool:
        body = page.body
        return isinstance(body, ArtBody) and not welcome.art(body.path, welcome.GLIMPSE_ROWS)

    def news_shown(self, page: Page) -> tuple[int, ...]:
        if isinstance(page.body, LobbyBody):
            return tuple(it for it in lobby.news_shown(page.body, self.look) if it in page.tells)
        return page.tells


def _panes(page: Page, body: OtherBody | None, look: Look) -> tuple[Pane, ...]:
    match body:
        case LobbyBody():
            return lobby.panes(page, body, look)
        case TitleBody():
            return title.panes(page, body, look)
        case ArtBody():
            return title.art_alone(body, look)
        case PictureBody():
            return picture(body, look)
        case ListBody():
            return bars.around(page, lists.pane(body))
        case FormBody():
            return bars.around(page, bodies.form(body, look))
        case MenuBody():
            return bars.around(page, bodies.menu(body))
        case SeatsBody():
            return bars.around(page, bodies.seats(body, look))
        case NamesBody():
            return bars.around(page, bodies.names(body))
        case MessageBody():
            return bars.around(page, bodies.message(body))
        case ReviewBody():
            return bars.around(page, results.review(body))
        case SheetBody():
            return bars.around(page, results.sheet(body))
        case None:
            return bars.around(page)
        case _:
            assert_never(body)
