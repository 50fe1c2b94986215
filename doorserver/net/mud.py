"""Telnet's terminal, which may turn out to be a MUD client: one that edits and sends whole lines.

Such a client gives its own name as its type, and at the third asking its abilities (MTTS).
Or it may be a Commodore on the wrong port, which gets lines and is told the right one.
"""

import asyncio
import re

from telnetlib3.telopt import ECHO, GA, IAC, SB, SE, SEND, SGA, TTYPE, WILL, WONT

from doorserver.model.players import ASCII, PLAIN, UTF8
from doorserver.term import probe
from doorserver.term.caps import TerminalCaps
from doorserver.term.keys import Report
from doorserver.term.petscii.dialect import DELETE
from doorserver.term.piped import Pipe
from doorserver.term.stream import StreamTerminal
from doorserver.term.style import GREY
from doorserver.term.terminal import Speech, Utterance

_CLIENTS = re.compile(
    r"(?i)mud|mush|tintin|wintin|tinyfugue|potato|beip|atlantis|kildclient|blowtorch"
)
_ABILITIES = re.compile(r"MTTS (\d{1,9})", re.IGNORECASE)
_COLOUR, _UNICODE, _SCREEN_READER = 1, 4, 64
_ASKINGS = 3
# Windows telnet takes a second asking as an order to emulate another terminal.
_NOT_TO_BE_ASKED_AGAIN = ("ansi", "vt")
# After more changes of ECHO than this with no such rest between them, Mudlet masks nothing again.
ECHO_CHANGES, ECHO_REST_SECONDS = 4, 5.5
# ASCII's capitals are letters in both of a Commodore's character sets; its small letters are not.
_WRONG_PORT = "COMMODORE? FOR PETSCII CALL PORT {}."


class TelnetTerminal(StreamTerminal):
    def __init__(self, pipe: Pipe, petscii_port: int = 0) -> None:
        self._is_commodore = False
        self._port_to_tell = petscii_port  # 0 if there is none, or once it has been told
        self._mud: TerminalCaps | None = None
        self._types = 0  # that it has given
        self._hiding = True  # the server has said that it will echo, so the client does not
        super().__init__(pipe)
        self._echo_changes, self._echo_changed_at = 1, self._loop.time()  # by the opening offer
        self._held = b""  # a prompt for a password, until the typing can be hidden
        self._resting: asyncio.TimerHandle | None = None

    @property
    def is_mud_client(self) -> bool:
        return self._mud is not None

    async def ready(self) -> None:
        """Probe the size first. A MUD client would print the charset's probe, so that waits."""
        await self._measure(probe.SIZE_PROBE + probe.HINT)
        if self._answers:
            await self._wait_for_the_answer()

    def feed(self, data: bytes) -> None:
        # From a terminal that is known by its type or its reports, that byte is Ctrl-T.
        if DELETE in data and probe.charset_by_type(self._type) in (PLAIN, ASCII):
            self._suspect_a_commodore()
        super().feed(data)

    def close(self, farewell: str) -> None:
        if self._resting:
            self._resting.cancel()
        super().close(farewell)

    def named(self, terminal_type: str) -> None:
        self._types += 1
        if found := _ABILITIES.fullmatch(terminal_type):
            bits = int(found[1])
            colour = bool(bits & _COLOUR) and not bits & _SCREEN_READER
            self._recognise(TerminalCaps(UTF8 if bits & _UNICODE else ASCII, colour))
            self._answered.set()
            return
        if self._types == 1:
            super().named(terminal_type)
            if _CLIENTS.search(terminal_type):
                self._recognise(TerminalCaps())
            elif probe.names_a_commodore(terminal_type):
                self._suspect_a_commodore()
        is_screen = self._answers or self._type.lower().startswith(_NOT_TO_BE_ASKED_AGAIN)
        if self._types < _ASKINGS and (self._mud or not is_screen):
            self._write(IAC + SB + TTYPE + SEND + IAC + SE)
        elif self._mud:
            self._answered.set()

    def _reported(self, report: Report) -> None:
        had_answered, self._is_commodore = self._answers, False
        super()._reported(report)
        if self._answers and not (had_answered or self._mud):
            self._answered.clear()
            self._probe(probe.CHARSET_PROBE)
            self.redraw()

    def _recognise(self, caps: TerminalCaps) -> None:
        if not self._mud:
            self._write(IAC + WONT + SGA + self._hide(False))
        self._mud = caps
        self._choose_caps()

    def _suspect_a_commodore(self) -> None:
        if not (self._is_commodore or self._answers or self._mud):
            self._is_commodore = True
            if not self._size:
                self._size, self._size_is_guess = (40, 25), True
            self._choose_caps()
            self.redraw()

    def _guessed_charset(self) -> str:
        return PLAIN if self._is_commodore else super()._guessed_charset()

    def _wanted_caps(self) -> TerminalCaps:
        if not self._mud:
            return super()._wanted_caps()
        return self._mud._replace(colour=self._mud.colour and self._options.colour)

    def _printed(self, speech: Speech) -> bytes:
        """Speech as bytes. A MUD client wraps its own text, and knows a prompt by a Go Ahead."""
        if not self._mud:
            return self._for_a_commodore(speech) if self._is_commodore else super()._printed(speech)
        text = self._teletype.print(speech, None, echoed=not self._hiding)
        self._held += text + (IAC + GA if text and speech.prompt else b"")
        self._send_held(speech)
        return b""

    def _for_a_commodore(self, speech: Speech) -> bytes:
        if port := self._port_to_tell:
            self._port_to_tell = 0
            advice = Utterance(_WRONG_PORT.format(port), GREY)
            speech = speech._replace(lines=(*speech.lines, advice))
        return super()._printed(speech).replace(b"\b \b", DELETE)

    def _send_held(self, speech: Speech) -> None:
        """Hide or show the typing, and send the text. A password's prompt waits for the hiding."""
        if self._resting:
            self._resting.cancel()
        if (wait := self._wait_to_hide_or_show(speech)) > 0:
            self._resting = self._loop.call_later(wait, self._send_held, speech)
        else:
            self._write(self._hide(speech.secret))
        if self._hiding or not speech.secret:
            held, self._held = self._held, b""
            self._write(held)

    def _wait_to_hide_or_show(self, speech: Speech) -> float:
        rest_left = self._echo_changed_at + ECHO_REST_SECONDS - self._loop.time()
        if rest_left <= 0:
            self._echo_changes = 0
        if speech.secret == self._hiding or not self._type.lower().startswith("mudlet"):
            return 0
        # A password may follow a field such as "Handle: ", so one change is kept for that.
        needed = 2 if speech.prompt.endswith(": ") and not speech.secret else 1
        return rest_left if self._echo_changes + needed > ECHO_CHANGES else 0

    def _hide(self, hiding: bool) -> bytes:
        if hiding == self._hiding:
            return b""
        self._hiding = hiding
        self._echo_changes, self._echo_changed_at = self._echo_changes + 1, self._loop.time()
        return IAC + (WILL if hiding else WONT) + ECHO
