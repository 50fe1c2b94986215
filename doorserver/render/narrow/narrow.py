"""A page as a frame in a small window: the title, the body in the rows that are left, the foot."""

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
from doorserver.pages.page import Notices, Page
from doorserver.pages.pictures import PictureBody
from doorserver.pages.results import ReviewBody, SheetBody
from doorserver.pages.table import TableBody
from doorserver.render.narrow import bars, bodies, lists, overlays, title
from doorserver.render.narrow.lobby import lobby, other_keys
from doorserver.render.narrow.review import review
from doorserver.render.narrow.sheet import sheet
from doorserver.render.narrow.table.layout import table
from doorserver.render.rendering import Rendering
from doorserver.render.strips import GAP, Strips, apart, filling, length, pane_of, strip
from doorserver.render.typing_line import typing_line, with_light_bar
from doorserver.term.frame import Frame
from doorserver.term.keys import Click

_LINE_CELLS = 41  # that a line needs, if the keys are to share its row


class Narrow(Rendering):
    __slots__ = ()

    def draw(self, page: Page, notices: Notices) -> Frame:
        look, body = self.look, page.body
        foot, cursor = self._foot(page)
        head = []
        if page.title or notices.time_left:
            head.append(bars.title(page, notices.time_left, look.columns))
        banner = bars.banner(notices, look.columns)
        room = look.rows - len(head) - len(foot)
        if isinstance(body, LobbyBody):  # `news_shown` knows of no banner, so none may move news
            middle = filling(self._body(page, room), room)[: max(0, room - len(banner))]
        else:
            middle = filling(self._body(page, room - len(banner)), room - len(banner))
        rows = [*head, *middle, *banner][: max(0, look.rows - len(foot))] + foot[-look.rows :]
        frame = Frame(
            f"{type(body).__name__} {page.title}",
            tuple(pane_of(row, y, look.columns) for y, row in enumerate(rows)),
            cursor,
            fleeting=isinstance(body, TableBody) and body.cards.tumbling,
            prompted=bool(page.prompt),
            secret=bool(page.prompt and page.prompt.secret),
        )
        if page.typing and not isinstance(body, TableBody):
            frame = with_light_bar(frame, page.typing, look)
        return overlays.with_question(frame, page.question, look) if page.question else frame

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        return lists.page_of(items, columns, start, self.look).following

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        return self.draw(page, notices).action_at(click.x, click.y)

    def skips(self, page: Page) -> bool:
        return isinstance(page.body, ArtBody) and not self._body(page, self.look.rows - 1)

    def news_shown(self, page: Page) -> tuple[int, ...]:
        body = page.body
        if not isinstance(body, LobbyBody | ListBody):
            return page.tells
        room = self.look.rows - 1 - len(self._foot(page)[0])
        if isinstance(body, ListBody):
            return page.tells if lists.shows_all(body, self.look, room) else ()
        return tuple(it for it in lobby(body, self.look, room).news if it in page.tells)

    def _foot(self, page: Page) -> tuple[Strips, tuple[int, int] | None]:
        """The note or status, and the keys and any line, or a prompt; and where the cursor is."""
        look, body = self.look, page.body
        if isinstance(body, TableBody):
            words = bars.table_status(page, body, look.columns)
        else:
            words = bars.note(page.note or page.status, look.columns)
        hints = title.hints(body, look) if isinstance(body, TitleBody) else []
        if page.prompt:
            field, x = overlays.prompt_rows(page.prompt, look.columns)
            return [*words, *field, *hints], (x, look.rows - len(field) - len(hints))
        if isinstance(body, TableBody):
            keys = bars.table_keys(page, body, look.columns)
        elif isinstance(body, LobbyBody):
            keys = other_keys(page.bars, look.columns)
        else:
            keys = bars.key_bars(page.bars, look.columns)
        if not page.typing:
            return [*words, *keys, *hints], None
        shares_a_row = len(keys) == 1 and length(keys[0]) + _LINE_CELLS <= look.columns
        above, beside = ([], strip("  ") + keys[0]) if shares_a_row else (keys, GAP)
        line, x = typing_line(page.typing, look.columns - length(beside))
        return [*words, *above, apart(line, beside, look.columns)], (x, look.rows - 1)

    def _body(self, page: Page, height: int) -> Strips:
        look, cells = self.look, self.look.columns
        match body := page.body:
            case TableBody():
                return table(page, body, look, height)
            case LobbyBody():
                return lobby(body, look, height).rows
            case TitleBody():
                return title.title(body, look, height)
            case ArtBody():
                return title.sysops_art(body.path, look, look.rows - 1)[:height]
            case PictureBody():
                return title.picture_rows(body, look)
            case ListBody():
                return lists.list_rows(body, look, height)
            case FormBody():
                return bodies.form(body, look, height)
            case MenuBody():
                return bodies.menu(body, cells, height)
            case SeatsBody():
                return bodies.seats(body, look, height)
            case NamesBody():
                return bodies.names(body, cells, height)
            case MessageBody():
                return bodies.message(body, cells)
            case ReviewBody():
                return review(body, cells, height)
            case SheetBody():
                return sheet(body, cells, height)
            case None:
                return [GAP]
            case _:
                assert_never(body)
