"""What each layout does with a page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, TypeVarTuple, cast

from doorserver.pages.actions import Action, Scroll
from doorserver.pages.blocks import Bookmark, Item
from doorserver.pages.columns import Column
from doorserver.pages.page import Notices, Page
from doorserver.term.caps import TerminalCaps
from doorserver.term.keys import Click
from doorserver.term.terminal import Showable

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Memo:
    """Keeps the last result of each function that is called through it, as a key changes few."""

    __slots__ = ("_last",)

    def __init__(self) -> None:
        self._last: dict[object, tuple[object, Any]] = {}

    def __call__(self, draw: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        last = self._last.get(draw)
        if last is None or last[0] != arguments:
            last = self._last[draw] = arguments, draw(*arguments)
        return cast(T, last[1])

    def clear(self) -> None:
        self._last.clear()


class Rendering(ABC):
    """What one layout makes of pages for one caller, for as long as their caps stay the same."""

    __slots__ = ("caps", "list_items")

    def __init__(self, caps: TerminalCaps) -> None:
        self.caps = caps
        self.list_items = 17  # the most that one page of a list has

    @abstractmethod
    def draw(self, page: Page, notices: Notices) -> Showable:
        """What to show for the page. The caller must show it, as it may now count as heard."""

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        """Where the page after the one at `start` begins, or None if these items all fit."""
        return Bookmark(start.item + self.list_items) if items[self.list_items :] else None

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        return None

    def scrolling(self, by: int, page: Page, notices: Notices) -> Scroll | None:
        """What PageUp (-1) or PageDown (1) would scroll, if anything."""
        return None

    def scroll(self, to: Scroll | None) -> None:  # noqa: B027
        """Scroll the body or its talk. None goes back to the top, and to the newest talk."""

    def fell_behind(self) -> None:  # noqa: B027
        """Note that a page was left out, as the terminal was too slow to take it."""

    def skips(self, page: Page) -> bool:
        """Whether the page is only for show, and cannot be shown here."""
        return False

    def news_shown(self, page: Page, notices: Notices) -> tuple[int, ...]:
        """Those of the page's items of news for which there is room."""
        return page.tells
