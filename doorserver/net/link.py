"""The server's end of the link, for doors, local play and the sysop. See `link.wire`."""

import asyncio
import logging
import os
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from doorserver import __version__
from doorserver.errors import Failure, Refused, UsageError
from doorserver.hall.limits import FULL
from doorserver.hall.tasks import Tasks
from doorserver.link import wire
from doorserver.model.calls import Call
from doorserver.model.charsets import CHOICES
from doorserver.model.players import Voucher
from doorserver.net.accepting import Acceptor
from doorserver.net.binding import CannotBind, bind
from doorserver.net.descriptors import Loans, is_reserved
from doorserver.net.gate import Gate, tune
from doorserver.net.meter import Flood, Meter
from doorserver.session import Session
from doorserver.term.relayed import RelayedTerminal
from doorserver.term.stream import StreamTerminal

HELLO_SECONDS = 10  # from connecting to the first frame
_LONGEST_CALL = 10**9  # seconds
log = logging.getLogger(__name__)

T = TypeVar("T")
Obey = Callable[[str, list[str]], Awaitable[object]]


class Link:
    def __init__(self, gate: Gate, obey: Obey, tasks: Tasks) -> None:
        self.gate, self.obey, self.tasks = gate, obey, tasks
        self.token, self.countersign = secrets.token_hex(16), secrets.token_hex(16)
        self.peers: set[_Peer] = set()
        self.loans = Loans()  # its own, so that no crowd of callers keeps the sysop out
        self.closed = False
        self._server: Acceptor | None = None

    async def listen(self, data: Path, for_doors: bool, stays: bool) -> None:
        """The link file appears whole, and only once the port answers."""
        path = data / wire.LINK_NAME
        draft = path.with_suffix(".new")
        try:
            peer = partial(_Peer, self)
            self._server = Acceptor(bind(["127.0.0.1"], 0), peer, peer, self.loans)
            await self._server.start()
            about = {
                "port": self._server.sockets[0].getsockname()[1],
                "token": self.token,
                "countersign": self.countersign,
                "version": __version__,
                "pid": os.getpid(),
                "for_doors": for_doors,
                "stays": stays,
            }
            draft.unlink(missing_ok=True)
            draft.touch(0o600)
            draft.write_bytes(wire.packed(about))
            draft.replace(path)
        except CannotBind as failure:
            raise Failure(f"cannot open the link on {failure}") from None
        except OSError as error:
            raise Failure(f"cannot open the link {path}: {error.strerror}") from None

    def close(self, for_good: bool) -> None:
        """Unless it is `for_good`, doors are cut off without an END, and so come back."""
        self.closed = True
        if self._server:
            self._server.close()
        for peer in list(self.peers):
            if not (for_good and peer.session):
                peer.transport.close()


class _FramedPipe:
    """A link as the pipe of a terminal."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def write(self, data: bytes, /) -> None:
        if not self.is_closing():
            self._transport.write(wire.framed(wire.DATA, data))

    def get_write_buffer_size(self) -> int:
        return self._transport.get_write_buffer_size()

    def is_closing(self) -> bool:
        return self._transport.is_closing()

    def close(self, refusal: str = "") -> None:
        if not self.is_closing():
            self._transport.write(wire.framed(wire.END, refusal.encode()))
            self._transport.close()

    def abort(self) -> None:
        """Not yet: a slow caller's door that missed the END would call again."""
        asyncio.get_running_loop().call_later(wire.STALL_SECONDS, self._transport.abort)


