"""A page as a frame: the title, the body in the rows that are left, and the foot."""

import re
from collections.abc import Sequence
from typing import NamedTuple, assert_never

from doorserver.model.cues import Hands, worded
from doorserver.pages.actions import Action, Scroll
from doorserver.pages.blocks import Blocks, Bookmark, Item, ListBody
from doorserver.pages.bodies import ArtBody, PictureBody, TitleBody
from doorserver.pages.columns import Column
from doorserver.pages.keys import Bars, Key
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import TableBody
from doorserver.render.cells import bars, blocks, lists, lobby, table, title
from doorserver.render.cells.boxes import NOTHING, beside, flowed, heading, stack, wrapped
from doorserver.render.cells.parts import key_rows, scroller
from doorserver.render.cells.stage import WIDE, Stage
from doorserver.render.rendering import Rendering
from doorserver.term.frame import Box, Frame, Place
from doorserver.term.keys import Click
from doorserver.term.look import Look
from doorserver.term.style import GREY, LIGHT_GREEN, YELLOW, Style


class Surround(NamedTuple):
    """What stands around a body."""

    head: Box
    foot: tuple[Box, ...]
    room: int  # rows, for the body
    cursor: Place | None  # on the stage
    banner: Notices | None  # one that a table must find room for


class Cells(Rendering):
    __slots__ = ("_corner", "_margin", "_name", "_stage")

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._stage = stage = Stage(look)
        self._corner = (look.columns - stage.width) // 2, (look.rows - stage.height) // 2
        self._margin = int(stage.width >= WIDE)
        self._name = ""

    @property
    def list_items(self) -> int:
        return lists.most_items(self._stage.look)

    def draw(self, page: Page, notices: Notices) -> Frame:
        stage, body, (left, top) = self._stage, page.body, self._corner
        if (name := f"{type(body).__name__} {page.title}") != self._name:
            self._name = name
            stage.scroll(None)
            stage.kept.clear()
        around = self._around(page, notices)
        whole = stack(around.head, self._scrolled(page, around), *around.foot)
        cursor = around.cursor and (left + around.cursor[0], top + around.cursor[1])
        if page.question:
            whole, cursor = bars.with_question(whole, page.question, stage.look), None
        elif page.typing and page.typing.action and not isinstance(body, TableBody):
            whole = bars.with_light_bar(whole, page.typing.action, stage.look)
        secret = bool(page.prompt and page.prompt.secret)
        return Frame(name, whole, self._corner, cursor, page.tumbling, bool(page.prompt), secret)

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        return lists.page_of(items, columns, start, self._stage.look).following

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        return self.draw(page, notices).action_at(click.x, click.y)

    def scrolling(self, by: int, page: Page, notices: Notices) -> Scroll | None:
        actions = (region.action for region in self.draw(page, notices).regions)
        found = [it for it in actions if isinstance(it, Scroll) and it.by == by]
        return found[-1] if found else None

    def scroll(self, to: Scroll | None) -> None:
        self._stage.scroll(to)

    def skips(self, page: Page) -> bool:
        body = page.body
        return isinstance(body, ArtBody) and not title.art_alone(body, self._stage.look).height

    def news_shown(self, page: Page, notices: Notices) -> tuple[int, ...]:
        body, around = page.body, self._around(page, notices)
        if isinstance(body, LobbyBody):
            shown = lobby.lobby(body, self._stage, around.room)[1]
            return tuple(item for item in shown if item in page.tells)
        if isinstance(body, ListBody):
            is_cut = self.next_page(body.items, body.columns, body.start) is not None
            if is_cut or self._body(page, around).height > around.room:
                return ()
        return page.tells

    def _around(self, page: Page, notices: Notices) -> Surround:
        """A table shows its own notes, but for one that belongs by a prompt."""
        stage, body, look, margin = self._stage, page.body, self._stage.look, self._margin
        words, ink, bar = page.note or page.status, YELLOW, page.bars
        beside_the_line: tuple[Key, ...] = ()
        if at_table := isinstance(body, TableBody):
            if not (page.prompt and page.note):
                words, ink = page.status, LIGHT_GREEN if body.your_turn else GREY
            if page.typing and margin:
                beside_the_line, bar = bar[0], ()
        head, banner = stage.kept(_head, page.title, page.detail, notices, look)
        above = stage.kept(_words, words, ink, NOTHING if at_table else banner, margin, look)
        row, x = NOTHING, 0
        if page.prompt:
            row, x = bars.prompt(page.prompt, stage.width - margin, look)
            row, x, bar = row.sized(stage.width, x=margin), margin + x, ()
        elif page.typing:
            row, x = bars.typing_line(page.typing, beside_the_line, margin, look)
        if isinstance(body, TitleBody):
            below = stage.kept(title.foot, body.board, body.offers_charsets, look)
        elif isinstance(body, LobbyBody):
            below = stage.kept(lobby.foot, body.menu, page.keys, look)
        else:
            below = stage.kept(_keys, bar, margin, look)
        cursor = (x, stage.height - below.height - row.height) if row.height else None
        room = stage.height - head.height - above.height - row.height - below.height
        return Surround(head, (above, row, below), room, cursor, notices if banner.height else None)

    def _body(self, page: Page, around: Surround) -> Box:
        stage, height = self._stage, around.room
        match body := page.body:
            case TableBody():
                note = "" if page.prompt else page.note
                return table.table(body, (note, around.banner), stage, height)
            case LobbyBody():
                return lobby.lobby(body, stage, height)[0]
            case TitleBody():
                return title.title(body, stage.look, height)
            case ArtBody():
                return title.art_alone(body, stage.look).sized(stage.width, height)
            case PictureBody():
                return title.passage(body, stage.look, height)
            case ListBody():
                return stage.kept(lists.listing, body, stage.look, height)
            case Blocks():
                return blocks.body(body, stage, height)
            case None:
                return NOTHING
            case _:
                assert_never(body)

    def _scrolled(self, page: Page, around: Surround) -> Box:
        """A body that is too tall is seen through a window, whose last row scrolls it."""
        stage, body, height = self._stage, self._body(page, around), around.room
        if body.height <= height:
            return body.sized(stage.width, height)
        height -= 1
        top, ends = min(stage.top, body.height - height), []
        if top:
            ends.append(scroller(Scroll(-1, max(0, top - height + 1)), "back", stage.look))
        if top + height < body.height:
            ends.append(scroller(Scroll(1, top + height - 1), "more", stage.look))
        window = body.sized(stage.width, height, y=-top)
        return stack(window, heading("", stage.width, beside(*ends)))


def _head(name: str, detail: str, notices: Notices, look: Look) -> tuple[Box, Box]:
    """The title bar; and any banner, unless that is on the bar."""
    bar = NOTHING
    if name or notices.time_left:
        bar = bars.title(name, detail, notices.time_left, look.columns)
    if not notices.banner:
        return bar, NOTHING
    if bar.height and (covered := bars.over_the_title(bar, name, notices, look)):
        return covered, NOTHING
    return bar, bars.banner(notices, look.columns, look)


def _words(words: str, ink: Style, banner: Box, margin: int, look: Look) -> Box:
    """Broken between sentences, so that the dice stay together."""
    width = look.columns - margin
    rows = wrapped(ink, words, width=width)
    if rows.height > 1:
        sentences = re.split(r"(?<=\.) ", worded(words, Hands.KEYS))
        tidier = flowed((wrapped(ink, it, width=width) for it in sentences), width, 1)
        rows = tidier if tidier.height <= rows.height else rows
    return stack(banner, rows.sized(look.columns, x=margin))


def _keys(bars: Bars, margin: int, look: Look) -> Box:
    return stack(*(key_rows(bar, look.columns - margin, look) for bar in bars)).indented(margin)
