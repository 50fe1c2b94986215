"""What a browser's tab shows outside the page: its history, its title and its sounds."""

from typing import NamedTuple

from attrs import Factory, define

from doorserver.model.cues import Hands, worded
from doorserver.model.rows import OpenTable
from doorserver.pages.actions import BACK, LEAVE, NO, OTHER_KEY, Action, Command, Open
from doorserver.pages.blocks import WaitingTable
from doorserver.pages.bodies import LobbyBody, TitleBody
from doorserver.pages.page import Notices, Page
from doorserver.pages.table import Play, TableBody
from doorserver.term.terminal import TabState


class _Screen(NamedTuple):
    title: str
    opener: Action | None = None  # which opens it again, from the screen before
    listed_as: object = None  # or else what the lobby lists it as


@define
class Trail:
    """The screens from the lobby to the one on show, and those that Back has left.

    Back does what the screen's own way back does, so it asks wherever that asks. Forward only
    opens again what was open: it never starts a game, or takes a seat.
    """

    _behind: list[_Screen] = Factory(list)  # the last is on show; the lobby is not among them
    _ahead: list[_Screen] = Factory(list)  # the nearest last
    _opener: Action | None = None
    _followed: object = None

    def tab_state(self, page: Page, notices: Notices) -> TabState:
        self._follow(page)
        # A table has one spare, as Back there may only ask, and a second must stay on the site.
        spare = bool(self._behind and self._behind[0].listed_as)
        depth = len(self._behind) + spare + _is_covered(page)
        your_turn, moves = False, None
        if isinstance(body := page.body, TableBody) and isinstance(body.beside, Play):
            game = body.cards.game
            filled = sum([card.filled for card in game.cards])
            your_turn, moves = body.your_turn, (filled, game.rolls)
        banner = worded(notices.banner, Hands.BUTTONS)
        return TabState(depth, banner, notices.invited, your_turn, moves)

    def took(self, action: Action, page: Page) -> None:
        """Note an action that did not come from Back or Forward."""
        self._follow(page)
        self._ahead.clear()
        opens = Command if isinstance(page.body, LobbyBody) else (Command, Open)
        self._opener = action if isinstance(action, opens) and not _is_covered(page) else None

    def back(self, page: Page) -> Action | None:
        self._follow(page)
        self._opener = None
        if page.teaching:
            return OTHER_KEY
        offered = [key.action for key in page.active_keys.every]
        return next((action for action in (BACK, NO, LEAVE) if action in offered), None)

    def forward(self, page: Page) -> Action | None:
        self._follow(page)
        if not self._ahead or _is_covered(page):
            return None
        _, self._opener, listed_as = self._ahead.pop()
        if listed_as and isinstance(page.body, LobbyBody):
            for row, entry in enumerate(page.body.numbered):
                if listed_as == (entry.id if isinstance(entry, OpenTable) else entry.target):
                    return Open(row)
        if not self._opener:
            self._ahead.clear()  # those were opened from a screen that has gone
        return self._opener

    def _follow(self, page: Page) -> None:
        if self._followed == (page.title, page.listed_as):
            return
        self._followed = page.title, page.listed_as
        titles = [screen.title for screen in self._behind]
        if isinstance(page.body, LobbyBody) or not page.title:
            self._go_back_to(0)
        elif page.listed_as or isinstance(page.body, WaitingTable):
            seat = _Screen(page.title, listed_as=page.listed_as)
            if self._behind[:1] != [seat]:  # any forms that led here are done with
                self._behind = [seat]
            self._go_back_to(1)
        elif page.title in titles:
            self._go_back_to(titles.index(page.title) + 1)
        else:
            self._behind.append(_Screen(page.title, self._opener))

    def _go_back_to(self, depth: int) -> None:
        while len(self._behind) > depth:
            self._ahead.append(self._behind.pop())


def _is_covered(page: Page) -> bool:
    """Whether something is open over the page. The title's first prompt is a part of it."""
    if isinstance(page.body, TitleBody):
        return bool(page.prompt and page.prompt.handle)
    return bool(page.prompt or page.question or page.teaching)
