"""One SSH caller's TCP connection.

This is the only module that uses private parts of asyncssh, and so the reason for its pinned
version. Its public interface has no way to meter the bytes, to choose the host key by client,
to see the method `none`, or to answer with a partial success.
"""

import asyncio
import re
import struct
from collections import OrderedDict
from typing import cast

import asyncssh
from asyncssh.packet import SSHPacket

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.net.gate import Gate
from doorserver.net.meter import Flood, Throttle
from doorserver.net.ssh.keys import ED25519, kinds_asked_for
from doorserver.net.tcp import address_of, tune
from doorserver.term.piped import BEHIND_BYTES

TESTED_ASYNCSSH = "2.26.0"
PARTING_SECONDS = 2  # for keys sent before an end of input, and for last words to be read
OPENING_SECONDS = 1  # for a client to list its host keys, as some wait for the server's list
VERSION = "doorserver"
# Nearly every client opens with the method `none`, and only its name tells whether a key would
# follow a refusal. These go on to their keys. Any other may give up, and so is let in.
_TRIES_KEYS = re.compile(
    r"(?i)OpenSSH|PuTTY|KiTTY|MoTTY|WinSCP|dropbear|libssh|AsyncSSH|paramiko|JSCH|SSHJ|SSHD|Trilead"
    r"|ConnectBot|JuiceSSH|Termius|SecureCRT|FlowSsh|TTSSH|nsssh|SshNet|russh|ssh2js|-Go\b"
)


def turned_away(reason: str) -> bytes:
    """A greeting and a DISCONNECT packet, which clients show, at the cost of no key exchange."""
    words = reason.encode()
    body = struct.pack(">BII", 1, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(words)) + words + bytes(4)
    padding = 4 + -(len(body) + 9) % 8
    packet = struct.pack(">IB", 1 + len(body) + padding, padding) + body + bytes(padding)
    return f"SSH-2.0-{VERSION}\r\n".encode() + packet


class SshConnection(asyncssh.SSHServerConnection):
    """An SSH connection that counts against the limits from the moment that it is accepted."""

    def __init__(self, gate: Gate, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.gate = gate
        self.key = ""  # what the latest try at logging in has offered; proved once that succeeds
        self.go_round = False  # the next refusal of a key asks for all of them again
        self._admitted = False
        self._opening: bytes | None = b""  # held back from asyncssh until the host key is chosen
        self._opening_due: Timer | None = None

    @property
    def unsent(self) -> int:
        """The bytes not yet sent, with packets that asyncssh holds back during a key exchange."""
        return self.tcp.get_write_buffer_size() + BEHIND_BYTES * len(self._deferred_packets)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.tcp = cast(asyncio.Transport, transport)
        self.address = address_of(transport)
        hall = self.gate.hall
        self.deadline = hall.clock.later(hall.config.limits.login_seconds, self.tcp.abort)
        try:
            self.gate.admit(self.address)
        except Refused as refusal:
            self.gate.turn_away(self.tcp, turned_away(str(refusal)))
            return
        self._admitted, self._throttle = True, Throttle(self.tcp)
        super().connection_made(transport)
        tune(transport)

    def hang_up_in(self, seconds: float) -> None:
        self.deadline.cancel()
        self.deadline = self.gate.hall.clock.later(seconds, self.tcp.abort)

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        try:
            self._throttle.count(data, self.unsent)
        except Flood:
            return self.tcp.abort()
        if self._opening is None:
            return super().data_received(data)
        self._opening += data
        if (kinds := kinds_asked_for(self._opening)) is not None:
            self._offer_host_keys(kinds)
        elif not self._opening_due:
            clock = self.gate.hall.clock
            self._opening_due = clock.later(OPENING_SECONDS, lambda: self._offer_host_keys([]))
        return None

    def _offer_host_keys(self, asked_for: list[bytes]) -> None:
        """Offer only Ed25519 to a client that knows it, which may have pinned it yet take ECDSA."""
        if self._opening_due:
            self._opening_due.cancel()
        if ED25519 in asked_for and ED25519 in self._server_host_keys:
            self._server_host_keys = OrderedDict({ED25519: self._server_host_keys[ED25519]})
            self._server_host_key_algs = [ED25519]
        opening, self._opening = self._opening, None
        super().data_received(opening or b"")

    def connection_lost(self, exc: Exception | None = None) -> None:
        self.deadline.cancel()
        if self._opening_due:
            self._opening_due.cancel()
        if self._admitted:
            self._admitted = False
            self.gate.release(self.address)
            super().connection_lost(exc)

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        self.key = ""
        if method == b"none" and not _TRIES_KEYS.search(self.get_extra_info("client_version")):
            await self.send_userauth_success()
        else:
            await super()._finish_userauth(begin_auth, method, packet)

    def send_userauth_failure(self, partial_success: bool) -> None:
        again, self.go_round = self.go_round, False
        super().send_userauth_failure(partial_success or again)
