"""A page as a frame: the title, the body in the rows that are left, and the foot."""

import re
from collections.abc import Sequence
from typing import NamedTuple, assert_never

from doorserver.model.cues import Hands, worded
from doorserver.pages.actions import Action, Scroll
from doorserver.pages.blocks import Blocks, Bookmark, Item, ListBody
from doorserver.pages.bodies import ArtBody, LobbyBody, PictureBody, TitleBody
from doorserver.pages.columns import Column
from doorserver.pages.keys import Key
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import TableBody
from doorserver.render.cells import bars, blocks, lobby, parts, table, title
from doorserver.render.cells.boxes import NOTHING, beside, flowed, heading, stack, wrapped
from doorserver.render.cells.stage import WIDE, Stage
from doorserver.render.rendering import Rendering
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Box, Frame, Place
from doorserver.term.keys import Click
from doorserver.term.style import GREY, LIGHT_GREEN, YELLOW, Style


class Surround(NamedTuple):
    """What stands around a body."""

    head: Box
    foot: tuple[Box, ...]
    room: int  # rows, for the body
    cursor: Place | None  # on the stage
    banner: Notices | None  # one that a table must find room for


class CellRendering(Rendering):
    """Draws pages as frames of cells."""

    __slots__ = ("_corner", "_margin", "_name", "_stage")

    def __init__(self, caps: TerminalCaps) -> None:
        super().__init__(caps)
        self._stage = stage = Stage(caps)
        self._corner = (caps.columns - stage.width) // 2, (caps.rows - stage.height) // 2
        self._margin = int(stage.width >= WIDE)
        self._name = ""
        self.list_items = blocks.most_items(stage.caps)

    def draw(self, page: Page, notices: Notices) -> Frame:
        stage, body, (left, top) = self._stage, page.body, self._corner
        if (name := f"{type(body).__name__} {page.title}") != self._name:
            self._name = name
            stage.scroll(None)
            stage.memo.clear()
        around = self._around(page, notices)
        whole = stack(around.head, self._scrolled(page, around), *around.foot)
        cursor = around.cursor and (left + around.cursor[0], top + around.cursor[1])
        if page.question:
            whole, cursor = bars.with_question(whole, page.question, stage.caps), None
        elif page.typing and page.typing.action and not isinstance(body, TableBody):
            whole = bars.with_light_bar(whole, page.typing.action, stage.caps)
        secret = bool(page.prompt and page.prompt.secret)
        return Frame(name, whole, self._corner, cursor, page.tumbling, bool(page.prompt), secret)

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        return blocks.list_page(items, columns, start, self._stage.caps).following

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        return self.draw(page, notices).action_at(click.x, click.y)

    def scrolling(self, by: int, page: Page, notices: Notices) -> Scroll | None:
        actions = (region.action for region in self.draw(page, notices).regions)
        found = [action for action in actions if isinstance(action, Scroll) and action.by == by]
        return found[-1] if found else None

    def scroll(self, to: Scroll | None) -> None:
        self._stage.scroll(to)

    def skips(self, page: Page) -> bool:
        body = page.body
        return isinstance(body, ArtBody) and not title.art_alone(body, self._stage.caps).height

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
        """The head and the foot. A table shows its own notes, unless there is a prompt."""
        stage, body, caps, margin = self._stage, page.body, self._stage.caps, self._margin
        words, ink, bar = page.note or page.status, YELLOW, page.bars
        beside_the_line: tuple[Key, ...] = ()
        if at_table := isinstance(body, TableBody):
            if not (page.prompt and page.note):
                words, ink = page.status, LIGHT_GREEN if body.your_turn else GREY
            if page.typing and margin:
                beside_the_line, bar = bar[0], ()
        head, banner = stage.memo(_head, page.title, page.detail, notices, caps)
        above = stage.memo(_words, words, ink, NOTHING if at_table else banner, margin, caps)
        row, x = NOTHING, 0
        if page.prompt:
            row, x = bars.prompt(page.prompt, stage.width - margin, caps)
            row, x, bar = row.sized(stage.width, x=margin), margin + x, ()
        elif page.typing:
            row, x = bars.typing_line(page.typing, beside_the_line, margin, caps)
        if isinstance(body, TitleBody):
            below = stage.memo(title.foot, body.board, body.offers_charsets, caps)
        elif isinstance(body, LobbyBody):
            below = stage.memo(lobby.foot, body.menu, page.keys, caps)
        else:
            below = stage.memo(parts.key_bars, bar, margin, caps)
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
                return title.title(body, stage.caps, height)
            case ArtBody():
                return title.art_alone(body, stage.caps).sized(stage.width, height)
            case PictureBody():
                return title.passage(body, stage.caps, height)
            case ListBody():
                return stage.memo(blocks.listing, body, stage.caps, height)
            case Blocks():
                return blocks.body(body, stage, height)
            case None:
                return NOTHING
            case _:
                assert_never(body)

    def _scrolled(self, page: Page, around: Surround) -> Box:
        """The body. One that is too tall is seen through a window, whose last row scrolls it."""
        stage, body, height = self._stage, self._body(page, around), around.room
        if body.height <= height:
            return body.sized(stage.width, height)
        height -= 1
        top, ends = min(stage.top, body.height - height), []
        if top:
            ends.append(parts.scroller(Scroll(-1, max(0, top - height + 1)), "back", stage.caps))
        if top + height < body.height:
            ends.append(parts.scroller(Scroll(1, top + height - 1), "more", stage.caps))
        window = body.sized(stage.width, height, y=-top)
        return stack(window, heading("", stage.width, beside(*ends)))


def _head(name: str, detail: str, notices: Notices, caps: TerminalCaps) -> tuple[Box, Box]:
    """The title bar; and any banner, unless that is on the bar."""
    bar = NOTHING
    if name or notices.time_left:
        bar = bars.title(name, detail, notices.time_left, caps.columns)
    if not notices.banner:
        return bar, NOTHING
    if bar.height and (covered := bars.over_the_title(bar, name, notices, caps)):
        return covered, NOTHING
    return bar, bars.banner(notices, caps.columns, caps)


def _words(words: str, ink: Style, banner: Box, margin: int, caps: TerminalCaps) -> Box:
    """The status or note, under any banner. It breaks between sentences, to keep dice together."""
    width = caps.columns - margin
    rows = wrapped(ink, words, width=width)
    if rows.height > 1:
        sentences = re.split(r"(?<=\.) ", worded(words, Hands.KEYS))
        tidier = flowed((wrapped(ink, sentence, width=width) for sentence in sentences), width, 1)
        rows = tidier if tidier.height <= rows.height else rows
    return stack(banner, rows.sized(caps.columns, x=margin))
