"""The server's end of the link, for doors, local play and the sysop. See `link.wire`."""

import asyncio
import logging
import os
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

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
from doorserver.net.gate import Gate
from doorserver.net.meter import Flood
from doorserver.net.relayed import FLOODED, CallFrame, DoorConnection, FramedPipe

log = logging.getLogger(__name__)

Obey = Callable[[str, list[object]], Awaitable[object]]


class Link:
    def __init__(self, gate: Gate, obey: Obey, tasks: Tasks) -> None:
        self.gate, self.obey, self.tasks = gate, obey, tasks
        self.token, self.countersign = secrets.token_hex(16), secrets.token_hex(16)
        self.peers: set[_LinkConnection] = set()
        # Its own, so that no crowd of callers keeps the sysop out.
        self.reserved = ReservedDescriptors()
        self.closed = False
        self._server: Acceptor | None = None

    async def listen(self, data: Path, for_doors: bool) -> None:
        """Open a loopback port, and only then write the link file, whole, which names it."""
        path = data / wire.LINK_NAME
        draft = path.with_suffix(".new")
        try:
            peer = partial(_LinkConnection, self)
            self._server = Acceptor(bind(["127.0.0.1"], 0), peer, peer, self.reserved)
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
        """Stop listening. Unless it is `for_good`, doors get no END, and so come back."""
        self.closed = True
        if self._server:
            self._server.close()
        for peer in list(self.peers):
            if not (for_good and peer.session):
                peer.transport.close()


class _LinkConnection(DoorConnection):
    def __init__(self, link: Link) -> None:
        super().__init__(link.gate)
        self._link = link
        self._has_token = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._pipe = FramedPipe(self.transport)
        self._descriptor: int = transport.get_extra_info("socket").fileno()
        self._link.peers.add(self)
        if self._link.closed:
            self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._link.peers.discard(self)
        super().connection_lost(exc)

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
            if self.session:
                self.session.cut_off(FLOODED)

    def _greet(self, data: bytes) -> bytes:
        """Check and answer the hello once it is whole, and return what follows it."""
        rest = self._hello.feed(data)
        if self._hello.fields is not None:
            token = field(self._hello.fields, "token", str)
            if not secrets.compare_digest(token.encode(), self._link.token.encode()):
                raise ValueError
            self._has_token = True
            self._link.reserved.extend(self._descriptor)
            answer: wire.Fields = {"countersign": self._link.countersign, "version": __version__}
            self.transport.write(wire.packed(answer) + b"\n")
        return rest

    def _take(self, kind: bytes, body: bytes) -> None:
        if self.session and kind in (wire.DATA, wire.SIZE):
            self._relay(kind, body)
        elif not self._has_asked and kind in (wire.CALL, wire.COMMAND):
            self._has_asked = True
            self._deadline.cancel()
            if kind == wire.CALL:
                self._open(wire.unpacked(body))
            else:
                self._command(wire.unpacked(body))
        else:
            raise ValueError

    def _open(self, fields: wire.Fields) -> None:
        frame = CallFrame.read(fields)
        self._pipe.charset = frame.charset
        config, is_local = self._gate.hall.config, frame.way == "local"
        identity = None if is_local and not frame.alias else frame.identity(config.board.tag)
        least, level = config.door.sysop_level, field(fields, "level", int)
        is_sysop = is_local or (least is not None and level >= least)
        if is_reserved(self._descriptor):
            log.warning("refused a door, as the open-file limit is nearly reached; raise it")
            raise Refused(FULL)
        call = Call(frame.way, "", identity, frame.seconds_left, is_sysop=is_sysop)
        self._start_call(frame, call)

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
