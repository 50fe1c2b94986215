"""Telnet, on telnetlib3: one burst of offers, no answer required, and only two subnegotiations.

This is the only module that reaches into telnetlib3, and so the reason for its pinned version. It
replaces parts of its reader and writer, and reads the size of an open subnegotiation.
"""

import asyncio
import socket
import struct
import time
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import cast

from telnetlib3.server_base import BaseServer
from telnetlib3.stream_reader import TelnetReader
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, IS, NAWS, SB, SGA, TTYPE, WILL, WONT

from doorserver.errors import Refused
from doorserver.model.players import Call
from doorserver.net.accepting import serve
from doorserver.net.gate import Gate, Server, tune
from doorserver.net.meter import Flood, Meter
from doorserver.net.mud import TelnetTerminal
from doorserver.net.parting import TcpPipe
from doorserver.net.proxy import Opening, PendingConnection
from doorserver.session import Session

SUBNEGOTIATION_BYTES = 1024
SUBNEGOTIATION_SECONDS = 10
# A client that answers every answer could otherwise turn an option off and on for ever.
TURNINGS_OFF = 100
_OFFERS = ((WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY), (DO, TTYPE), (DO, NAWS))
_OPTIONS = {bytes([code]) for code in range(256)}
_WONT = _OPTIONS - {ECHO, SGA, BINARY}
_DONT = _OPTIONS - {SGA, BINARY, TTYPE, NAWS}


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Server:
    def arrival() -> PendingConnection:
        return PendingConnection(
            gate.hall.clock, gate.hall.config.telnet.proxies, partial(TelnetConnection, gate)
        )

    return await serve(gate, sockets, arrival, _refusal)


def _refusal(reason: str) -> bytes:
    return f"{reason}\r\n".encode()


class _Reader(TelnetReader):
    """Hands what is typed straight to the terminal."""

    terminal: TelnetTerminal

    def feed_data(self, data: bytes) -> None:
        self.terminal.feed(data)


class _Writer(TelnetWriter):
    """Only negotiates. Frames hold no 0xFF to escape, so they go straight to the transport."""

    terminal: TelnetTerminal
    slc_simulated = False
    _gathered: list[bytes] | None = None
    _open_since = 0.0  # when a subnegotiation that has not ended was first seen
    _turned_off = 0

    def _keep_no_callback(self, *_: object, **__: object) -> None:
        """Those for line mode and for subnegotiations are never used, and cost 5 KB a caller."""

    set_slc_callback = set_ext_callback = set_ext_send_callback = _keep_no_callback

    def offer(self) -> None:
        self.slctab = {}  # of line mode, which is refused
        self.always_wont, self.always_dont = _WONT, _DONT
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
        """It turns these on and off for a MUD client, whose answers then need none."""
        return self.terminal.is_mud_client and option in (ECHO, SGA)

    def _acknowledge(self, command: bytes, option: bytes) -> None:
        """RFC 854: a change is answered, and a request for what already holds is not."""
        self._turned_off += 1
        if self._turned_off <= TURNINGS_OFF:
            self.iac(command, option)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        body, self._open_since = b"".join(buf), 0.0
        if body.startswith(NAWS) and len(body) >= 5:
            self.terminal.resize(*struct.unpack_from(">HH", body, 1))
        elif body.startswith(TTYPE + IS):
            self.terminal.named(body[2:42].strip(b"\0").decode("ascii", "replace"))

    def check_subnegotiation(self) -> None:
        """Raises Flood if one is open, and has been for too many bytes or too long."""
        if self.cmd_received != SB:
            self._open_since = 0.0
            return
        self._open_since = self._open_since or time.monotonic()
        late = time.monotonic() - self._open_since > SUBNEGOTIATION_SECONDS
        if late or len(self._sb_buffer) > SUBNEGOTIATION_BYTES:
            raise Flood


class TelnetConnection(BaseServer):
    def __init__(self, gate: Gate, address: str) -> None:
        super().__init__(encoding=False, reader_factory=_Reader, writer_factory=_Writer)
        self._gate, self._address = gate, address
        self._session: Session | None = None
        self._meter = Meter()
        self._opening = Opening(gate.hall.clock, "telnet", address, self._take)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._line = line = cast(asyncio.Transport, transport)
        try:
            self._gate.admit(self._address)
        except Refused as refusal:
            self._gate.turn_away(line, _refusal(str(refusal)))
            return
        tune(line)
        super().connection_made(line)
        reader, writer = cast(_Reader, self.reader), cast(_Writer, self.writer)
        petscii = self._gate.hall.config.petscii
        terminal = TelnetTerminal(TcpPipe(line), petscii.port if petscii.enabled else 0)
        reader.terminal = writer.terminal = terminal
        writer.offer()
        self._session = self._gate.open(terminal, Call("telnet", self._address))

    def begin_negotiation(self) -> None:
        """Nothing is waited for: the session has already begun."""

    def check_negotiation(self, final: bool = False) -> bool:
        return True

    def data_received(self, data: bytes) -> None:
        try:
            self._opening.feed(data)
        except Flood:
            self._line.abort()

    def _take(self, data: bytes) -> None:
        if not data or self._session is None or self.writer is None:
            return
        try:
            data = self._meter.allow(data)
            if self.writer.is_oob or IAC in data:
                super().data_received(data)
                cast(_Writer, self.writer).check_subnegotiation()
            else:
                cast(_Reader, self.reader).feed_data(data)
        except Flood:
            self._line.abort()

    def eof_received(self) -> None:
        """Closing the transport brings `connection_lost`, once what is unsent has gone."""
        if self._session:
            self._session.end("")

    def connection_lost(self, exc: Exception | None) -> None:
        if session := self._session:
            self._session = None
            session.end("")
            self._gate.release(self._address)
            super().connection_lost(None)
