"""A port for Commodores. It sends no telnet, which a raw line would print, and ignores any."""

import asyncio
import socket
from collections.abc import Sequence
from functools import partial
from typing import cast

from doorserver.errors import Refused
from doorserver.link import iac
from doorserver.model.players import Call
from doorserver.net.accepting import serve
from doorserver.net.gate import Gate, Server, tune
from doorserver.net.meter import Flood, Meter
from doorserver.net.parting import TcpPipe
from doorserver.net.proxy import Opening, PendingConnection
from doorserver.session import Session
from doorserver.term.petscii.dialect import notice
from doorserver.term.petscii.terminal import PetsciiTerminal


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Server:
    def arrival() -> PendingConnection:
        return PendingConnection(
            gate.hall.clock, gate.hall.config.petscii.proxies, partial(PetsciiConnection, gate)
        )

    return await serve(gate, sockets, arrival, notice)


class PetsciiConnection(asyncio.Protocol):
    def __init__(self, gate: Gate, address: str) -> None:
        self._gate, self._address = gate, address
        self._opening = Opening(gate.hall.clock, "petscii", address, self._take)
        self._meter, self._filter = Meter(), iac.Filter()
        self._session: Session | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._line = line = cast(asyncio.Transport, transport)
        try:
            self._gate.admit(self._address)
        except Refused as refusal:
            self._gate.turn_away(line, notice(str(refusal)))
            return
        tune(line)
        self._terminal = PetsciiTerminal(TcpPipe(line))
        self._session = self._gate.open(self._terminal, Call("petscii", self._address))

    def data_received(self, data: bytes) -> None:
        try:
            self._opening.feed(self._meter.allow(data))
        except Flood:
            self._line.abort()

    def eof_received(self) -> None:
        if self._session:
            self._session.end("")

    def connection_lost(self, exc: Exception | None) -> None:
        if session := self._session:
            self._session = None
            session.end("")
            self._gate.release(self._address)

    def _take(self, data: bytes) -> None:
        if self._session:
            self._terminal.feed(self._filter.feed(data))
