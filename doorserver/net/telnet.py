"""Telnet, on telnetlib3: one burst of offers, no answer required, and only two subnegotiations."""

import asyncio
import struct
import time
from collections import deque
from typing import cast

from telnetlib3.server_base import BaseServer
from telnetlib3.stream_reader import TelnetReader
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import BINARY, DO, ECHO, IAC, IS, NAWS, SB, SGA, TTYPE, WILL

from doorserver.config.settings import Listener
from doorserver.errors import Refused
from doorserver.net.gate import Gate, Server, address_of, serve, tune
from doorserver.net.meter import Flood, Meter, is_another_protocol
from doorserver.session import Call, Session
from doorserver.term.stream import StreamTerminal

SUBNEGOTIATION_BYTES = 1024
SUBNEGOTIATION_SECONDS = 10
_OFFERS = ((WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY), (DO, TTYPE), (DO, NAWS))
_OPTIONS = {bytes([code]) for code in range(256)}
_WONT = _OPTIONS - {ECHO, SGA, BINARY}
_DONT = _OPTIONS - {SGA, BINARY, TTYPE, NAWS}


async def listen(gate: Gate, settings: Listener) -> Server:
    return await serve(lambda: Telnet(gate), settings)


class _Reader(TelnetReader):
    """Hands what is typed straight to the terminal."""

    terminal: StreamTerminal

    def feed_data(self, data: bytes) -> None:
        self.terminal.feed(data)


class _Writer(TelnetWriter):
    """Only negotiates. Frames hold no 0xFF to escape, so they go straight to the transport."""

    terminal: StreamTerminal
    slc_simulated = False
    _gathered: list[bytes] | None = None
    _open_since = 0.0  # when a subnegotiation that has not ended was first seen

    def offer(self) -> None:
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


class Telnet(BaseServer):
    def __init__(self, gate: Gate) -> None:
        super().__init__(encoding=False, reader_factory=_Reader, writer_factory=_Writer)
        self._gate = gate
        self._address = ""
        self._session: Session | None = None
        self._meter = Meter()
        self._heard = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._line = line = cast(asyncio.Transport, transport)
        self._address = address_of(line)
        try:
            self._gate.admit(self._address)
        except Refused as refusal:
            line.write(f"{refusal}\r\n".encode())
            line.close()
            return
        tune(line)
        super().connection_made(line)
        reader, writer = cast(_Reader, self.reader), cast(_Writer, self.writer)
        reader.terminal = writer.terminal = terminal = StreamTerminal(line)
        writer.offer()
        self._session = self._gate.open(terminal, Call("telnet", self._address))

    def begin_negotiation(self) -> None:
        """Nothing is waited for: the session has already begun."""

    def check_negotiation(self, final: bool = False) -> bool:
        return True

    def data_received(self, data: bytes) -> None:
        if self._session is None or self.writer is None:
            return
        first, self._heard = not self._heard, True
        try:
            if first and is_another_protocol(data):
                raise Flood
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
