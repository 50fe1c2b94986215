"""What every terminal at the far end of a stream of bytes has in common."""

import asyncio
from abc import abstractmethod
from typing import Protocol

from doorserver.term.backlog import Backlog
from doorserver.term.frame import Frame
from doorserver.term.look import Look
from doorserver.term.painter import paint
from doorserver.term.terminal import Terminal

BEHIND_BYTES = 1024  # with more than this unsent, frames are skipped
BACKLOG_BYTES = 1536  # and with more than this on its way, which is less than a screen
_RETRY_SECONDS = 0.2
_LAST_WORDS_SECONDS = 3


class Pipe(Protocol):
    """The writing half of an asyncio transport."""

    def write(self, data: bytes, /) -> None: ...
    def get_write_buffer_size(self) -> int: ...
    def is_closing(self) -> bool: ...
    def close(self) -> None: ...
    def abort(self) -> None: ...


class PipedTerminal(Terminal):
    """Its way in calls `feed`, `resize` and `named`.

    One that cannot say what it has drawn is taken to be up to date whenever its caller types, or
    is offered a new choice. It is paced at `usual_speed` bytes a second through an animation.
    """

    def __init__(self, pipe: Pipe, look: Look, usual_speed: int) -> None:
        super().__init__(look)
        self._pipe, self._usual_speed, self._backlog = pipe, usual_speed, Backlog()
        self._loop = asyncio.get_running_loop()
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

    def takes_more(self, edition: int) -> bool:
        if edition != self.edition and not self._confirms:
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
    def named(self, terminal_type: str) -> None: ...

    @abstractmethod
    def _last_words(self, farewell: str) -> bytes:
        """They also leave the terminal as it was found."""

    @property
    def _confirms(self) -> bool:
        """Whether it says what it has drawn. In lines it is not asked."""
        return self._backlog.is_answered and not self.look.in_lines

    def _painted(self, frame: Frame) -> bytes | None:
        """None for a frame of an animation that the line is not ready for."""
        if frame.fleeting and self._shown and self._is_drawing():
            return None
        out, self._shown = paint(self._shown, frame, self.look, self._backlog.is_slow), frame
        if frame.fleeting and not self._confirms:
            self._animates_at = self._loop.time() + len(out) / self._usual_speed
            self._backlog.clear()
        return out

    def _is_drawing(self) -> bool:
        now = self._loop.time()
        return self._backlog.awaits_an_answer(now) if self._confirms else now < self._animates_at

    def _write(self, data: bytes) -> None:
        if data and not self._pipe.is_closing():
            self._pipe.write(data)
            self._count(data)

    def _count(self, data: bytes) -> None:
        self._backlog.add(len(data), self._loop.time())

    def _try_again(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None
            self.wake()
