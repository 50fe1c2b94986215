"""What a session needs of a caller's screen and keyboard, whatever carries them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable

from doorserver.term.charset import Look
from doorserver.term.frame import Frame
from doorserver.term.keys import ENTER, Click

TYPE_AHEAD = 1024  # keys; the rest of a longer paste is dropped, all but the Enter that ends it


class Terminal(ABC):
    def __init__(self, look: Look) -> None:
        self.look = look
        self.keys: deque[str | Click] = deque()
        self.wake: Callable[[], None] = lambda: None  # there is a key, or a need to `show` again

    def press(self, key: str | Click) -> None:
        if len(self.keys) < TYPE_AHEAD + (key == ENTER):
            self.keys.append(key)
            self.wake()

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
