"""Telnet's terminal, which may turn out to be a MUD client: one that edits and sends whole lines.

Such a client gives its own name as its type, and at the third asking its abilities (MTTS).
"""

import re

from telnetlib3.telopt import ECHO, GA, IAC, SB, SE, SEND, SGA, TTYPE, WILL, WONT

from doorserver.model.charsets import ASCII, UTF8
from doorserver.term.look import Look
from doorserver.term.piped import Pipe
from doorserver.term.showable import Speech
from doorserver.term.stream import StreamTerminal

_CLIENTS = re.compile(r"mud|mush|tintin|wintin|tinyfugue|potato|beip|atlantis|kildclient", re.I)
_ABILITIES = re.compile(r"MTTS (\d{1,9})", re.IGNORECASE)
_COLOUR, _UNICODE, _SCREEN_READER = 1, 4, 64
_ASKINGS = 3
# Windows telnet takes a second asking as an order to emulate another terminal.
_NOT_TO_BE_ASKED_AGAIN = ("ansi", "vt")


class TelnetTerminal(StreamTerminal):
    def __init__(self, pipe: Pipe) -> None:
        self._mud: Look | None = None
        self._types = 0  # that it has given
        self._hiding = True  # the server has said that it will echo, so the client does not
        super().__init__(pipe)

    @property
    def is_mud_client(self) -> bool:
        return self._mud is not None

    def named(self, terminal_type: str) -> None:
        self._types += 1
        if found := _ABILITIES.fullmatch(terminal_type):
            bits = int(found[1])
            colour = bool(bits & _COLOUR) and not bits & _SCREEN_READER
            self._recognise(Look(UTF8 if bits & _UNICODE else ASCII, colour))
            self._answered.set()
            return
        if self._types == 1:
            super().named(terminal_type)
            if _CLIENTS.search(terminal_type):
                self._recognise(Look())
        is_screen = self._answers or self._type.lower().startswith(_NOT_TO_BE_ASKED_AGAIN)
        if self._types < _ASKINGS and (self._mud or not is_screen):
            self._write(IAC + SB + TTYPE + SEND + IAC + SE)
        elif self._mud:
            self._answered.set()

    def _recognise(self, look: Look) -> None:
        if not self._mud:
            self._write(IAC + WONT + SGA + self._hide(False))
        self._mud = look
        self._choose()

    def _wanted_look(self) -> Look:
        if not self._mud:
            return super()._wanted_look()
        return self._mud._replace(colour=self._mud.colour and self._options.colour)

    def _printed(self, speech: Speech) -> bytes:
        """A MUD client wraps its own text, and knows a prompt by the Go Ahead after it."""
        if not self._mud:
            return super()._printed(speech)
        text = self._teletype.print(speech, None, echoed=not self._hiding)
        return self._hide(speech.secret) + text + (IAC + GA if text and speech.prompt else b"")

    def _hide(self, hiding: bool) -> bytes:
        was, self._hiding = self._hiding, hiding
        return b"" if was == hiding else IAC + (WILL if hiding else WONT) + ECHO
