"""Terminals that take ANSI or plain text, on a connection of their own or through a board."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress

from doorserver.model.players import ASCII, AUTO, CP437, PLAIN, UTF8
from doorserver.pages.presses import REDRAW
from doorserver.term import probe
from doorserver.term.ansi import CLEAR, SHOW_CURSOR
from doorserver.term.caps import TerminalCaps
from doorserver.term.charset import encode
from doorserver.term.frame import COLUMNS, Frame, Line
from doorserver.term.keys import Decoder, Input, Report
from doorserver.term.piped import Pipe, PipedTerminal
from doorserver.term.style import ANSI_ORDER, GREY
from doorserver.term.teletype import Teletype
from doorserver.term.terminal import Receipt, Showable, Speech, Utterance
from doorserver.text import wrap

ESCAPE_SECONDS = 0.25
PASTE_SECONDS = 2  # of silence, after which a paste has lost its end
USUAL_SPEED = 960  # bytes a second, at 9600 baud
ASKING_BYTES = 1024  # after so many, it is asked to say when it has drawn them
_MOUSE = (b"\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l")
_BRACKETED_PASTE = (b"\x1b[?2004h", b"\x1b[?2004l")
_ALTERNATE_SCREEN = (b"\x1b[?1049h", b"\x1b[?1049l")
_CANNOT_HIDE = Utterance("Your terminal may show what you type.", GREY)
_TIDY = (b"", b"\x1b[0m" + CLEAR + SHOW_CURSOR)

# For a relayed terminal.
QUIET_SECONDS = 15  # with nothing heard, before the question
AWAY_SECONDS = 10  # with no answer, which is looked for every QUIET_SECONDS
ANSWER_SECONDS = 40  # after which the line is taken for lost
STRETCH_BYTES = 512  # between questions in long output: 17 seconds at 300 baud
_BREAK = re.compile(rb"[\x1b\r]")  # a question put before one of these splits nothing


class StreamTerminal(PipedTerminal):
    """A terminal that is probed for its charset and size, unless it is given a `charset`."""

    def __init__(self, pipe: Pipe, charset: str | None = None) -> None:
        super().__init__(pipe, TerminalCaps(), USUAL_SPEED)
        self._decoder = Decoder()
        self._given_charset = charset
        self._measured_charset: str | None = None  # the charset that its reports show
        self._size: tuple[int, int] | None = None
        self._size_is_guess = False
        self._teletype = Teletype(self._encoded)
        self._edits_lines = False  # and shows them itself, as netcat's terminal does
        self._modes: list[tuple[bytes, bytes]] = []  # those in force, each with its undoing
        self._probe_reports = 0  # still expected
        self._probe_ends = 0.0
        self._asked_size = False  # by the probe's last question
        self._answered = asyncio.Event()
        self._answers = False  # it has reported its cursor
        self._escape_timer: asyncio.TimerHandle | None = None
        self._choose_caps()

    async def ready(self) -> None:
        if not self._given_charset:
            await self._measure(probe.PROBE + probe.HINT)

    def feed(self, data: bytes) -> None:
        self.heard()
        self._edits_lines = data.endswith(b"\n")
        if self._escape_timer:
            self._escape_timer.cancel()
            self._escape_timer = None
        if self._probe_reports and not self._type and probe.in_line_mode(data):
            self._probe_reports = 0
            self._answered.set()
        self._take(self._decoder.feed(data))
        if self._decoder.undecided or self._decoder.pasting:
            seconds = PASTE_SECONDS if self._decoder.pasting else ESCAPE_SECONDS
            self._escape_timer = self._loop.call_later(seconds, self._take, self._decoder.give_up())

    def resize(self, columns: int, rows: int) -> None:
        size = probe.plausible(columns, rows)
        self._size_is_guess = False
        if size != self._size:
            self._size = size
            self._choose_caps()
            if not self.caps.in_lines:
                self.redraw()

    def can_show(self, charset: str) -> bool:
        usual = self._usual_charset()
        return charset in (AUTO, PLAIN, usual) or (charset == ASCII and usual != PLAIN)

    def show(self, shown: Showable, page_id: int, receipt: Receipt | None = None) -> None:
        out = b"" if self._shown else self._set_modes(self._wanted_modes())
        asks = False
        if isinstance(shown, Speech):
            out += self._printed(shown)
        else:
            assert isinstance(shown, Frame)
            if (painted := self._painted(shown)) is None:
                return
            out += painted
            asks = shown.fleeting or self._backlog.unasked + len(out) >= ASKING_BYTES
        self.page_id = page_id
        if receipt and self._answers and not self.caps.in_lines:
            asks = asks or not self._receipts
            self._receipts.append(receipt)
        elif receipt:
            receipt()
        self._write(out + probe.WHERE if asks and self._answers else out)

    def close(self, farewell: str) -> None:
        if self._escape_timer:
            self._escape_timer.cancel()
        super().close(farewell)

    def _last_words(self, farewell: str) -> bytes:
        lines = [encode(text, self.caps.charset) for text in wrap(farewell, self._columns())]
        return self._set_modes([]) + b"\r\n".join([b"", *lines, b""])

    def _printed(self, speech: Speech) -> bytes:
        if speech.secret and speech.lines and self._edits_lines:
            speech = speech._replace(lines=(*speech.lines, _CANNOT_HIDE))
        return self._teletype.print(speech, self._columns(), echoed=self._edits_lines)

    def _encoded(self, row: Line) -> bytes:
        text = encode(row.cells, self.caps.charset)
        if not (self.caps.colour and text) or row.styles[0] == GREY:
            return text
        ink = row.styles[0]
        return b"\x1b[%d;%dm%s\x1b[0m" % (ink >> 3, 30 + ANSI_ORDER[ink & 7], text)

    def _columns(self) -> int:
        return min(COLUMNS, self._size[0] - 1) if self._size else COLUMNS

    def _probe(self, questions: bytes) -> None:
        self._probe_reports = questions.count(probe.WHERE)
        self._asked_size = probe.SIZE in questions
        self._probe_ends = self._loop.time() + probe.REPORT_SECONDS
        self._write(questions)

    async def _measure(self, questions: bytes) -> None:
        self._probe(questions)
        await self._wait_for_the_answer()

    async def _wait_for_the_answer(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(probe.FIRST_GUESS_SECONDS):
                await self._answered.wait()

    def _take(self, inputs: Iterable[Input]) -> None:
        presses = []
        for item in inputs:
            if isinstance(item, Report):
                self._reported(item)
            else:
                presses.append(item)
        is_idle = REDRAW in presses and not self._backlog.awaits_an_answer(self._loop.time())
        if self._size_is_guess and is_idle:
            self._probe(probe.SIZE + b"\r\n")  # nothing else would tell us that it has changed
        self.receive(presses)

    def _reported(self, report: Report) -> None:
        self._backlog.answered(self._loop.time())
        self._try_again()
        if not self._probe_reports or self._loop.time() > self._probe_ends:
            return
        self._probe_reports -= 1
        self._answers = True
        if self._probe_reports or not self._asked_size:
            self._measured_charset = probe.charset_by_report(report)
            self._choose_caps()
        elif (self._size is None or self._size_is_guess) and (size := probe.size_by_report(report)):
            self.resize(*size)
            self._size_is_guess = True
        if not self._probe_reports:
            self._answered.set()

    def _usual_charset(self) -> str:
        """The charset, unless the caller chooses another."""
        return self._given_charset or self._measured_charset or self._guessed_charset()

    def _guessed_charset(self) -> str:
        charset = probe.charset_by_type(self._type)
        return ASCII if charset == PLAIN and self._answers else charset

    def _types_cp437(self) -> bool:
        return (
            self._measured_charset if self.caps.charset == ASCII else self.caps.charset
        ) == CP437

    def _wanted_caps(self) -> TerminalCaps:
        options = self._options
        caps = TerminalCaps.of(
            self._usual_charset() if options.charset == AUTO else options.charset, options.colour
        )
        if options.lines:
            return TerminalCaps(caps.charset)
        return caps.within(*self._size) if self._size else caps

    def _choose_caps(self) -> None:
        if changed := (caps := self._wanted_caps()) != self.caps:
            if line_end := self._teletype.end_line():
                self._write(line_end)
            self.caps = caps
        self._decoder.cp437 = self._types_cp437()
        self._decoder.may_be_atari = not (self._decoder.cp437 and self._answers)
        if changed or self._modes != self._wanted_modes():
            self.redraw()

    def _wanted_modes(self) -> list[tuple[bytes, bytes]]:
        if self.caps.in_lines:
            return []
        alternate = [_ALTERNATE_SCREEN] if self.caps.charset == UTF8 else []
        paste = [_BRACKETED_PASTE] if alternate or probe.brackets_pastes(self._type) else []
        return [*alternate, _TIDY, *paste, *([_MOUSE] if self._options.mouse else [])]

    def _set_modes(self, wanted: list[tuple[bytes, bytes]]) -> bytes:
        """The codes that change modes. All are undone first, as the alternate screen saves them."""
        old, self._modes = self._modes, wanted
        if old == wanted:
            return b""
        return b"".join([off for _, off in reversed(old)] + [on for on, _ in wanted])


class RelayedTerminal(StreamTerminal):
    """The terminal of a caller whom a board relays, and which may not say when they hang up.

    So an idle terminal is asked where its cursor is. Long output has the same question at
    intervals, so that a slow line goes on answering for as long as it is drawing.
    `charset` and `size` are the board's word, if it has given one.
    """

    def __init__(
        self, pipe: Pipe, charset: str | None, size: tuple[int, int] | None = None
    ) -> None:
        super().__init__(pipe, charset)
        self._asking = charset != PLAIN
        self._in_line_mode = False
        self._heard_at = 0.0
        self._watch: asyncio.TimerHandle | None = None  # from its first answer on
        if size:  # perhaps only the board's default, so it holds until the terminal reports another
            self.resize(*size)
            self._size_is_guess = self._asking  # or Ctrl-L would send plain text a probe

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

    def _guessed_charset(self) -> str:
        return UTF8 if probe.charset_by_type(self._type) == UTF8 else CP437

    def _types_cp437(self) -> bool:
        return self._usual_charset() != UTF8

    def _write(self, data: bytes) -> None:
        if self._asking and (self._watch or not self.caps.in_lines):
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
