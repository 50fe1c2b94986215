"""RLogin (RFC 1282), by which a trusted board sends its callers.

The handshake's first field may be a secret, so no field of it is logged.
"""

import asyncio
import logging
import re
import secrets
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast

from doorserver.config.settings import TrustedBoard
from doorserver.errors import Refused
from doorserver.files import utf8_or_cp437
from doorserver.hall.players.limits import within
from doorserver.model.players import PETSCII, PLAIN, BoardIdentity, Call
from doorserver.net.accepting import serve
from doorserver.net.gate import Gate, Server, tune
from doorserver.net.meter import Flood, Meter
from doorserver.net.parting import TcpPipe
from doorserver.net.proxy import PendingConnection, forbid_header
from doorserver.session import Session
from doorserver.term.petscii.dialect import notice
from doorserver.term.petscii.terminal import PetsciiTerminal
from doorserver.term.piped import PipedTerminal
from doorserver.term.stream import RelayedTerminal

HANDSHAKE_BYTES = 1024
HANDSHAKE_SECONDS = 10
_WINDOW = b"\xff\xffss"
_WINDOW_BYTES = 12
_SEND_WINDOW_SIZES = b"\x80"
_TAGGED = re.compile(r"\s*\[([A-Za-z0-9]{1,8})\](.*)", re.DOTALL)
log = logging.getLogger(__name__)


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Server:
    def arrival() -> PendingConnection:
        return PendingConnection(
            gate.hall.clock, gate.hall.config.rlogin.proxies, partial(RloginConnection, gate)
        )

    return await serve(gate, sockets, arrival, _refusal)


def _refusal(reason: str) -> bytes:
    return f"\0{reason}\r\n".encode()


class Handshake(NamedTuple):
    first: bytes
    second: bytes
    terminal: bytes
    rest: bytes  # keys that came in the same packet

    @property
    def terminal_type(self) -> str:
        """Without the speed that follows it."""
        return self.terminal.partition(b"/")[0][:40].decode("ascii", "replace")


def handshake(data: bytes) -> Handshake | None:
    """None while there is more to come. Raises Flood if this is not RLogin."""
    empty, *fields = data.split(b"\0", 4)
    whole = len(fields) == 4
    if empty or len(data) - (len(fields[3]) if whole else 0) > HANDSHAKE_BYTES:
        raise Flood
    return Handshake(*fields) if whole else None


def vouched(boards: Sequence[TrustedBoard], address: str, said: Handshake) -> tuple[str, str]:
    """The caller's realm and alias. Raises Refused unless exactly one board fits."""
    fitting = [board for board in boards if within(address, board.addresses)]
    if not fitting:
        raise Refused(f"This game takes no RLogin callers from {address}.")
    alias, tag = utf8_or_cp437(said.second), ""
    tagged = _TAGGED.fullmatch(alias)
    # Brackets that hold no board's tag are part of the alias.
    if tagged and any(board.tag == tagged[1].upper() for board in boards):
        tag, alias = tagged[1].upper(), tagged[2]
        fitting = [board for board in fitting if board.tag == tag]
    fitting = [
        board
        for board in fitting
        if board.secret and secrets.compare_digest(board.secret.encode(), said.first)
    ] or [board for board in fitting if not board.secret]
    if not fitting:
        raise Refused("Your board sent the wrong secret or tag. Please tell its sysop.")
    if len(fitting) > 1:
        raise Refused("Several boards call from this address, so yours must send [TAG]alias.")
    if fitting[0].alias_first and not tag:
        alias = utf8_or_cp437(said.first)
    return fitting[0].tag, alias


class Windows:
    """Takes the messages about the window's size out of the keys."""

    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> tuple[bytes, tuple[int, int] | None]:
        """The keys, and the latest columns and rows."""
        data, self._pending = self._pending + data, b""
        keys, size, at = b"", None, 0
        while (start := data.find(b"\xff", at)) >= 0:
            keys += data[at:start]
            message = data[start : start + _WINDOW_BYTES]
            if not _WINDOW.startswith(message[:4]):
                at = start + 1
            elif len(message) < _WINDOW_BYTES:
                self._pending = message
                return keys, size
            else:
                rows, columns = struct.unpack_from(">HH", message, 4)
                size, at = (columns, rows), start + _WINDOW_BYTES
        return keys + data[at:], size


class RloginConnection(asyncio.Protocol):
    def __init__(self, gate: Gate, address: str) -> None:
        self._gate, self._address = gate, address
        self._admitted: str | None = None
        self._heard = b""
        self._meter, self._windows = Meter(), Windows()
        self._is_commodore = False
        self._terminal: PipedTerminal | None = None
        self._session: Session | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._line, hall = cast(asyncio.Transport, transport), self._gate.hall
        self._late = hall.clock.later(HANDSHAKE_SECONDS, self._line.abort)
        # A board brings all its callers from one address.
        known = any(within(self._address, it.addresses) for it in hall.config.rlogin.boards)
        counted = "" if known else self._address
        try:
            self._gate.admit(counted)
            self._admitted = counted
        except Refused as refusal:
            self._refuse(refusal)

    def data_received(self, data: bytes) -> None:
        try:
            data = self._meter.allow(data)
            if not self._terminal:
                self._heard += data
                forbid_header(self._heard, "rlogin", self._address)
                if not (said := handshake(self._heard)):
                    return
                self._terminal, data = self._open(said), said.rest
            keys, size = self._windows.feed(data)
            if size:
                self._terminal.resize(*size)
            self._terminal.feed(keys)
        except Refused as refusal:
            log.warning("refused an RLogin call from %s: %s", self._address, refusal)
            self._refuse(refusal)
        except Flood:
            self._line.abort()

    def eof_received(self) -> None:
        if self._session:
            self._session.end("")

    def connection_lost(self, exc: Exception | None) -> None:
        self._late.cancel()
        if self._session:
            self._session.end("")
        if self._admitted is not None:
            self._gate.release(self._admitted)

    def _open(self, said: Handshake) -> PipedTerminal:
        name = said.terminal_type
        self._is_commodore = name.lower() == PETSCII
        voucher = None
        if not self._gate.is_selftest(said.first):
            voucher = BoardIdentity(
                *vouched(self._gate.hall.config.rlogin.boards, self._address, said)
            )
        self._late.cancel()
        self._heard = b""
        tune(self._line)
        pipe = TcpPipe(self._line)
        terminal: PipedTerminal
        if self._is_commodore:
            terminal = PetsciiTerminal(pipe)
        else:
            terminal = RelayedTerminal(pipe, PLAIN if name.lower() == "dumb" else None)
        terminal.named(name)
        self._session = self._gate.open(terminal, Call("rlogin", "", voucher))
        self._accept()  # the session draws nothing until the loop's next turn
        return terminal

    def _accept(self) -> None:
        """Send the zero byte, and then the urgent one that asks for the window's size.

        A transport cannot send urgent data, so this borrows its descriptor.
        """
        line = socket.socket(fileno=self._line.get_extra_info("socket").fileno())
        with suppress(OSError):  # the caller has gone already
            line.send(b"\0" + _SEND_WINDOW_SIZES, socket.MSG_OOB)
        line.detach()

    def _refuse(self, refusal: Refused) -> None:
        reason = str(refusal)
        words = b"\0" + notice(reason) if self._is_commodore else _refusal(reason)
        self._gate.turn_away(self._line, words)
