"""The server's end of the link, for doors, local play and the sysop. See `link.wire`."""

import asyncio
import logging
import os
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import cast

from doorserver import __version__
from doorserver.errors import Failure, Refused, UsageError
from doorserver.files import patiently
from doorserver.hall.players.limits import FULL
from doorserver.hall.tasks import Tasks
from doorserver.link import wire
from doorserver.link.wire import field
from doorserver.model.players import Call
from doorserver.net.accepting import Acceptor
from doorserver.net.binding import CannotBind, bind
from doorserver.net.capacity import ReservedDescriptors, is_reserved
from doorserver.net.gate import Gate, tune
from doorserver.net.meter import Flood
from doorserver.net.relayed import FLOODED, HELLO_SECONDS, CallFrame, FramedPipe, RelayedCall

log = logging.getLogger(__name__)

Obey = Callable[[str, list[object]], Awaitable[object]]


class Link:
    def __init__(self, gate: Gate, obey: Obey, tasks: Tasks) -> None:
        self.gate, self.obey, self.tasks = gate, obey, tasks
        self.token, self.countersign = secrets.token_hex(16), secrets.token_hex(16)
        self.peers: set[_Peer] = set()
        self.loans = (
            ReservedDescriptors()
        )  # its own, so that no crowd of callers keeps the sysop out
        self.closed = False
        self._server: Acceptor | None = None

    async def listen(self, data: Path, for_doors: bool) -> None:
        """The link file appears whole, and only once the port answers."""
        path = data / wire.LINK_NAME
        draft = path.with_suffix(".new")
        try:
            peer = partial(_Peer, self)
            self._server = Acceptor(bind(["127.0.0.1"], 0), peer, peer, self.loans)
            about = {
                "port": self._server.sockets[0].getsockname()[1],
                "token": self.token,
                "countersign": self.countersign,
                "version": __version__,
                "pid": os.getpid(),
                "for_doors": for_doors,
            }
            draft.unlink(missing_ok=True)
            draft.touch(0o600)
            draft.write_bytes(wire.packed(about))
            patiently(lambda: draft.replace(path))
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
            if not (for_good and peer.call):
                peer.transport.close()


class _Peer(asyncio.Protocol):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._hello, self._frames = wire.HelloLine(), wire.Frames()
        self._has_token = False
        self._asked = False
        self.call: RelayedCall | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._pipe = FramedPipe(self.transport)
        self._late = self._link.gate.hall.clock.later(HELLO_SECONDS, self.transport.abort)
        self._descriptor: int = transport.get_extra_info("socket").fileno()
        self._link.peers.add(self)
        if self._link.closed:
            self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._late.cancel()
        self._link.peers.discard(self)
        if self.call:
            self.call.session.end("")
            self._link.gate.release("")

    def eof_received(self) -> None:
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        try:
            if not self._has_token:
                data = self._greet(data)
            for kind, body in self._frames.feed(data):
                self._take(kind, body)
        except ValueError as error:
            log.warning("dropped a stranger on the link: %s", type(error).__name__)
            self.transport.abort()
        except Refused as refusal:
            self._pipe.refuse(str(refusal))
        except Flood:
            if self.call:
                self.call.session.cut_off(FLOODED)

    def _greet(self, data: bytes) -> bytes:
        """Returns what follows the hello."""
        rest = self._hello.feed(data)
        if self._hello.fields is not None:
            token = field(self._hello.fields, "token", str)
            if not secrets.compare_digest(token.encode(), self._link.token.encode()):
                raise ValueError
            self._has_token = True
            self._link.loans.extend(self._descriptor)
            answer: wire.Fields = {"countersign": self._link.countersign, "version": __version__}
            self.transport.write(wire.packed(answer) + b"\n")
        return rest

    def _take(self, kind: bytes, body: bytes) -> None:
        if self.call and kind in (wire.DATA, wire.SIZE):
            self.call.take(kind, body)
        elif not self._asked and kind in (wire.CALL, wire.COMMAND):
            self._asked = True
            self._late.cancel()
            if kind == wire.CALL:
                self._open(wire.unpacked(body))
            else:
                self._command(wire.unpacked(body))
        else:
            raise ValueError

    def _open(self, fields: wire.Fields) -> None:
        gate, said = self._link.gate, CallFrame.read(fields)
        self._pipe.charset = said.charset
        config, is_local = gate.hall.config, said.way == "local"
        voucher = None if is_local and not said.alias else said.voucher(config.board.tag)
        least, level = config.door.sysop_level, field(fields, "level", int)
        is_sysop = is_local or (least is not None and level >= least)
        if is_reserved(self._descriptor):
            log.warning("refused a door, as the open-file limit is nearly reached; raise it")
            raise Refused(FULL)
        gate.admit("")
        tune(self.transport)
        call = Call(said.way, "", voucher, said.seconds_left, is_sysop=is_sysop)
        self.call = RelayedCall(gate, self._pipe, said, call)

    def _command(self, fields: wire.Fields) -> None:
        name, arguments = field(fields, "name", str), field(fields, "arguments", list)
        if not all(isinstance(argument, str | bool | None) for argument in arguments):
            raise ValueError
        self._link.tasks.start(self._answer(name, arguments))

    async def _answer(self, name: str, arguments: list[object]) -> None:
        answer: wire.Fields = {"failure": "the server failed, and its log says why", "usage": False}
        try:
            answer = {"result": await self._link.obey(name, arguments)}
        except Failure as failure:
            answer = {"failure": str(failure), "usage": isinstance(failure, UsageError)}
        finally:
            self._pipe.write(wire.packed(answer))
            self._pipe.close()
