"""What a session needs of a caller's screen and keyboard, whatever carries them."""

import time
from abc import ABC, abstractmethod
from collections import ChainMap, deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from doorserver.model.players import Options
from doorserver.pages.presses import ENTER
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Frame
from doorserver.term.keys import Press
from doorserver.term.style import Style

TYPE_AHEAD = 1024  # keys; the rest of a longer paste is dropped, all but the Enter that ends it

Receipt = Callable[[], None]
# For a browser: the JSON of each part, by its name. A map that has not changed is the same object.
Document = ChainMap[str, str]


class Utterance(NamedTuple):
    text: str
    style: Style


class Speech(NamedTuple):
    """What is new since the last, for a caller who has lines."""

    lines: tuple[Utterance, ...]
    prompt: str = ""  # stands on an open line below them
    typed: str = ""  # after the prompt, so far
    entered: str | None = None  # the line that this answers, if any
    secret: bool = False


Showable = Frame | Speech | Document  # the layout in its caps says which a terminal takes


class TabState(NamedTuple):
    """What a browser's tab is told, in either layout."""

    depth: int  # the entries of history that lie behind the screen
    banner: str
    invited: bool
    your_turn: bool
    moves: tuple[int, int] | None  # at a table: the boxes filled, and this turn's rolls


class Keystroke(NamedTuple):
    press: Press
    page_id: int  # of the page that the caller had then
    at: float  # by the terminal's `now`


class Terminal(ABC):
    has_tab = False  # it is a browser's, and sends its `tab` with whatever it shows
    tab: TabState

    def __init__(self, caps: TerminalCaps) -> None:
        self.caps = caps
        self.keys: deque[Keystroke] = deque()
        self.page_id = 0  # of the last frame that went out
        self.wake: Callable[[], None] = lambda: None  # there is a key, or a need to `show` again
        self.away: Callable[[bool], None] = lambda _: None  # the caller has gone quiet, or is back
        self.lost: Callable[[], None] = lambda: None  # nobody is there any more
        self.now: Callable[[], float] = time.monotonic
        self._receipts: list[Receipt] = []

    def receive(self, presses: Iterable[Press], page_id: int | None = None) -> None:
        """Queue keys. `page_id` is given only by a terminal that says which it was showing."""
        page_id, now = self.page_id if page_id is None else page_id, self.now()
        for press in presses:
            if len(self.keys) < (TYPE_AHEAD + 1 if press == ENTER else TYPE_AHEAD):
                self.keys.append(Keystroke(press, page_id, now))
                self.wake()

    def heard(self) -> None:
        """Give the receipts, as something has come back, so what was sent has arrived."""
        while self._receipts:
            self._receipts.pop()()

    @property
    def is_slow(self) -> bool:
        """Whether a brief animation would only keep its caller waiting."""
        return False

    def can_show(self, charset: str) -> bool:
        """Whether this choice of charset is known to be readable here."""
        return True

    async def ready(self) -> None:  # noqa: B027
        """Return once `caps` is worth drawing for."""

    @abstractmethod
    def takes_more(self, page_id: int) -> bool:
        """False while the line is too far behind for this page. It wakes when to ask again."""

    @abstractmethod
    def show(self, shown: Showable, page_id: int, receipt: Receipt | None = None) -> None:
        """Send without waiting. `receipt` is called once it is known to have reached the caller."""

    @abstractmethod
    def redraw(self) -> None:
        """Send the whole of the next frame."""

    @abstractmethod
    def prefer(self, options: Options) -> None:
        """Follow those of the caller's options that apply here."""

    def flag(self) -> None:  # noqa: B027
        """Show that somebody wants the caller, whether or not they have a bell."""

    @abstractmethod
    def bell(self) -> None: ...

    @abstractmethod
    def close(self, farewell: str) -> None:
        """Leave the terminal as it was found, with a last line, and hang up."""
