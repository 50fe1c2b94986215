"""RLogin (RFC 1282), by which a trusted board sends its callers.

The handshake's first field may be a secret, so no field of it is logged.
"""

import logging
import re
import secrets
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from doorserver.config.settings import TrustedBoard
from doorserver.errors import Refused
from doorserver.files import utf8_or_cp437
from doorserver.hall.players.limits import within
from doorserver.model.players import PETSCII, PLAIN, BoardIdentity, Call
from doorserver.net.direct import DirectConnection
from doorserver.net.gate import Gate
from doorserver.net.meter import Flood
from doorserver.net.tcp import TcpPipe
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


class Handshake(NamedTuple):
    first: bytes
    second: bytes
    terminal: bytes
    rest: bytes  # keys that came in the same packet

    @property
    def terminal_type(self) -> str:
        """The terminal's name, without the speed that follows it."""
        return self.terminal.partition(b"/")[0][:40].decode("ascii", "replace")


def read_handshake(data: bytes) -> Handshake | None:
    """The handshake, or None while more is to come. Raises Flood if this is not RLogin."""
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


class WindowFilter:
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


class RloginConnection(DirectConnection):
    way = "rlogin"

    def __init__(self, gate: Gate, address: str) -> None:
        super().__init__(gate, address)
        if any(within(address, board.addresses) for board in gate.hall.config.rlogin.boards):
            self._counted_as = ""  # a board brings all its callers from one address
        self._heard = b""  # of the handshake
        self._windows = WindowFilter()
        self._terminal: PipedTerminal | None = None

    @staticmethod
    def _refusal(reason: str) -> bytes:
        return f"\0{reason}\r\n".encode()

    def _begin(self) -> None:
        self._deadline = self._gate.hall.clock.later(HANDSHAKE_SECONDS, self._transport.abort)

    def _take(self, data: bytes) -> None:
        if not self._terminal:
            self._heard += data
            if not (handshake := read_handshake(self._heard)):
                return
            try:
                self._terminal, data = self._open(handshake), handshake.rest
            except Refused as refusal:
                self._refuse(handshake, str(refusal))
                return
        keys, size = self._windows.feed(data)
        if size:
            self._terminal.resize(*size)
        self._terminal.feed(keys)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._is_admitted:
            self._deadline.cancel()
        super().connection_lost(exc)

    def _open(self, handshake: Handshake) -> PipedTerminal:
        identity = None
        if not self._gate.is_selftest(handshake.first):
            boards = self._gate.hall.config.rlogin.boards
            identity = BoardIdentity(*vouched(boards, self._address, handshake))
        self._deadline.cancel()
        self._heard = b""
        pipe, name = TcpPipe(self._transport), handshake.terminal_type
        terminal: PipedTerminal
        if name.lower() == PETSCII:
            terminal = PetsciiTerminal(pipe)
        else:
            terminal = RelayedTerminal(pipe, PLAIN if name.lower() == "dumb" else None)
        terminal.named(name)
        self._session = self._gate.open(terminal, Call(self.way, "", identity))
        self._accept()  # the session draws nothing until the loop's next turn
        return terminal

    def _accept(self) -> None:
        """Send the zero byte, and then the urgent one that asks for the window's size.

        A transport cannot send urgent data, so this borrows its descriptor.
        """
        raw = socket.socket(fileno=self._transport.get_extra_info("socket").fileno())
        with suppress(OSError):  # the caller has gone already
            raw.send(b"\0" + _SEND_WINDOW_SIZES, socket.MSG_OOB)
        raw.detach()

    def _refuse(self, handshake: Handshake, reason: str) -> None:
        log.warning("refused an RLogin call from %s: %s", self._address, reason)
        is_commodore = handshake.terminal_type.lower() == PETSCII
        words = b"\0" + notice(reason) if is_commodore else self._refusal(reason)
        self._gate.turn_away(self._transport, words)


listen = RloginConnection.listen
