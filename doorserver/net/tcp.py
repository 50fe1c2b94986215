"""A caller's TCP connection: its address, its options, and hanging it up."""

import asyncio
import socket
from contextlib import suppress

from doorserver.hall.players.limits import plain_address

PARTING_SECONDS = 3
PARTING_BYTES = 32 * 1024
_SEND_BUFFER = 16 * 1024  # small, so that a slow line skips frames rather than queues them
# A NAT may forget a connection after a minute. This leaves time to repeat a lost probe.
_QUIET_SECONDS, _PROBE_SECONDS, _PROBES = 40, 15, 12


def address_of(transport: asyncio.BaseTransport) -> str:
    """The caller's address. One that has already hung up has none to give."""
    peer = transport.get_extra_info("peername")
    return plain_address(peer[0]) if peer else "0.0.0.0"


def tune(transport: asyncio.BaseTransport) -> None:
    """Keep the send buffer small, and probe a connection that has gone quiet."""
    raw = transport.get_extra_info("socket")
    quiet = "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE"  # on macOS
    for level, name, value in (
        (socket.SOL_SOCKET, "SO_SNDBUF", _SEND_BUFFER),
        (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
        (socket.IPPROTO_TCP, quiet, _QUIET_SECONDS),
        (socket.IPPROTO_TCP, "TCP_KEEPINTVL", _PROBE_SECONDS),
        (socket.IPPROTO_TCP, "TCP_KEEPCNT", _PROBES),
    ):
        if hasattr(socket, name):
            with suppress(OSError):
                raw.setsockopt(level, getattr(socket, name), value)


def part(transport: asyncio.Transport) -> None:
    """Hang up so that the last words are read.

    A closed socket answers a late key with a reset, and the client then drops what it has not read.
    So only our half is closed, and the caller has a moment to close theirs. From here on the
    transport's protocol must write nothing, and hears only of `connection_lost`.
    """
    if transport.is_closing():
        return
    transport.set_protocol(_Parting(transport))
    try:
        transport.write_eof()
    except (OSError, RuntimeError):  # the caller has gone already
        transport.abort()


class _Parting(asyncio.Protocol):
    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._owner = transport, transport.get_protocol()
        self._deadline = asyncio.get_running_loop().call_later(PARTING_SECONDS, transport.abort)
        self._heard = 0

    def data_received(self, data: bytes) -> None:
        self._heard += len(data)
        if self._heard > PARTING_BYTES:
            self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._owner.connection_lost(exc)


class TcpPipe:
    """A TCP connection as the pipe of a terminal, which hangs up by `part`."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        self._has_hung_up = False

    def write(self, data: bytes, /) -> None:
        self.transport.write(data)

    def get_write_buffer_size(self) -> int:
        return self.transport.get_write_buffer_size()

    def is_closing(self) -> bool:
        return self._has_hung_up or self.transport.is_closing()

    def close(self) -> None:
        self._has_hung_up = True
        part(self.transport)

    def abort(self) -> None:
        self.transport.abort()
