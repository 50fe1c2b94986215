"""A page as a document, and a tap on one of its buttons as an action."""

from collections.abc import Sequence
from functools import partial

from doorserver.pages.actions import BACK, CONFIRM, SEE_INVITATION, Action, Answer
from doorserver.pages.bodies import ArtBody
from doorserver.pages.columns import Column
from doorserver.pages.lists import Bookmark, Item
from doorserver.pages.lobby import LobbyBody
from doorserver.pages.page import Notices, Page
from doorserver.render.document import overlays
from doorserver.render.document.announcer import Announcer
from doorserver.render.document.lobby import NEWS_ITEMS
from doorserver.render.document.nodes import as_json
from doorserver.render.document.window import whole
from doorserver.render.rendering import LIST_ITEMS, Rendering
from doorserver.term.keys import Click
from doorserver.term.look import Look
from doorserver.term.showable import Document


class DocumentRendering(Rendering):
    __slots__ = ("_announcer",)

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._announcer = Announcer()

    def draw(self, page: Page, notices: Notices) -> Document:
        self._announcer.follow(page, notices)
        lit = page.typing.action if page.typing else None
        document = as_json(whole(page, notices), partial(_works, page), lit)
        return document | {"say": self._announcer.latest, "colour": self.look.colour}

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        return Bookmark(start.item + LIST_ITEMS) if len(items) > LIST_ITEMS else None

    def action_at(self, click: Click, page: Page, notices: Notices) -> Action | None:
        for node in (overlays.dialog(page) or whole(page, notices)).walk():
            if node.action and node.target == click.target and _works(page, node.action):
                return node.action
        return None

    def skips(self, page: Page) -> bool:
        """The sysop's art is drawn for 80 columns, and could not be read on a phone."""
        return isinstance(page.body, ArtBody)

    def news_shown(self, page: Page) -> tuple[int, ...]:
        if isinstance(page.body, LobbyBody):
            return tuple(it.item for it in page.body.news[:NEWS_ITEMS] if it.item in page.tells)
        return page.tells


def _works(page: Page, action: Action) -> bool:
    """A prompt takes the taps from the page behind it, as it does the keys."""
    if page.prompt and not page.question:
        return isinstance(action, Answer) or action in (CONFIRM, BACK, SEE_INVITATION)
    return True
