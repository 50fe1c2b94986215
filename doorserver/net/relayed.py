"""A call that a door relays in frames, whether over the link or from a member board."""

import asyncio
from typing import NamedTuple

from doorserver.link import wire
from doorserver.link.wire import field
from doorserver.model.players import CHOICES, PETSCII, BoardIdentity, Call
from doorserver.net.gate import Gate
from doorserver.net.meter import Meter
from doorserver.term.petscii.dialect import notice
from doorserver.term.petscii.terminal import PetsciiTerminal
from doorserver.term.piped import Pipe, PipedTerminal
from doorserver.term.probe import plausible
from doorserver.term.stream import RelayedTerminal, StreamTerminal

HELLO_SECONDS = 10  # from connecting to the first frame
FLOODED = "That was far too much input."
_LONGEST_CALL = 10**9  # seconds


class FramedPipe:
    """A link as the pipe of a terminal."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self.charset: str | None = None  # the caller's, once their door has given it

    def send(self, data: bytes) -> None:
        """As it is, with no frame."""
        self._transport.write(data)

    def write(self, data: bytes, /) -> None:
        if not self.is_closing():
            self.send(wire.framed(wire.DATA, data))

    def get_write_buffer_size(self) -> int:
        return self._transport.get_write_buffer_size()

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self, refusal: str = "") -> None:
        if not self.is_closing():
            self.send(wire.framed(wire.END, refusal.encode()))
            self.hang_up()

    def refuse(self, refusal: str) -> None:
        """The caller reads the reason, and the door logs it."""
        self.write(notice(refusal) if self.charset == PETSCII else f"{refusal}\r\n".encode())
        self.close(refusal)

    def hang_up(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        """Not yet: a slow caller's door that missed the END would call again."""
        asyncio.get_running_loop().call_later(wire.STALL_SECONDS, self._transport.abort)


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
        """Raises ValueError."""
        way, charset = field(fields, "way", str), field(fields, "charset", str)
        left = fields.get("seconds_left")
        if way not in ("door", "local") or (charset and charset not in (*CHOICES, PETSCII)):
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

    def voucher(self, realm: str) -> BoardIdentity:
        return BoardIdentity(realm, self.alias, self.user, self.stable)


class _DoorTerminal(RelayedTerminal):
    """The board's size may be only its default, so it holds until the terminal reports another."""

    def __init__(self, pipe: Pipe, said: CallFrame) -> None:
        super().__init__(pipe, said.charset)
        if said.size:
            self.resize(*said.size)
            self._size_is_guess = self._asking  # or Ctrl-L would send plain text a probe


def _terminal(pipe: Pipe, said: CallFrame) -> PipedTerminal:
    if said.charset == PETSCII:
        terminal = PetsciiTerminal(pipe)
        if said.size:
            terminal.resize(*said.size)
        return terminal
    return _DoorTerminal(pipe, said) if said.way == "door" else StreamTerminal(pipe, said.charset)


class RelayedCall:
    """The session of a line that has been admitted."""

    def __init__(self, gate: Gate, pipe: FramedPipe, said: CallFrame, call: Call) -> None:
        self._terminal = _terminal(pipe, said)
        self._terminal.named(said.terminal_type)
        self._meter = Meter()
        self.session = gate.open(self._terminal, call)

    def take(self, kind: bytes, body: bytes) -> None:
        """A frame of keys, or of the window's size. Raises ValueError or Flood."""
        if kind == wire.DATA:
            self._terminal.feed(self._meter.allow(body))
        else:
            size = wire.unpacked(body)
            self._terminal.resize(field(size, "columns", int), field(size, "rows", int))
