"""What a session needs of a caller's screen and keyboard, whatever carries them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice, takewhile

from doorserver.pages.presses import ENTER
from doorserver.term.charset import Look
from doorserver.term.frame import Frame
from doorserver.term.keys import Click

TYPE_AHEAD = 1024  # keys; the rest of a longer paste is dropped, all but the Enter that ends it
_LINE_KEYS = 256  # a longer line is taken key by key


class Terminal(ABC):
    def __init__(self, look: Look) -> None:
        self.look = look
        self.keys: deque[str | Click] = deque()
        self.wake: Callable[[], None] = lambda: None  # there is a key, or a need to `show` again
        self.lost: Callable[[], None] = lambda: None  # nobody is there any more

    def press(self, key: str | Click) -> None:
        room = TYPE_AHEAD + 1 if key == ENTER else TYPE_AHEAD
        if len(self.keys) < room:
            self.keys.append(key)
            self.wake()

    def reread_line(self, as_keys: Callable[[str], Sequence[str]]) -> None:
        """If a whole line waits, put the keys that it stands for in its place."""
        keys = self.keys
        typed = list(takewhile(lambda key: len(key) == 1, islice(keys, _LINE_KEYS)))
        if 1 < len(typed) < len(keys) and keys[len(typed)] == ENTER:
            meant = as_keys("".join(str(keys.popleft()) for _ in typed))
            keys.extendleft(reversed(meant))

    def drop_line_end(self) -> None:
        """A caller in line mode cannot send a key without one."""
        if self.look.plain and self.keys and self.keys[0] == ENTER:
            self.keys.popleft()

    def can_show(self, charset: str) -> bool:
        """Whether this choice of charset is known to be readable here."""
        return True

    @abstractmethod
    async def ready(self) -> None:
        """Return once `look` is worth drawing for."""

    @abstractmethod
    def show(self, frame: Frame) -> None:
        """Never waits. A line that is behind skips the frame, and wakes when it has caught up."""

    @abstractmethod
    def redraw(self) -> None:
        """Send the whole of the next frame."""

    @abstractmethod
    def prefer(self, charset: str, colour: bool, mouse: bool) -> None:
        """Follow the caller's options. `charset` is AUTO or one of CHOICES."""

    @abstractmethod
    def bell(self) -> None: ...

    @abstractmethod
    def close(self, farewell: str) -> None:
        """Leave the terminal as it was found, with a last line, and hang up."""
