"""Input on a screen, where each key or click acts as it comes."""

from itertools import islice

from doorserver.pages.actions import LINES_OR_SCREEN, OTHER_KEY, SEE_INVITATION, Action, Fill, Typed
from doorserver.pages.page import Notices, Page, Prompt
from doorserver.pages.presses import ENTER, REDRAW, SWITCH_LINES, TAB, WORDS
from doorserver.render.rendering import Rendering
from doorserver.render.sight import Sight, is_costly
from doorserver.render.words import WordGuard, action_of
from doorserver.term.keys import Click, Pasted
from doorserver.term.terminal import Packet, Terminal


class Hotkeys:
    __slots__ = ("_paste", "_rendering", "_sight", "_terminal", "_words")

    def __init__(self, terminal: Terminal, sight: Sight, rendering: Rendering) -> None:
        self._terminal, self._sight, self._rendering = terminal, sight, rendering
        self._words = WordGuard()
        self._paste: Packet | None = None  # one that has turned out to be lines of text

    def hesitation(self, page: Page) -> float:
        """For how many seconds the next input should wait before it is taken."""
        keys = self._terminal.keys
        press = keys[0].press
        if not isinstance(press, str) or not (press.isalpha() or press == " "):
            return 0
        return self._words.hesitation(page, keys, action_of(press, page))

    def take(self, page: Page, notices: Notices) -> Action | None:
        """What the next input that waits means on this page, if anything."""
        terminal, keys, sight = self._terminal, page.active_keys, self._sight
        press, packet = terminal.keys[0]
        sight.turn_to(page)
        sight.take(packet)
        action = action_of(press, page)
        if self._words.takes(page, terminal.keys, action):
            return keys.action_for(WORDS)
        terminal.keys.popleft()
        if press == SWITCH_LINES:
            return LINES_OR_SCREEN
        if press == REDRAW:
            terminal.redraw()
            return None
        if isinstance(press, Click):
            return self._clicked(press, page, notices) if sight.means(press, packet, page) else None
        if press == TAB and notices.invited:
            return SEE_INVITATION
        if page.prompt and not page.question:
            return self._at_prompt(press, packet, page.prompt) or action
        if isinstance(press, Pasted):
            return None if action is OTHER_KEY else action  # only a table has a word about it
        return action if sight.in_step or not is_costly(page, action) else None

    def drop_enters(self) -> None:
        keys = self._terminal.keys
        while keys and keys[0].press == ENTER:
            keys.popleft()

    def _clicked(self, click: Click, page: Page, notices: Notices) -> Action | None:
        action = self._rendering.action_at(click, page, notices)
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
