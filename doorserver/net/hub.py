"""The hub's port, on which the doors of invited boards bring their callers. See `link.wire`.

Nothing that a line has said is logged, as any of it may be a secret.
"""

import asyncio
import logging
import socket
import ssl
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import cast

from doorserver import __version__
from doorserver.bulletins.pages import as_files
from doorserver.errors import Refused
from doorserver.hall.players import CALLED_AGAIN
from doorserver.hall.players.limits import origin
from doorserver.hall.players.members import NotAdmitted
from doorserver.hall.tasks import log_fault
from doorserver.link import wire
from doorserver.link.tunnel import Tunnel
from doorserver.link.wire import NAME_LIMIT, field
from doorserver.model.players import Call
from doorserver.model.sysops import HUB_WAY, Member
from doorserver.net.accepting import serve
from doorserver.net.capacity import PendingConnections
from doorserver.net.gate import Gate, Server, address_of, tune
from doorserver.net.hub_certificate import certificate_in
from doorserver.net.meter import Flood, Meter
from doorserver.net.relayed import FLOODED, HELLO_SECONDS, CallFrame, FramedPipe, RelayedCall

OPENING_BYTES = 16 * 1024  # until the first frame has been heard
_SELFTEST = Member("selftest", "", "", 0)
log = logging.getLogger(__name__)


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Server:
    assert gate.hall.config.board.data
    certificate = await asyncio.to_thread(certificate_in, gate.hall.config.board.data)
    for member in await gate.hall.players.members.listed():
        if member.certificate != certificate.fingerprint and not member.shut_out:
            log.warning(
                "%s was invited with another certificate; put the old %s back, or invite it again",
                member.tag,
                wire.CERTIFICATE_NAME,
            )
    line = partial(HubConnection, gate, certificate.context, PendingConnections())
    return await serve(gate, sockets, line, _busy)


def _busy(reason: str) -> bytes:
    return wire.BUSY + f"{reason}\r\n".encode()


class _SealedPipe(FramedPipe):
    def __init__(self, transport: asyncio.Transport, tunnel: Tunnel, gate: Gate) -> None:
        super().__init__(transport)
        self._tunnel, self._gate = tunnel, gate
        self._has_hung_up = False

    def send(self, data: bytes) -> None:
        """A hub that is stopping says nothing, not even END, so that its doors call again."""
        if self._gate.farewell is None:
            super().send(self._tunnel.seal(data))

    def is_closing(self) -> bool:
        return self._has_hung_up or super().is_closing()

    def hang_up(self) -> None:
        """The door closes the line. If we did, a key on its way could reset it and lose the END."""
        self._has_hung_up = True
        if self._gate.farewell is not None:
            self._transport.abort()
        elif not self._transport.is_closing():
            self._transport.write_eof()
            self.abort()


