"""The hub's port, on which the doors of invited boards bring their callers. See `link.wire`.

Nothing that a door has said is logged, as any of it may be a secret.
"""

import asyncio
import logging
import socket
import ssl
from collections.abc import Sequence
from functools import partial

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
from doorserver.net.accepting import Acceptor, serve
from doorserver.net.capacity import PendingConnections
from doorserver.net.gate import Gate
from doorserver.net.hub_certificate import certificate_in
from doorserver.net.meter import Flood, Meter
from doorserver.net.relayed import FLOODED, CallFrame, DoorConnection, FramedPipe
from doorserver.net.tcp import address_of

OPENING_BYTES = 16 * 1024  # until the first frame has been heard
_SELFTEST = Member("selftest", "", "", 0)
log = logging.getLogger(__name__)


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Acceptor:
    assert gate.hall.config.board.data
    certificate = await asyncio.to_thread(certificate_in, gate.hall.config.board.data)
    for member in await gate.hall.players.members.listed():
        if member.certificate != certificate.fingerprint and not member.shut_out:
            log.warning(
                "%s was invited with another certificate; put the old %s back, or invite it again",
                member.tag,
                wire.CERTIFICATE_NAME,
            )
    connection = partial(HubConnection, gate, certificate.context, PendingConnections())
    return serve(gate, sockets, connection, _busy)


def _busy(reason: str) -> bytes:
    return wire.BUSY + f"{reason}\r\n".encode()


class _SealedPipe(FramedPipe):
    """A door's pipe, through TLS."""

    def __init__(self, transport: asyncio.Transport, tunnel: Tunnel, gate: Gate) -> None:
        super().__init__(transport)
        self._tunnel, self._gate = tunnel, gate

    def send(self, data: bytes) -> None:
        # A hub that is stopping says nothing, not even END, so that its doors call again.
        if not self._gate.is_closed:
            super().send(self._tunnel.seal(data))

    def hang_up(self) -> None:
        """Leave the door to close. If we did, a key on its way could reset it and lose the END."""
        self._has_hung_up = True
        if self._gate.is_closed:
            self.transport.abort()
        elif not self.transport.is_closing():
            self.transport.write_eof()
            self.abort()


class HubConnection(DoorConnection):
    """A member's door. It is pending until it brings a caller, who counts against their board."""

    def __init__(self, gate: Gate, context: ssl.SSLContext, pending: PendingConnections) -> None:
        super().__init__(gate)
        self._members, self._pending = gate.hall.players.members, pending
        self._tunnel = Tunnel(context)
        self._meter = Meter()  # of everything, as keys are not all that a door sends
        self._opening_bytes = 0
        self._member: Member | None = None  # once its secret has been proved
        self._sending: asyncio.Task[None] | None = None  # kept, as the loop does not keep it

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._address = address_of(transport)
        self._pipe = _SealedPipe(self.transport, self._tunnel, self._gate)
        config = self._gate.hall.config
        # All the callers of a board may come back at once.
        self._pending.enter(
            self.transport, origin(self._address), config.limits.callers, config.hub.per_board
        )

    def data_received(self, data: bytes) -> None:
        try:
            self._bound(data)
            if not self._pipe.is_closing():
                self._hear(self._tunnel.unseal(data))
        except (ssl.SSLError, ValueError):
            log.warning("dropped %s, which did not speak the hub's protocol", self._who)
            self.transport.abort()
        except Refused as refusal:
            log.warning("refused %s: %s", self._who, refusal)
            self._counted.close()
            self._pipe.refuse(str(refusal))
        except Flood:
            if self.session and not self._pipe.is_closing():
                self.session.cut_off(FLOODED)
            else:
                self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._pending.leave(self.transport)
        super().connection_lost(exc)

    @property
    def _who(self) -> str:
        return f"a door of {self._member.tag} at {self._address}" if self._member else self._address

    def _bound(self, data: bytes) -> None:
        self._meter.allow(data)
        if not self._has_asked:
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
        """Act on a frame. After the first, one of a kind that is not known here is passed over."""
        if not self._has_asked:
            self._has_asked = True
            self._begin(member, kind, body)
        elif self.session and kind in (wire.DATA, wire.SIZE):
            self._relay(kind, body)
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
        frame, is_sysop = CallFrame.read(fields), field(fields, "sysop", bool)
        self._pipe.charset = frame.charset
        if max(len(frame.alias), len(frame.user or ""), len(frame.terminal_type)) > NAME_LIMIT:
            raise Refused(f"Your board sent a name of more than {NAME_LIMIT} characters.")
        identity = None if member is _SELFTEST else frame.identity(member.tag)
        if identity:
            self._members.connect(member, identity, partial(self._end_call, CALLED_AGAIN))
            self._counted.callback(self._members.disconnect, identity)
        call = Call(HUB_WAY, "", identity, frame.seconds_left, is_sysop=is_sysop)
        session = self._start_call(frame, call)
        self._gate.sessions[session].add_done_callback(lambda _: self._counted.close())
        self._pending.leave(self.transport)

    async def _send_bulletins(self) -> None:
        try:
            files = await as_files(self._gate.hall)
        except Refused as refusal:
            self._pipe.close(str(refusal))
        else:
            texts: wire.Fields = {name: body.decode("latin-1") for name, body in files.items()}
            self._pipe.write(wire.packed(texts))
            self._pipe.close()
