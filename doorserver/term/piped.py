"""What every terminal at the far end of a stream of bytes has in common."""

import asyncio
from abc import abstractmethod
from collections import deque
from itertools import accumulate
from typing import NamedTuple, Protocol

from doorserver.model.players import Options
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Frame
from doorserver.term.painter import paint
from doorserver.term.probe import WHERE
from doorserver.term.terminal import Terminal

SLOWEST = 30  # bytes a second, at 300 baud; any line is taken to carry that much
FASTEST, BURST_SECONDS = 65536, 4  # no line gets more, so that no caller can keep a core busy
_QUICK, _QUICK_SECONDS = 900, 0.45  # bytes a second that a quick line carries, and its delay
_TELLING_BYTES = 200  # the time that fewer take says nothing of a line's speed
_LATE_SECONDS = 5  # after even the slowest line would have answered

BEHIND_BYTES = 1024  # with more than this unsent, frames are skipped
BACKLOG_BYTES = 1536  # and with more than this on its way, which is less than a screen
_RETRY_SECONDS = 0.2
_LAST_WORDS_SECONDS = 3


class _Question(NamedTuple):
    after: int  # bytes, of all that have been sent
    quick: float | None  # when a quick line has answered
    due: float


class Backlog:
    """The bytes that have been sent, and that are not known to have reached the screen.

    Buffers on the way hide that, so the terminal is asked where its cursor is.
    """

    __slots__ = (
        *("_at", "_free_at", "_questions", "_sent", "_size"),
        *("is_answered", "is_slow", "unasked"),
    )

    def __init__(self) -> None:
        self._sent, self._size, self._at = 0, 0.0, 0.0
        self._free_at = 0.0  # when the fastest line has carried all that was sent
        self._questions: deque[_Question] = deque()
        self.unasked = 0  # bytes since the last question
        self.is_answered = False  # its questions are, so far
        self.is_slow = False  # by the last answer that could tell

    def size(self, now: float) -> float:
        return max(0, self._size - (now - self._at) * SLOWEST)

    def wait(self, most: int, now: float) -> float:
        """The longest that it may take until no more than `most` bytes are left."""
        return max((self.size(now) - most) / SLOWEST, self._free_at - BURST_SECONDS - now)

    def add(self, count: int, now: float) -> None:
        self._free_at = max(self._free_at, now) + count / FASTEST
        self._size, self._at = self.size(now) + count, now
        self._sent += count
        self.unasked += count

    def clear(self) -> None:
        self._size = 0

    def asked(self, now: float, behind: int) -> None:
        """Note a question that has just been added, `behind` so many bytes that went with it."""
        quick = now + _QUICK_SECONDS + behind / _QUICK if behind >= _TELLING_BYTES else None
        due = now + self.size(now) / SLOWEST + _LATE_SECONDS
        self._questions.append(_Question(self._sent, quick, due))
        self.unasked = 0

    def answered(self, now: float) -> None:
        if self.awaits_an_answer(now):
            question = self._questions.popleft()
            self._size, self._at = min(self.size(now), self._sent - question.after), now
            self.is_answered = True
            self.is_slow = now > question.quick if question.quick else self.is_slow

    def awaits_an_answer(self, now: float) -> bool:
        while self._questions and now > self._questions[0].due:
            self._questions.popleft()
            self.is_answered = False
        return bool(self._questions)


class Pipe(Protocol):
    """The writing half of an asyncio transport."""

    def write(self, data: bytes, /) -> None: ...
    def get_write_buffer_size(self) -> int: ...
    def is_closing(self) -> bool: ...
    def close(self) -> None: ...
    def abort(self) -> None: ...


class PipedTerminal(Terminal):
    """A terminal at the end of a `Pipe`. Its way in calls `feed`, `resize` and `named`.

    One that cannot say what it has drawn is taken to be up to date whenever its caller types, or
    is offered a new choice. It is paced at `usual_speed` bytes a second through an animation.
    """

    def __init__(self, pipe: Pipe, caps: TerminalCaps, usual_speed: int) -> None:
        super().__init__(caps)
        self._pipe, self._usual_speed, self._backlog = pipe, usual_speed, Backlog()
        self._loop = asyncio.get_running_loop()
        self._type = ""  # its name for itself
        self._options = Options()
        self._retry: asyncio.TimerHandle | None = None
        self._shown: Frame | None = None
        self._animates_at = 0.0  # when the next frame of an animation may go

    @property
    def behind(self) -> bool:
        """Whether the caller has stopped reading, or reads too slowly to be sent more."""
        return self._pipe.get_write_buffer_size() > BEHIND_BYTES

    @property
    def is_slow(self) -> bool:
        return self._backlog.is_slow

    def takes_more(self, page_id: int) -> bool:
        if page_id != self.page_id and not self._confirms:
            self._backlog.clear()
        wait = self._backlog.wait(BACKLOG_BYTES, self._loop.time())
        if wait <= 0 and not self.behind:
            return True
        wait = max(_RETRY_SECONDS, wait)
        self._retry = self._retry or self._loop.call_later(wait, self._try_again)
        return False

    def heard(self) -> None:
        super().heard()
        if not self._confirms:
            self._backlog.clear()

    def named(self, terminal_type: str) -> None:
        self._type = terminal_type
        self._choose_caps()

    def prefer(self, options: Options) -> None:
        self._options = options
        self._choose_caps()

    def redraw(self) -> None:
        self._shown = None
        self.wake()

    def bell(self) -> None:
        if not self.behind:
            self._write(b"\a")

    def close(self, farewell: str) -> None:
        if self._retry:
            self._retry.cancel()
        if not self._pipe.is_closing():
            self._write(self._last_words(farewell))
            self._pipe.close()
        if self._pipe.get_write_buffer_size():
            self._loop.call_later(_LAST_WORDS_SECONDS, self._pipe.abort)

    @abstractmethod
    def feed(self, data: bytes) -> None: ...

    @abstractmethod
    def resize(self, columns: int, rows: int) -> None: ...

    @abstractmethod
    def _choose_caps(self) -> None:
        """Work out `caps` again, and redraw if they have changed."""

    @abstractmethod
    def _last_words(self, farewell: str) -> bytes:
        """The farewell, with whatever leaves the terminal as it was found."""

    @property
    def _confirms(self) -> bool:
        """Whether it says what it has drawn. In lines it is not asked."""
        return self._backlog.is_answered and not self.caps.in_lines

    def _painted(self, frame: Frame) -> bytes | None:
        """The bytes that show a frame; None if it is animation that the caller is not ready for."""
        if frame.fleeting and self._shown and self._is_drawing():
            return None
        out, self._shown = paint(self._shown, frame, self.caps, self._backlog.is_slow), frame
        if frame.fleeting and not self._confirms:
            self._animates_at = self._loop.time() + len(out) / self._usual_speed
            self._backlog.clear()
        return out

    def _is_drawing(self) -> bool:
        now = self._loop.time()
        return self._backlog.awaits_an_answer(now) if self._confirms else now < self._animates_at

    def _write(self, data: bytes) -> None:
        """Send bytes, and add them, and the questions among them, to the backlog."""
        if not data or self._pipe.is_closing():
            return
        self._pipe.write(data)
        now = self._loop.time()
        *questioned, rest = data.split(WHERE)
        for piece, behind in zip(questioned, accumulate(map(len, questioned)), strict=True):
            self._backlog.add(len(piece), now)
            self._backlog.asked(now, behind)
        self._backlog.add(len(rest), now)

    def _try_again(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None
            self.wake()
