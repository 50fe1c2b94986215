"""One caller's display: pages go out to their terminal, and its input comes back as actions."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import islice

from doorserver.model.players import Options
from doorserver.pages.actions import OTHER_KEY, SEE_INVITATION, Action, Fill, Pick, Typed
from doorserver.pages.bodies import TitleBody
from doorserver.pages.columns import Column
from doorserver.pages.lists import Bookmark, Item
from doorserver.pages.page import Notices, Page, Prompt
from doorserver.pages.presses import ENTER, REDRAW, TAB, WORDS
from doorserver.render.layouts import rendering_for
from doorserver.render.rendering import LIST_ITEMS, Rendering
from doorserver.render.sight import Sight, is_costly
from doorserver.render.words import WordGuard, reread_line
from doorserver.term.keys import Click, Pasted, Press
from doorserver.term.terminal import Packet, Terminal

# What an AZERTY keyboard sends for each digit without Shift.
_AZERTY = dict(zip("&É\"'(-È_ÇÀ", "1234567890", strict=True))


class Display:
    """`told` hears of the items of news that have reached the caller."""

    list_items = LIST_ITEMS

    def __init__(self, terminal: Terminal, told: Callable[[Collection[int]], None]) -> None:
        self._terminal, self._told = terminal, told
        self._drawing = rendering_for(terminal.look)
        self._sight, self._words = Sight(), WordGuard()
        self._paste: Packet | None = None  # one that has turned out to be lines of text

    @property
    def charset(self) -> str:
        """The one of CHOICES that is in use."""
        return self._terminal.look.choice

    @property
    def shape(self) -> object:
        """It changes whenever the pages of a list may begin at other places."""
        look = self._terminal.look
        return look.layout, look.columns, look.rows

    def can_show(self, charset: str) -> bool:
        """Whether this choice of charset is known to be readable here."""
        return self._terminal.can_show(charset)

    def prefer(self, options: Options) -> None:
        self._terminal.prefer(options)

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        """Where it begins, unless these items all fit on the page that begins at `start`."""
        return self._rendering().next_page(items, columns, start)

    def skips(self, page: Page) -> bool:
        """Whether the page is only for show, and cannot be shown here."""
        return self._rendering().skips(page)

    @property
    def animates(self) -> bool:
        """Whether a page that changes by itself, as a clock does, is worth showing again."""
        return not self._terminal.look.in_lines

    def follows(self, page: Page) -> bool:
        """Whether to show what others do. In plain text that would scroll the login away."""
        return not (isinstance(page.body, TitleBody) and self._terminal.look.in_lines)

    @property
    def scripted(self) -> bool:
        """Whether the last action was sent along with those that led to its page."""
        return self._sight.scripted

    def show(self, page: Page, notices: Notices) -> None:
        self._sight.turn_to(page)
        if not self._terminal.takes_more():
            return
        rendering = self._rendering()
        told = rendering.news_shown(page) if page.tells and not page.question else ()
        if notices.tells:
            told += (notices.tells,)
        receipt = partial(self._told, told) if told else None
        self._terminal.show(rendering.draw(page, notices), self._sight.edition, receipt)

    def hesitation(self, page: Page) -> float:
        """For how many seconds the next input should wait before it is taken."""
        keys = self._terminal.keys
        press = keys[0].press
        if not isinstance(press, str) or not (press.isalpha() or press == " "):
            return 0
        return self._words.hesitation(page, keys, _meaning(press, page))

    def take(self, page: Page, notices: Notices) -> Action | None:
        """What the next input that waits means on this page, if anything."""
        terminal, keys, sight = self._terminal, page.active_keys, self._sight
        if keys.in_a_game and terminal.look.in_lines:
            reread_line(terminal.keys)
        press, packet = terminal.keys[0]
        sight.turn_to(page)
        sight.take(packet)
        action = _meaning(press, page)
        if self._words.takes(page, terminal.keys, action):
            return keys.action_for(WORDS)
        terminal.keys.popleft()
        if press == REDRAW:
            terminal.redraw()
            return None
        if isinstance(press, Click):
            return self._clicked(press, page, notices) if sight.means(press, packet, page) else None
        if press == TAB and notices.invited:
            terminal.drop_line_end()
            return SEE_INVITATION
        if page.prompt and not page.question:
            return self._at_prompt(press, packet, page.prompt) or action
        if isinstance(press, Pasted):
            return None if action is OTHER_KEY else action  # only a table has a word about it
        # A caller in line mode sends each key with an Enter, which counts only after a box.
        if len(press) == 1 and not (keys.in_a_game and isinstance(action, Pick)):
            terminal.drop_line_end()
        return action if sight.in_step or not is_costly(page, action) else None

    def drop_enters(self) -> None:
        """Those that were typed ahead, and are next."""
        keys = self._terminal.keys
        while keys and keys[0].press == ENTER:
            keys.popleft()

    def _rendering(self) -> Rendering:
        if self._drawing.look is not self._terminal.look:
            self._drawing = rendering_for(self._terminal.look)
        return self._drawing

    def _clicked(self, click: Click, page: Page, notices: Notices) -> Action | None:
        action = self._rendering().action_at(click, page, notices)
        return Fill(action.box, click.tapped) if isinstance(action, Fill) else action

    def _at_prompt(self, press: str | Pasted, packet: Packet, prompt: Prompt) -> Typed | None:
        if isinstance(press, Pasted):
            lines = press.text.strip("\n").split("\n")
            return Typed(" ".join(lines) if prompt.prose else lines[0])
        if len(press) == 1:
            return Typed(press)
        if press == ENTER and prompt.prose and self._paste_goes_on(packet):
            return Typed(" ")
        return None

    def _paste_goes_on(self, packet: Packet) -> bool:
        """Many terminals send a paste bare, so it is known only by more keys after an Enter."""
        rest = [key.press for key in islice(self._terminal.keys, 2) if key.packet is packet]
        if not rest or self._sight.scripted:
            return False
        if len(rest) > 1:
            self._paste = packet
        return self._paste is packet


def _meaning(press: Press, page: Page) -> Action:
    keys = page.active_keys
    if not isinstance(press, str):
        return keys.action_for(WORDS) if isinstance(press, Pasted) else OTHER_KEY
    if len(press) > 1:
        return keys.action_for(press)
    action = keys.action_for(press.upper() if press.isascii() else press)
    if action is OTHER_KEY and press.upper() in _AZERTY:
        return keys.action_for(_AZERTY[press.upper()])
    return action
