"""Telnet, on telnetlib3: one burst of offers, no answer required, and only two subnegotiations.

This is the only module that reaches into telnetlib3, and so the reason for its pinned version. It
replaces parts of its writer, and reads the size of an open subnegotiation.
"""

import asyncio
import logging
import struct
import time
from collections import deque

from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, IS, NAWS, SB, SGA, TTYPE, WILL, WONT

from doorserver.logs import describe_fault
from doorserver.model.players import Call
from doorserver.net.direct import DirectConnection
from doorserver.net.meter import Flood
from doorserver.net.mud import TelnetTerminal
from doorserver.net.tcp import TcpPipe

SUBNEGOTIATION_BYTES = 1024
SUBNEGOTIATION_SECONDS = 10
# A client that answers every answer could otherwise turn an option off and on for ever.
TURNINGS_OFF = 100
_OFFERS = ((WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY), (DO, TTYPE), (DO, NAWS))
_OPTIONS = {bytes([code]) for code in range(256)}
_WONT = _OPTIONS - {ECHO, SGA, BINARY}
_DONT = _OPTIONS - {SGA, BINARY, TTYPE, NAWS}
log = logging.getLogger(__name__)


class _Negotiator(TelnetWriter):
    """Answers telnet's commands, and gives the terminal all else that comes.

    Frames hold no 0xFF to escape, so they go straight to the transport, and not through here.
    """

    slc_simulated = False

    def __init__(self, transport: asyncio.Transport, terminal: TelnetTerminal) -> None:
        super().__init__(transport, None, server=True)
        self.terminal = terminal
        self.slctab = {}  # of line mode, which is refused
        self.always_wont, self.always_dont = _WONT, _DONT
        self._gathered: list[bytes] | None = None
        self._open_since = 0.0  # when a subnegotiation that has not ended was first seen
        self._turned_off = 0

    def _keep_no_callback(self, *_: object, **__: object) -> None:
        """Drop the callbacks of line mode and subnegotiations: unused, they cost 5 KB a caller."""

    set_slc_callback = set_ext_callback = set_ext_send_callback = _keep_no_callback

    def feed(self, data: bytes) -> None:
        """Take what the caller has sent. Raises Flood."""
        if not (self.is_oob or IAC in data):
            self.terminal.feed(data)
            return
        typed = b""
        for code in data:
            if self._is_typed(byte := bytes([code])):
                typed += byte
            elif typed:
                self.terminal.feed(typed)
                typed = b""
        if typed:
            self.terminal.feed(typed)
        self._check_subnegotiation()

    def _is_typed(self, byte: bytes) -> bool:
        try:
            return self.feed_byte(byte)
        except ValueError:  # a command that means nothing
            return False
        except Exception as fault:
            log.warning("fault in telnetlib3: %s", describe_fault(fault))
            return False

    def offer(self) -> None:
        """Send the opening offers, in one packet."""
        burst: list[bytes] = []
        self._gathered = burst
        for command, option in _OFFERS:
            self.iac(command, option)
        self._gathered = None
        self.send_iac(b"".join(burst))

    def send_iac(self, buf: bytes) -> None:
        if self._gathered is not None:
            self._gathered.append(buf)
        elif not self.terminal.behind:
            super().send_iac(buf)

    def handle_do(self, opt: bytes) -> bool:
        return self._is_the_terminals(opt) or super().handle_do(opt)

    def handle_dont(self, opt: bytes) -> None:
        if self.local_option.enabled(opt) and not self._is_the_terminals(opt):
            self._acknowledge(WONT, opt)

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self._acknowledge(DONT, opt)
        self.remote_option[opt] = False

    def handle_will(self, opt: bytes) -> None:
        if opt == TTYPE:
            self.iac(DO, opt)  # sent only if it is off and not asked for; telnetlib3 omits it
        super().handle_will(opt)

    def _is_the_terminals(self, option: bytes) -> bool:
        """Whether the terminal switches this option itself, as for a MUD client it does."""
        return self.terminal.is_mud_client and option in (ECHO, SGA)

    def _acknowledge(self, command: bytes, option: bytes) -> None:
        """Answer a change. By RFC 854, a request for what already holds gets no answer."""
        self._turned_off += 1
        if self._turned_off <= TURNINGS_OFF:
            self.iac(command, option)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        body, self._open_since = b"".join(buf), 0.0
        if body.startswith(NAWS) and len(body) >= 5:
            self.terminal.resize(*struct.unpack_from(">HH", body, 1))
        elif body.startswith(TTYPE + IS):
            self.terminal.named(body[2:42].strip(b"\0").decode("ascii", "replace"))

    def _check_subnegotiation(self) -> None:
        """Raises Flood if one is open, and has been for too many bytes or too long."""
        if self.cmd_received != SB:
            self._open_since = 0.0
            return
        self._open_since = self._open_since or time.monotonic()
        late = time.monotonic() - self._open_since > SUBNEGOTIATION_SECONDS
        if late or len(self._sb_buffer) > SUBNEGOTIATION_BYTES:
            raise Flood


class TelnetConnection(DirectConnection):
    way = "telnet"

    @staticmethod
    def _refusal(reason: str) -> bytes:
        return f"{reason}\r\n".encode()

    def _begin(self) -> None:
        petscii = self._gate.hall.config.petscii
        terminal = TelnetTerminal(TcpPipe(self._transport), petscii.port if petscii.enabled else 0)
        self._negotiator = _Negotiator(self._transport, terminal)
        self._negotiator.offer()
        self._session = self._gate.open(terminal, Call(self.way, self._address))

    def _take(self, data: bytes) -> None:
        self._negotiator.feed(data)


listen = TelnetConnection.listen