class _Peer(asyncio.Protocol):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._hello: bytes | None = b""  # None once the token has been proved
        self._frames = wire.Frames()
        self._meter = Meter()
        self._asked = False
        self._terminal: StreamTerminal | None = None
        self.session: Session | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._pipe = _FramedPipe(self.transport)
        self._late = self._link.gate.hall.clock.later(HELLO_SECONDS, self.transport.abort)
        self._descriptor: int = transport.get_extra_info("socket").fileno()
        self._link.peers.add(self)
        if self._link.closed:
            self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._late.cancel()
        self._link.peers.discard(self)
        if self.session:
            self.session.end("")
            self._link.gate.release("")

    def eof_received(self) -> None:
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        try:
            if self._hello is not None:
                data = self._greet(self._hello + data)
            for kind, body in self._frames.feed(data):
                self._take(kind, body)
        except ValueError as error:
            log.warning("dropped a stranger on the link: %s", type(error).__name__)
            self.transport.abort()
        except Refused as refusal:
            self._pipe.write(f"{refusal}\r\n".encode())
            self._pipe.close(str(refusal))
        except Flood:
            if self.session:
                self.session.cut_off("That was far too much input.")

    def _greet(self, data: bytes) -> bytes:
        """Returns what follows the hello."""
        hello, whole, rest = data.partition(b"\n")
        if len(hello) > wire.HELLO_BYTES:
            raise ValueError
        self._hello = hello
        if whole:
            token = _field(wire.unpacked(hello), "token", str)
            if not secrets.compare_digest(token.encode(), self._link.token.encode()):
                raise ValueError
            self._hello = None
            self._link.loans.extend(self._descriptor)
            answer: wire.Fields = {"countersign": self._link.countersign, "version": __version__}
            self.transport.write(wire.packed(answer) + b"\n")
        return rest

    def _take(self, kind: bytes, body: bytes) -> None:
        if self._terminal and kind == wire.DATA:
            self._terminal.feed(self._meter.allow(body))
        elif self._terminal and kind == wire.SIZE:
            size = wire.unpacked(body)
            self._terminal.resize(_field(size, "columns", int), _field(size, "rows", int))
        elif not self._asked and kind in (wire.CALL, wire.COMMAND):
            self._asked = True
            self._late.cancel()
            (self._call if kind == wire.CALL else self._command)(wire.unpacked(body))
        else:
            raise ValueError

    def _call(self, fields: wire.Fields) -> None:
        gate = self._link.gate
        way, alias = _field(fields, "way", str), _field(fields, "alias", str)
        charset, terminal_type = _field(fields, "charset", str), _field(fields, "type", str)
        left = fields.get("seconds_left")
        if way not in ("door", "local") or (charset and charset not in CHOICES):
            raise ValueError
        if left is not None and not (isinstance(left, int | float) and left >= 0):
            raise ValueError
        voucher = None
        if alias or way == "door":
            user, stable = _field(fields, "user", str) or None, _field(fields, "stable", bool)
            voucher = Voucher(gate.hall.config.board.tag, alias, user, stable)
        least, level = gate.hall.config.door.sysop_level, _field(fields, "level", int)
        is_sysop = way == "local" or (least is not None and level >= least)
        if is_reserved(self._descriptor):
            log.warning("refused a door, as the open-file limit is nearly reached; raise it")
            raise Refused(FULL)
        gate.admit("")
        tune(self.transport)
        kind = RelayedTerminal if way == "door" else StreamTerminal
        self._terminal = kind(self._pipe, charset or None)
        self._terminal.named(terminal_type)
        seconds = None if left is None else min(left, _LONGEST_CALL)
        self.session = gate.open(self._terminal, Call(way, "", voucher, seconds, is_sysop=is_sysop))

    def _command(self, fields: wire.Fields) -> None:
        name, arguments = _field(fields, "name", str), _field(fields, "arguments", list)
        if not all(isinstance(argument, str) for argument in arguments):
            raise ValueError
        self._link.tasks.start(self._answer(name, arguments))

    async def _answer(self, name: str, arguments: list[str]) -> None:
        answer: wire.Fields = {"failure": "the server failed, and its log says why", "usage": False}
        try:
            answer = {"result": await self._link.obey(name, arguments)}
        except Failure as failure:
            answer = {"failure": str(failure), "usage": isinstance(failure, UsageError)}
        finally:
            self._pipe.write(wire.packed(answer))
            self._pipe.close()


def _field(fields: wire.Fields, name: str, kind: type[T]) -> T:
    """One that is left out is empty."""
    value = fields.get(name, kind())
    if not isinstance(value, kind):
        raise ValueError
    return value
