"""What every terminal at the far end of a stream of bytes has in common."""

import asyncio
from abc import abstractmethod
from typing import Protocol

from doorserver.term.look import Look
from doorserver.term.terminal import Terminal

BEHIND_BYTES = 1024  # with more than this unsent, frames are skipped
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
    """Its way in calls `feed`, `resize` and `named`."""

    def __init__(self, pipe: Pipe, look: Look) -> None:
        super().__init__(look)
        self._pipe = pipe
        self._loop = asyncio.get_running_loop()
        self._retry: asyncio.TimerHandle | None = None

    @property
    def behind(self) -> bool:
        """Whether the caller has stopped reading, or reads too slowly to be sent more."""
        return self._pipe.get_write_buffer_size() > BEHIND_BYTES

    def takes_more(self) -> bool:
        if not self.behind:
            return True
        self._retry = self._retry or self._loop.call_later(_RETRY_SECONDS, self._try_again)
        return False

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

    def _write(self, data: bytes) -> None:
        if data and not self._pipe.is_closing():
            self._pipe.write(data)

    def _try_again(self) -> None:
        self._retry = None
        self.wake()
