"""One caller's display: pages go out to their terminal, and its input comes back as actions."""

from collections.abc import Sequence

from doorserver.model.players import Options
from doorserver.pages.actions import SEE_INVITATION, Action, Pick, Typed
from doorserver.pages.bodies import ArtBody, TitleBody
from doorserver.pages.columns import Column
from doorserver.pages.lists import Bookmark, Item
from doorserver.pages.page import Notices, Page
from doorserver.pages.presses import ENTER, REDRAW, TAB
from doorserver.pages.table import TableBody
from doorserver.render.art import welcome
from doorserver.render.grid import lists
from doorserver.render.grid.grid import Grid
from doorserver.render.typed_line import as_keys
from doorserver.term.keys import Click
from doorserver.term.terminal import Terminal


class Display:
    list_items = lists.ROWS  # the most that one page of a list can have

    def __init__(self, terminal: Terminal) -> None:
        self._terminal, self._grid = terminal, Grid()

    @property
    def charset(self) -> str:
        """The one of CHOICES that is in use."""
        return self._terminal.look.choice

    def can_show(self, charset: str) -> bool:
        """Whether this choice of charset is known to be readable here."""
        return self._terminal.can_show(charset)

    def prefer(self, options: Options) -> None:
        self._terminal.prefer(options.charset, options.colour, options.mouse)

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        """Where it begins, unless these items all fit on the page that begins at `start`."""
        return lists.next_page(items, columns, start)

    def skips(self, page: Page) -> bool:
        """Whether the page is only for show, and cannot be shown here."""
        body = page.body
        if isinstance(body, TableBody):
            return body.cards.tumbling and self._terminal.look.plain
        return isinstance(body, ArtBody) and not welcome.art(body.path, welcome.GLIMPSE_ROWS)

    @property
    def animates(self) -> bool:
        """Whether a page that changes by itself, as a clock does, is worth showing again."""
        return not self._terminal.look.plain

    def follows(self, page: Page) -> bool:
        """Whether to show what others do. In plain text that would scroll the login away."""
        return not (isinstance(page.body, TitleBody) and self._terminal.look.plain)

    def show(self, page: Page, notices: Notices) -> None:
        self._terminal.show(self._grid.frame(page, notices, self._terminal.look))

    def take(self, page: Page, notices: Notices) -> Action | None:
        """What the next input that waits means on this page, if anything."""
        terminal, keys = self._terminal, page.active_keys
        if keys.in_a_game and terminal.look.plain:
            terminal.reread_line(as_keys)
        press = terminal.keys.popleft()
        if isinstance(press, Click):
            return self._grid.frame(page, notices, terminal.look).action_at(*press)
        if press == REDRAW:
            terminal.redraw()
            return None
        if press == TAB and notices.invited:
            terminal.drop_line_end()
            return SEE_INVITATION
        if len(press) > 1:
            return keys.action_for(press)
        if page.prompt and not page.question:
            return Typed(press)
        action = keys.action_for(press.upper() if press.isascii() else press)
        # A caller in line mode sends each key with an Enter, which counts only after a box.
        if not (keys.in_a_game and isinstance(action, Pick)):
            terminal.drop_line_end()
        return action

    def drop_enters(self) -> None:
        """Those that were typed ahead, and are next."""
        keys = self._terminal.keys
        while keys and keys[0] == ENTER:
            keys.popleft()
