"""One caller's display: pages go out to their terminal, and its input comes back as actions."""

from collections import deque
from collections.abc import Callable, Collection, Sequence

from attrs import evolve

from doorserver.model.players import AUTO, PLAIN, Options
from doorserver.pages.actions import Action, Answer, Say, Scroll
from doorserver.pages.blocks import Bookmark, Item
from doorserver.pages.bodies import TitleBody
from doorserver.pages.columns import Column
from doorserver.pages.page import Notices, Page
from doorserver.pages.presses import Pasted
from doorserver.render.cells.window import CellRendering
from doorserver.render.document.window import DocumentRendering
from doorserver.render.lines import reader
from doorserver.render.lines.narrator import Narrator
from doorserver.render.rendering import Rendering
from doorserver.render.screen_input import ScreenInput
from doorserver.render.tab import Trail
from doorserver.term.caps import Layout, TerminalCaps
from doorserver.term.terminal import Keystroke, Receipt, Terminal

OnShown = Callable[[Collection[int], int | None], Receipt | None]


def rendering_for(caps: TerminalCaps) -> Rendering:
    match caps.layout:
        case Layout.CELLS:
            return CellRendering(caps)
        case Layout.LINES:
            return Narrator(caps)
        case Layout.DOCUMENT:
            return DocumentRendering(caps)


class Display:
    """One caller's rendering and terminal.

    `shown` is told of the news in each frame and the length of its banner, and may want a receipt.
    """

    def __init__(self, terminal: Terminal, shown: OnShown) -> None:
        self._terminal, self._shown = terminal, shown
        self.options = Options()  # that it follows
        self._rendering = rendering_for(terminal.caps)
        self._screen = ScreenInput(terminal, Trail() if terminal.has_tab else None)
        self._steps: deque[Action] = deque()  # of the last command, that are still to be taken
        self._tab_key: object = None

    @property
    def charset(self) -> str:
        """The one of `CHARSET_CHOICES` that is in use."""
        return self._terminal.caps.choice

    @property
    def is_browser(self) -> bool:
        """Whether the caller is in a browser, in either of its layouts."""
        return self._terminal.has_tab

    @property
    def has_buttons(self) -> bool:
        """Whether everything has a button, so that the caller need know no keys."""
        return self._terminal.caps.layout is Layout.DOCUMENT

    @property
    def shape(self) -> object:
        """A value that changes whenever the pages of a list may begin at other places."""
        caps = self._terminal.caps
        return caps.layout, caps.columns, caps.rows

    @property
    def list_items(self) -> int:
        """The most items that one page of a list has."""
        return self._current_rendering().list_items

    def can_show(self, charset: str) -> bool:
        """Whether this choice of charset is known to be readable here."""
        return self._terminal.can_show(charset)

    def prefer(self, options: Options) -> None:
        self.options = options
        self._screen.line.hot_keys = options.hot_keys
        self._terminal.prefer(options)

    def switch_lines(self) -> None:
        """Change to lines from a screen, or back."""
        if not self._terminal.caps.in_lines:
            self.prefer(evolve(self.options, lines=True))
        else:
            charset = AUTO if self.options.charset == PLAIN else self.options.charset
            self.prefer(evolve(self.options, lines=False, charset=charset))

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        """Where the page after the one at `start` begins, or None if these items all fit."""
        return self._current_rendering().next_page(items, columns, start)

    def skips(self, page: Page) -> bool:
        """Whether the page is only for show, and cannot be shown here, or would take too long."""
        if self._terminal.is_slow and page.tumbling and self.options.controls != "amiga":
            return True  # Amiga dice wait for a key, and so must be seen
        return self._current_rendering().skips(page)

    @property
    def animates(self) -> bool:
        """Whether a page that changes by itself, as a clock does, is worth showing again."""
        return not self._terminal.caps.in_lines

    def follows(self, page: Page) -> bool:
        """Whether to show what others do. In lines that would scroll the login away."""
        return not (isinstance(page.body, TitleBody) and self._terminal.caps.in_lines)

    @property
    def has_input(self) -> bool:
        return bool(self._steps or self._terminal.keys)

    def holds_talk(self, page: Page) -> bool:
        """Whether a remark is half typed on this page's line."""
        return page.keys.has_line and self._screen.line.holds_talk

    def show(self, page: Page, notices: Notices) -> None:
        slips, trail = self._screen.slips, self._screen.trail
        slips.turn_to(page)
        if not self._terminal.takes_more(slips.page_id):
            self._rendering.fell_behind()
            return
        rendering = self._current_rendering()
        in_lines = isinstance(rendering, Narrator)
        if not in_lines:
            page = self._screen.with_line(page)
        told = rendering.news_shown(page, notices) if page.tells and not page.question else ()
        if notices.tells:
            told += (notices.tells,)
        # The tab's state can change only with these, and not with a hold or a remark.
        if trail and (key := (slips.page_id, notices, page.teaching)) != self._tab_key:
            self._tab_key, self._terminal.tab = key, trail.tab_state(page, notices)
        receipt = self._shown(told, None if in_lines else len(notices.banner))
        self._terminal.show(rendering.draw(page, notices), slips.page_id, receipt)

    def take(self, page: Page, notices: Notices) -> Action | None:
        """What the next input that waits means on this page, if anything."""
        if not self._steps:
            self._steps.extend(self._read(page, notices))
        step = self._steps.popleft() if self._steps else None
        if isinstance(step, Answer) and not (
            page.prompt and step.field in (None, page.prompt.field)
        ):
            return None  # whatever was to lead to its prompt has been refused
        return step

    def retype(self, text: str) -> None:
        """Put a remark that was refused back on a screen's line, unless more is being typed."""
        if not (self._rendering.caps.in_lines or self.has_input or self._screen.line.text):
            self._screen.line.text = text

    def _read(self, page: Page, notices: Notices) -> Sequence[Action]:
        rendering = self._current_rendering()
        if isinstance(rendering, Narrator):
            if rendering.owes_an_answer:
                self.show(page, notices)  # or what lines sent together came to would never be told
            return reader.take(self._terminal.keys, rendering, page, notices)
        match steps := self._screen.take(page, notices, rendering):
            case (Scroll() as to,):
                rendering.scroll(to)
                return ()
            case (Say(),):
                rendering.scroll(None)
        return steps

    def _current_rendering(self) -> Rendering:
        """The rendering, which is made anew whenever the terminal's caps have changed."""
        old, terminal = self._rendering, self._terminal
        if old.caps is not terminal.caps:
            self._rendering = rendering_for(terminal.caps)
            if isinstance(old, Narrator) and old.typed:
                # An unfinished line is left for whatever reads next: as text, and never as keys.
                stroke = Keystroke(Pasted(old.typed), terminal.page_id, terminal.now())
                terminal.keys.appendleft(stroke)
                terminal.wake()
        return self._rendering
