"""What each layout does with a page."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from doorserver.pages.actions import Action
from doorserver.pages.columns import Column
from doorserver.pages.lists import Bookmark, Item
from doorserver.pages.page import Notices, Page
from doorserver.term.keys import Click
from doorserver.term.look import Look
from doorserver.term.showable import Showable

LIST_ITEMS = 17  # the most that one page of a list has, in any layout


class Rendering(ABC):
    """One caller's, for as long as their look stays the same."""

    __slots__ = ("look",)

    def __init__(self, look: Look) -> None:
        self.look = look

    @abstractmethod
    def draw(self, page: Page, notices: Notices) -> Showable:
        """Whatever it returns is shown."""

    @abstractmethod
    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        """Where it begins, unless these items all fit on the page that begins at `start`."""

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        return None

    def skips(self, page: Page) -> bool:
        """Whether the page is only for show, and cannot be shown here."""
        return False

    def news_shown(self, page: Page) -> tuple[int, ...]:
        """Those of the items that it tells for which there is room."""
        return page.tells
