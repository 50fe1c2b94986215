"""The terminal of a caller whom a board relays, and which may not say when they hang up.

So an idle terminal is asked where its cursor is. Long output has the same question at intervals,
so that a slow line goes on answering for as long as it is drawing.
"""

import asyncio
import re

from doorserver.model.charsets import CP437, PLAIN, UTF8
from doorserver.term import probe
from doorserver.term.keys import Report
from doorserver.term.piped import Pipe
from doorserver.term.stream import StreamTerminal

QUIET_SECONDS = 15  # with nothing heard, before the question
AWAY_SECONDS = 10  # with no answer, which is looked for every QUIET_SECONDS
ANSWER_SECONDS = 40  # after which the line is taken for lost
STRETCH_BYTES = 512  # between questions in long output: 17 seconds at 300 baud
_BREAK = re.compile(rb"[\x1b\r]")  # a question put before one of these splits nothing


class RelayedTerminal(StreamTerminal):
    """`charset` is the board's word, if it has given one."""

    def __init__(self, pipe: Pipe, charset: str | None) -> None:
        super().__init__(pipe, charset)
        self._asking = charset != PLAIN
        self._in_line_mode = False
        self._heard_at = 0.0
        self._watch: asyncio.TimerHandle | None = None  # from its first answer on

    async def ready(self) -> None:
        if self._asking:
            await self._measure(probe.PROBE)

    def feed(self, data: bytes) -> None:
        self._heard_at = self._loop.time()
        self._in_line_mode = probe.in_line_mode(data)
        self.away(False)
        super().feed(data)

    def close(self, farewell: str) -> None:
        self._asking = False  # the answer would be typed at the board
        if self._watch:
            self._watch.cancel()
        super().close(farewell)

    def _guess(self) -> str:
        return UTF8 if probe.charset_by_type(self._type) == UTF8 else CP437

    def _types_cp437(self) -> bool:
        return self._usual() != UTF8

    def _write(self, data: bytes) -> None:
        if self._asking and (self._watch or not self.look.in_lines):
            data = self._with_questions(data)
        super()._write(data)

    def _with_questions(self, data: bytes) -> bytes:
        out, unasked = b"", self._backlog.unasked
        while found := _BREAK.search(data, max(0, STRETCH_BYTES - unasked)):
            out, data = out + data[: found.start()] + probe.WHERE, data[found.start() :]
            unasked = 0
        return out + data

    def _reported(self, report: Report) -> None:
        super()._reported(report)
        # A client that sends whole lines answers only when its caller types.
        if self._asking and not self._watch and not self._in_line_mode:
            self._listen()

    def _listen(self) -> None:
        quiet = self._loop.time() - self._heard_at
        if quiet < QUIET_SECONDS:
            self._watch = self._loop.call_later(QUIET_SECONDS - quiet, self._listen)
        else:
            self._write(probe.WHERE)
            self._await_answer(self._loop.time())

    def _await_answer(self, asked_at: float) -> None:
        if self._heard_at >= asked_at:
            self._listen()
        elif (left := asked_at + ANSWER_SECONDS - self._loop.time()) > 0:
            self.away(self._loop.time() >= asked_at + AWAY_SECONDS)
            wait = min(left, QUIET_SECONDS)
            self._watch = self._loop.call_later(wait, self._await_answer, asked_at)
        else:
            self.lost()
