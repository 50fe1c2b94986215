"""A terminal that takes ANSI or plain text, and is asked which."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate

from doorserver.model.charsets import ASCII, AUTO, CP437, PLAIN, UTF8
from doorserver.model.players import Options
from doorserver.pages.presses import REDRAW
from doorserver.term import probe
from doorserver.term.charset import encode
from doorserver.term.dialects import CLEAR, SHOW_CURSOR
from doorserver.term.frame import COLUMNS, Frame, Line
from doorserver.term.keys import Decoder, Input, Report
from doorserver.term.look import Look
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


class StreamTerminal(PipedTerminal):
    """Given a `charset`, it asks nothing."""

    def __init__(self, pipe: Pipe, charset: str | None = None) -> None:
        super().__init__(pipe, Look(), USUAL_SPEED)
        self._decoder = Decoder()
        self._type = ""
        self._told = charset
        self._measured: str | None = None  # the charset that its reports show
        self._options = Options()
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
        self._escape: asyncio.TimerHandle | None = None
        self._choose()

    async def ready(self) -> None:
        if not self._told:
            await self._measure(probe.PROBE + probe.HINT)

    def feed(self, data: bytes) -> None:
        self.heard()
        self._edits_lines = data.endswith(b"\n")
        if self._escape:
            self._escape.cancel()
            self._escape = None
        if self._probe_reports and not self._type and probe.in_line_mode(data):
            self._probe_reports = 0
            self._answered.set()
        self._take(self._decoder.feed(data))
        if self._decoder.undecided or self._decoder.pasting:
            seconds = PASTE_SECONDS if self._decoder.pasting else ESCAPE_SECONDS
            self._escape = self._loop.call_later(seconds, self._take, self._decoder.give_up())

    def resize(self, columns: int, rows: int) -> None:
        size = probe.plausible(columns, rows)
        self._size_is_guess = False
        if size != self._size:
            self._size = size
            self._choose()
            if not self.look.in_lines:
                self.redraw()

    def named(self, terminal_type: str) -> None:
        self._type = terminal_type
        self._choose()

    def prefer(self, options: Options) -> None:
        self._options = options
        self._choose()

    def can_show(self, charset: str) -> bool:
        usual = self._usual()
        return charset in (AUTO, PLAIN, usual) or (charset == ASCII and usual != PLAIN)

    def show(self, shown: Showable, edition: int, receipt: Receipt | None = None) -> None:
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
        self.edition = edition
        if receipt and self._answers and not self.look.in_lines:
            asks = asks or not self._receipts
            self._receipts.append(receipt)
        elif receipt:
            receipt()
        self._write(out + probe.WHERE if asks and self._answers else out)

    def close(self, farewell: str) -> None:
        if self._escape:
            self._escape.cancel()
        super().close(farewell)

    def _last_words(self, farewell: str) -> bytes:
        lines = [encode(text, self.look.charset) for text in wrap(farewell, self._columns())]
        return self._set_modes([]) + b"\r\n".join([b"", *lines, b""])

    def _count(self, data: bytes) -> None:
        *questioned, rest = data.split(probe.WHERE)
        for piece, behind in zip(questioned, accumulate(map(len, questioned)), strict=True):
            super()._count(piece)
            self._backlog.asked(self._loop.time(), behind)
        super()._count(rest)

    def _printed(self, speech: Speech) -> bytes:
        if speech.secret and speech.lines and self._edits_lines:
            speech = speech._replace(lines=(*speech.lines, _CANNOT_HIDE))
        return self._teletype.print(speech, self._columns(), echoed=self._edits_lines)

    def _encoded(self, row: Line) -> bytes:
        text = encode(row.cells, self.look.charset)
        if not (self.look.colour and text) or row.styles[0] == GREY:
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
            self._measured = probe.charset_by_report(report)
            self._choose()
        elif (self._size is None or self._size_is_guess) and (size := probe.size_by_report(report)):
            self.resize(*size)
            self._size_is_guess = True
        if not self._probe_reports:
            self._answered.set()

    def _usual(self) -> str:
        """The charset, unless the caller chooses another."""
        return self._told or self._measured or self._guess()

    def _guess(self) -> str:
        charset = probe.charset_by_type(self._type)
        return ASCII if charset == PLAIN and self._answers else charset

    def _types_cp437(self) -> bool:
        return (self._measured if self.look.charset == ASCII else self.look.charset) == CP437

    def _wanted_look(self) -> Look:
        options = self._options
        look = Look.of(
            self._usual() if options.charset == AUTO else options.charset, options.colour
        )
        if options.lines:
            return Look(look.charset)
        return look.within(*self._size) if self._size else look

    def _choose(self) -> None:
        if changed := (look := self._wanted_look()) != self.look:
            if line_end := self._teletype.end_line():
                self._write(line_end)
            self.look = look
        self._decoder.cp437 = self._types_cp437()
        self._decoder.may_be_atari = not (self._decoder.cp437 and self._answers)
        if changed or self._modes != self._wanted_modes():
            self.redraw()

    def _wanted_modes(self) -> list[tuple[bytes, bytes]]:
        if self.look.in_lines:
            return []
        alternate = [_ALTERNATE_SCREEN] if self.look.charset == UTF8 else []
        paste = [_BRACKETED_PASTE] if alternate or probe.brackets_pastes(self._type) else []
        return [*alternate, _TIDY, *paste, *([_MOUSE] if self._options.mouse else [])]

    def _set_modes(self, wanted: list[tuple[bytes, bytes]]) -> bytes:
        """They nest, so all are undone first: the alternate screen saves what it finds."""
        old, self._modes = self._modes, wanted
        if old == wanted:
            return b""
        return b"".join([off for _, off in reversed(old)] + [on for on, _ in wanted])
