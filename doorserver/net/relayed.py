"""A call that a door relays in frames, whether over the link or from a member board."""

import asyncio
from contextlib import ExitStack
from typing import NamedTuple, cast

from doorserver.link import wire
from doorserver.link.wire import field
from doorserver.model.players import CHARSET_CHOICES, PETSCII, BoardIdentity, Call
from doorserver.net.gate import Gate
from doorserver.net.meter import Meter
from doorserver.net.tcp import TcpPipe, tune
from doorserver.session import Session
from doorserver.term.petscii.dialect import notice
from doorserver.term.petscii.terminal import PetsciiTerminal
from doorserver.term.piped import Pipe, PipedTerminal
from doorserver.term.probe import plausible
from doorserver.term.stream import RelayedTerminal, StreamTerminal

HELLO_SECONDS = 10  # from connecting to the first frame
FLOODED = "That was far too much input."
_LONGEST_CALL = 10**9  # seconds


class FramedPipe(TcpPipe):
    """A door's connection as the pipe of a terminal."""

    charset: str | None = None  # the caller's, once their door has given it

    def send(self, data: bytes) -> None:
        """Write bytes as they are, with no frame."""
        self.transport.write(data)

    def write(self, data: bytes, /) -> None:
        if not self.is_closing():
            self.send(wire.framed(wire.DATA, data))

    def close(self, refusal: str = "") -> None:
        if not self.is_closing():
            self.send(wire.framed(wire.END, refusal.encode()))
            self.hang_up()

    def refuse(self, refusal: str) -> None:
        """Close, with a reason for the caller to read and for the door to log."""
        self.write(notice(refusal) if self.charset == PETSCII else f"{refusal}\r\n".encode())
        self.close(refusal)

    def hang_up(self) -> None:
        self.transport.close()

    def abort(self) -> None:
        """Abort after a while, as a slow caller's door that missed the END would call again."""
        asyncio.get_running_loop().call_later(wire.STALL_SECONDS, self.transport.abort)


class CallFrame(NamedTuple):
    """What a door says of its caller."""

    way: str
    alias: str
    user: str | None
    stable: bool
    charset: str | None
    terminal_type: str
    seconds_left: float | None
    size: tuple[int, int] | None  # columns and rows, as the board has them

    @classmethod
    def read(cls, fields: wire.Fields) -> "CallFrame":
        """Check the fields of a CALL frame. Raises ValueError."""
        way, charset = field(fields, "way", str), field(fields, "charset", str)
        left = fields.get("seconds_left")
        if way not in ("door", "local") or (charset and charset not in (*CHARSET_CHOICES, PETSCII)):
            raise ValueError
        if left is not None and not (isinstance(left, int | float) and left >= 0):
            raise ValueError
        return cls(
            way,
            field(fields, "alias", str),
            field(fields, "user", str) or None,
            field(fields, "stable", bool),
            charset or None,
            field(fields, "type", str),
            None if left is None else min(left, _LONGEST_CALL),
            plausible(field(fields, "columns", int), field(fields, "rows", int)),
        )

    def identity(self, realm: str) -> BoardIdentity:
        return BoardIdentity(realm, self.alias, self.user, self.stable)

    def terminal(self, pipe: Pipe) -> PipedTerminal:
        if self.charset == PETSCII:
            terminal = PetsciiTerminal(pipe)
            if self.size:
                terminal.resize(*self.size)
            return terminal
        if self.way == "door":
            return RelayedTerminal(pipe, self.charset, self.size)
        return StreamTerminal(pipe, self.charset)


class DoorConnection(asyncio.Protocol):
    """The server's end of a door's connection: a hello, one request, and then perhaps a call."""

    _pipe: FramedPipe

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._hello, self._frames = wire.HelloLine(), wire.Frames()
        self._has_asked = False  # its first frame has come
        self._counted = ExitStack()  # undoes the counting of its caller
        self._key_meter = Meter()
        self.session: Session | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._deadline = self._gate.hall.clock.later(HELLO_SECONDS, self.transport.abort)

    def eof_received(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._end_call("")

    def _start_call(self, frame: CallFrame, call: Call) -> Session:
        """Admit the caller, and start their session. Raises Refused."""
        self._gate.admit("")
        self._counted.callback(self._gate.release, "")
        self._deadline.cancel()
        tune(self.transport)
        self._terminal = frame.terminal(self._pipe)
        self._terminal.named(frame.terminal_type)
        self.session = self._gate.open(self._terminal, call)
        return self.session

    def _relay(self, kind: bytes, body: bytes) -> None:
        """Give the terminal a frame of keys, or the window's size. Raises ValueError or Flood."""
        if kind == wire.DATA:
            self._terminal.feed(self._key_meter.allow(body))
        else:
            size = wire.unpacked(body)
            self._terminal.resize(field(size, "columns", int), field(size, "rows", int))

    def _end_call(self, farewell: str) -> None:
        """Free the caller's place at once, as a dead connection may take a minute to close."""
        self._counted.close()
        if self.session:
            self.session.end(farewell)
