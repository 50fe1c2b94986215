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
from doorserver.render.cells.window import Cells
from doorserver.render.document.window import DocumentRendering
from doorserver.render.lines.narrator import Narrator
from doorserver.render.lines.reader import LineReader
from doorserver.render.rendering import Rendering
from doorserver.render.screen_input import ScreenInput
from doorserver.render.tab import Trail, tab_key, tab_state
from doorserver.term.caps import Layout, TerminalCaps
from doorserver.term.terminal import Receipt, Terminal

Shown = Callable[[Collection[int], int | None], Receipt | None]


def rendering_for(caps: TerminalCaps) -> Rendering:
    match caps.layout:
        case Layout.CELLS:
            return Cells(caps)
        case Layout.LINES:
            return Narrator(caps)
        case Layout.DOCUMENT:
            return DocumentRendering(caps)


class Display:
    """`shown` hears of the notices in each frame, and may want a receipt for it."""

    def __init__(self, terminal: Terminal, shown: Shown) -> None:
        self._terminal, self._shown = terminal, shown
        self.options = Options()  # that it follows
        self._rendering: Rendering
        self._screen = ScreenInput(terminal, Trail() if terminal.has_tab else None)
        self._reader: LineReader | None = None  # in lines
        self._steps: deque[Action] = deque()  # of the last command, that are still to be taken
        self._has_skipped = False  # a page, since the last that was shown
        self._tab_key: object = None
        self._start()

    @property
    def charset(self) -> str:
        """The one of CHOICES that is in use."""
        return self._terminal.caps.choice

    @property
    def is_browser(self) -> bool:
        """In either of its layouts."""
        return self._terminal.has_tab

    @property
    def has_buttons(self) -> bool:
        """For everything, so that the caller need know no keys."""
        return self._terminal.caps.layout is Layout.DOCUMENT

    @property
    def shape(self) -> object:
        """It changes whenever the pages of a list may begin at other places."""
        caps = self._terminal.caps
        return caps.layout, caps.columns, caps.rows

    @property
    def list_items(self) -> int:
        """The most that one page of a list has."""
        self._follow_the_caps()
        return self._rendering.list_items

    def can_show(self, charset: str) -> bool:
        """Whether this choice of charset is known to be readable here."""
        return self._terminal.can_show(charset)

    def prefer(self, options: Options) -> None:
        self.options = options
        self._screen.line.hot_keys = options.hot_keys
        self._terminal.prefer(options)

    def switch_lines(self) -> None:
        """To lines from a screen, or back."""
        if not self._terminal.caps.in_lines:
            self.prefer(evolve(self.options, lines=True))
        else:
            charset = AUTO if self.options.charset == PLAIN else self.options.charset
            self.prefer(evolve(self.options, lines=False, charset=charset))

    def next_page(
        self, items: Sequence[Item], columns: Sequence[Column], start: Bookmark
    ) -> Bookmark | None:
        """Where it begins, unless these items all fit on the page that begins at `start`."""
        self._follow_the_caps()
        return self._rendering.next_page(items, columns, start)

    def skips(self, page: Page) -> bool:
        """Whether the page is only for show, and cannot be shown here, or would take too long."""
        self._follow_the_caps()
        if self._terminal.is_slow and page.tumbling and self.options.controls != "amiga":
            return True  # Amiga dice wait for a key, and so must be seen
        return self._rendering.skips(page)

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
        slips = self._screen.slips
        slips.turn_to(page)
        if not self._terminal.takes_more(slips.edition):
            self._has_skipped = True
            return
        self._follow_the_caps()
        rendering, page = self._rendering, page if self._reader else self._screen.with_line(page)
        if self._has_skipped and isinstance(rendering, Narrator):
            rendering.fell_behind()
        self._has_skipped = False
        told = rendering.news_shown(page, notices) if page.tells and not page.question else ()
        if notices.tells:
            told += (notices.tells,)
        trail = self._screen.trail
        if trail and (key := tab_key(page, notices, slips.edition)) != self._tab_key:
            self._tab_key, self._terminal.tab = key, tab_state(trail, page, notices)
        receipt = self._shown(told, None if self._reader else len(notices.banner))
        self._terminal.show(rendering.draw(page, notices), slips.edition, receipt)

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
        if not (self._reader or self.has_input or self._screen.line.text):
            self._screen.line.text = text

    def _read(self, page: Page, notices: Notices) -> Sequence[Action]:
        self._follow_the_caps()
        if not self._reader:
            match steps := self._screen.take(page, notices, self._rendering):
                case (Scroll() as to,):
                    self._rendering.scroll(to)
                    return ()
                case (Say(),):
                    self._rendering.scroll(None)
            return steps
        if self._reader.owes_an_answer:
            self.show(page, notices)  # or what lines sent together came to would never be told
        return self._reader.take(page, notices)

    def _follow_the_caps(self) -> None:
        if self._rendering.caps is not self._terminal.caps:
            if self._reader:
                self._reader.hand_back()
            self._start()

    def _start(self) -> None:
        self._rendering = rendering = rendering_for(self._terminal.caps)
        self._reader = None
        if isinstance(rendering, Narrator):
            self._reader = LineReader(self._terminal, rendering)