class HubConnection(asyncio.Protocol):
    """A line waits on the doorstep until it brings a caller, who counts against their board."""

    def __init__(self, gate: Gate, context: ssl.SSLContext, doorstep: PendingConnections) -> None:
        self._gate, self._members, self._doorstep = gate, gate.hall.players.members, doorstep
        self._tunnel, self._hello, self._frames = Tunnel(context), wire.HelloLine(), wire.Frames()
        self._meter = Meter()  # of everything, as keys are not all that a door sends
        self._opening_bytes = 0
        self._member: Member | None = None  # once its secret has been proved
        self._asked = False
        self._counted = ExitStack()  # undoes the counting of its caller
        self._call: RelayedCall | None = None
        self._sending: asyncio.Task[None] | None = None  # kept, as the loop does not keep it

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._line = cast(asyncio.Transport, transport)
        self._address = address_of(transport)
        self._pipe = _SealedPipe(self._line, self._tunnel, self._gate)
        self._late = self._gate.hall.clock.later(HELLO_SECONDS, self._line.abort)
        config = self._gate.hall.config
        # All the callers of a board may come back at once.
        self._doorstep.enter(
            self._line, origin(self._address), config.limits.callers, config.hub.per_board
        )

    def data_received(self, data: bytes) -> None:
        try:
            self._bound(data)
            if not self._pipe.is_closing():
                self._hear(self._tunnel.unseal(data))
        except (ssl.SSLError, ValueError):
            log.warning("dropped %s, which did not speak the hub's protocol", self._who)
            self._line.abort()
        except Refused as refusal:
            log.warning("refused %s: %s", self._who, refusal)
            self._pipe.refuse(str(refusal))
        except Flood:
            if self._call and not self._pipe.is_closing():
                self._call.session.cut_off(FLOODED)
            else:
                self._line.abort()

    def eof_received(self) -> None:
        self._line.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._late.cancel()
        self._doorstep.leave(self._line)
        self._end("")

    @property
    def _who(self) -> str:
        return f"a door of {self._member.tag} at {self._address}" if self._member else self._address

    def _end(self, farewell: str) -> None:
        """The caller's place is free at once, as a dead link may take a minute to close."""
        self._counted.close()
        if self._call:
            self._call.session.end(farewell)

    def _bound(self, data: bytes) -> None:
        self._meter.allow(data)
        if not self._asked:
            self._opening_bytes += len(data)
            if self._opening_bytes > OPENING_BYTES:
                raise Flood

    def _hear(self, data: bytes) -> None:
        if not self._member:
            self._pipe.send(b"")  # what the handshake owes
            data = self._hello.feed(data)
            if self._hello.fields is not None:
                self._greet(self._hello.fields)
        for kind, body in self._frames.feed(data):
            if self._member and not self._pipe.is_closing():
                self._take(self._member, kind, body)

    def _greet(self, hello: wire.Fields) -> None:
        tag, protocol = field(hello, "tag", str), field(hello, "protocol", int)
        if protocol < 1:
            raise ValueError
        answer: wire.Fields = {"protocol": min(protocol, wire.PROTOCOL)}
        try:
            self._member = self._admit(tag, field(hello, "secret", str))
        except Refused as refusal:
            log.warning("refused a door at %s: %s", self._address, refusal)
            answer |= {"refused": str(refusal), "for_now": not isinstance(refusal, NotAdmitted)}
        else:
            answer |= {"version": __version__, "board": self._gate.hall.config.board.name}
        self._pipe.send(wire.packed(answer) + b"\n")
        if not self._member:
            self._pipe.hang_up()

    def _admit(self, tag: str, secret: str) -> Member:
        if self._gate.is_selftest(secret.encode()):
            return _SELFTEST
        return self._members.admit(tag, secret, self._address)

    def _take(self, member: Member, kind: bytes, body: bytes) -> None:
        """Once a call has begun, a frame of a kind that is not known here is passed over."""
        if not self._asked:
            self._asked = True
            self._begin(member, kind, body)
        elif self._call and kind in (wire.DATA, wire.SIZE):
            self._call.take(kind, body)
        elif kind == wire.PING and not self._pipe.get_write_buffer_size():
            self._pipe.send(wire.framed(wire.PING))

    def _begin(self, member: Member, kind: bytes, body: bytes) -> None:
        if kind == wire.CALL:
            self._open(member, wire.unpacked(body))
        elif kind == wire.BULLETINS:
            self._sending = asyncio.create_task(self._send_bulletins())
            self._sending.add_done_callback(log_fault)
        else:
            raise Refused("An invitation admits callers, and nothing more.")

    def _open(self, member: Member, fields: wire.Fields) -> None:
        said, is_sysop = CallFrame.read(fields), field(fields, "sysop", bool)
        self._pipe.charset = said.charset
        if max(len(said.alias), len(said.user or ""), len(said.terminal_type)) > NAME_LIMIT:
            raise Refused(f"Your board sent a name of more than {NAME_LIMIT} characters.")
        voucher = None if member is _SELFTEST else said.voucher(member.tag)
        with ExitStack() as counted:
            if voucher:
                self._members.connect(member, voucher, partial(self._end, CALLED_AGAIN))
                counted.callback(self._members.disconnect, voucher)
            self._gate.admit("")
            counted.callback(self._gate.release, "")
            self._counted = counted.pop_all()
        self._doorstep.leave(self._line)
        self._late.cancel()
        tune(self._line)
        call = Call(HUB_WAY, "", voucher, said.seconds_left, is_sysop=is_sysop)
        self._call = RelayedCall(self._gate, self._pipe, said, call)
        self._gate.sessions[self._call.session].add_done_callback(lambda _: self._counted.close())

    async def _send_bulletins(self) -> None:
        try:
            files = await as_files(self._gate.hall)
        except Refused as refusal:
            self._pipe.close(str(refusal))
        else:
            self._pipe.write(
                wire.packed({name: it.decode("latin-1") for name, it in files.items()})
            )
            self._pipe.close()
