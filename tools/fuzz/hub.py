"""Checks of what a hub and a door make of each other's bytes, through TLS and with no network."""

import asyncio
import os
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock, patch

from doorserver.clock import Clock
from doorserver.config.settings import Config
from doorserver.errors import Failure
from doorserver.hall.players.accounts import hashed
from doorserver.hall.players.limits import Limits
from doorserver.hall.players.members import Members
from doorserver.link import wire
from doorserver.link.hub_client import HubFailure, dial
from doorserver.link.invitation import HubInvitation
from doorserver.link.tunnel import Tunnel, tls_context
from doorserver.model.sysops import Member
from doorserver.net.capacity import PendingConnections
from doorserver.net.gate import Gate
from doorserver.net.hub import HubConnection
from doorserver.net.hub_certificate import certificate_in

with tempfile.TemporaryDirectory() as _data:
    _CERTIFICATE = certificate_in(Path(_data))
_DOORS_CONTEXT = tls_context(for_hub=False)
INVITATION = HubInvitation("HBR", "5e" * 16, "127.0.0.1", 5523, _CERTIFICATE.fingerprint)
HELLO = wire.packed({"protocol": 1, "tag": INVITATION.tag, "secret": INVITATION.secret}) + b"\n"


def _halves(data):
    return [data[: len(data) // 2], data[len(data) // 2 :]]


class _Gate(Gate):
    """Its limits and its one member are real. A call is noted, and gets no session."""

    def __init__(self):
        context = SimpleNamespace(
            config=Config(), clock=Clock(), db=Mock(), write_later=lambda *_: None
        )
        limits = Limits(context)
        members = Members(context, limits)
        members._by_tag[INVITATION.tag] = Member(INVITATION.tag, hashed(INVITATION.secret), "", 0)
        super().__init__(
            SimpleNamespace(
                **vars(context), players=SimpleNamespace(limits=limits, members=members)
            ),
            None,
        )
        self.calls = []

    def open(self, terminal, call):
        self.calls.append(call)
        session = Mock(end=terminal.close, cut_off=terminal.close)
        self.sessions[session] = asyncio.Future()
        return session


class _Transport(asyncio.Transport):
    def __init__(self):
        no_socket = SimpleNamespace(setsockopt=lambda *_: None)
        super().__init__({"peername": ("192.0.2.7", 4000), "socket": no_socket})
        self.written, self._closed = b"", False

    def write(self, data):
        self.written += data

    def get_write_buffer_size(self):
        return 0

    def is_closing(self):
        return self._closed

    def close(self):
        self._closed = True

    abort = write_eof = close


async def _call_hub(packets, sealed):
    """The calls that these packets open, and what the hub says through TLS."""
    gate, line, door = _Gate(), _Transport(), Tunnel(_DOORS_CONTEXT)
    hub = HubConnection(gate, _CERTIFICATE.context, PendingConnections())
    hub.connection_made(line)
    if sealed:
        door.unseal(b"")
        hub.data_received(door.seal())
        door.unseal(line.written)
        line.written, packets = b"", map(door.seal, packets)
    for packet in packets:
        if not line.is_closing():
            hub.data_received(packet)
    line.close()
    hub.connection_lost(None)
    if hub._sending:
        hub._sending.cancel()  # there are no scores here
    assert (
        gate.hall.players.limits.connections
        == gate.hall.players.members.callers_of(INVITATION.tag)
        == 0
    )
    return gate.calls, door.unseal(line.written) if sealed else b""


async def _hub_hears_door(data):
    assert not (await _call_hub([data], sealed=False))[0]
    calls, said = await _call_hub(_halves(data), sealed=True)
    answer = wire.HelloLine()
    frames = answer.feed(said)
    assert bool(said) == (answer.fields is not None)
    if calls or frames or "board" in (answer.fields or ()):
        hello = wire.unpacked(data.partition(b"\n")[0])
        assert (hello["tag"], hello["secret"]) == (INVITATION.tag, INVITATION.secret)
    assert len(calls) <= 1
    for call in calls:
        voucher = call.identity
        assert voucher.realm == INVITATION.tag and 0 <= (call.seconds_left or 0) < float("inf")
        for name in (voucher.alias, voucher.user or ""):
            assert len(name.encode().decode()) <= wire.NAME_LIMIT


def hub_hears_door(data):
    asyncio.run(_hub_hears_door(data))


@cache
def _always_readable():
    return os.open(os.devnull, os.O_RDONLY)


class _Socket:
    """The door's end of a line on which the hub says `data`, and hangs up."""

    def __init__(self, data, sealed):
        self._hub = Tunnel(_CERTIFICATE.context) if sealed else None
        hello, end, frames = data.partition(b"\n")
        self._packets = [it for it in (*_halves(hello + end), *_halves(frames)) if it]
        self.heard, self.closed = b"", False

    def sendall(self, data):
        self.heard += self._hub.unseal(data) if self._hub else data

    def recv(self, most):
        if self._hub and not self._hub.is_open:
            return self._hub.seal()
        packet = self._packets.pop(0) if self._packets else b""
        return self._hub.seal(packet) if self._hub else packet

    def fileno(self):
        return _always_readable()

    def setsockopt(self, *_):
        pass

    def close(self):
        self.closed = True


def door_hears_hub(data):
    for sealed in (False, True):
        line = _Socket(data, sealed)
        try:
            with patch("socket.create_connection", lambda *_, line=line: line):
                client = dial(INVITATION)
            assert sealed and client.server["protocol"] == 1 and "refused" not in client.server
            assert isinstance(client.bulletins(), dict)
        except Failure as failure:
            assert str(failure).isprintable() and len(str(failure)) < 500
            assert line.closed == isinstance(failure, HubFailure)
        assert (INVITATION.secret.encode() in line.heard) == sealed
