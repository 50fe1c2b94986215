"""SSH, on asyncssh: anybody may come in, for one shell, and a key that signs names its owner."""

import asyncio
import base64
import hashlib
import re
import socket
import struct
import warnings
from collections.abc import Sequence
from typing import cast

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.model.calls import Call
from doorserver.model.charsets import PLAIN
from doorserver.net.accepting import serve
from doorserver.net.gate import Gate, Server, address_of, tune
from doorserver.net.meter import Flood, Meter
from doorserver.net.throttle import Throttle
from doorserver.session import Session
from doorserver.term.piped import BEHIND_BYTES
from doorserver.term.stream import StreamTerminal

with warnings.catch_warnings():
    # A sysop can do nothing about the outdated algorithms that asyncssh imports.
    warnings.simplefilter("ignore")
    import asyncssh
    from asyncssh.packet import SSHPacket

    from doorserver.net.ssh_keys import ED25519, host_keys, kinds_asked_for

HOST_KEY = "ssh_host_key"
KEYLESS_USER = "guest"  # is asked for no key: the only way in for BatchMode with none
KEYS_TRIED = 16
PARTING_SECONDS = 2  # for keys sent before an end of input, and for last words to be read
OPENING_SECONDS = 1  # for a client to list its host keys, as some wait for the server's list
_PARTING_LINES = 32  # refused lines that are kept open meanwhile
_VERSION = "doorserver"
# Each costs about a millisecond. The larger groups would let any caller stall the game.
_EXCHANGES = "mlkem*,curve25519-*,ecdh-sha2-nistp256,diffie-hellman-group14-sha256"
_WITH_CBC = "+aes256-cbc,aes192-cbc,aes128-cbc,3des-cbc"
# Nearly every client opens with the method `none`, and only its name tells whether a key would
# follow a refusal. These go on to their keys. Any other may give up, and so is let in.
_TRIES_KEYS = re.compile(
    r"(?i)OpenSSH|PuTTY|KiTTY|MoTTY|WinSCP|dropbear|libssh|AsyncSSH|paramiko|JSCH|SSHJ|SSHD|Trilead"
    r"|ConnectBot|JuiceSSH|Termius|SecureCRT|FlowSsh|TTSSH|nsssh|SshNet|russh|ssh2js|-Go\b"
)


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Server:
    data = gate.hall.config.board.data
    assert data
    usual = asyncssh.SSHServerConnectionOptions(
        server_factory=Login,
        server_host_keys=host_keys(data / HOST_KEY),
        server_version=_VERSION,
        kex_algs=_EXCHANGES,
        compression_algs=None,
        gss_host=None,
        agent_forwarding=False,
        login_timeout=0,
    )
    with_cbc = asyncssh.SSHServerConnectionOptions(usual, encryption_algs=_WITH_CBC)
    parting: set[SshConnection] = set()

    def line() -> SshConnection:
        return SshConnection(gate, with_cbc if gate.hall.config.ssh.old_ciphers else usual, parting)

    return await serve(gate, sockets, line, _turned_away)


def fingerprint(public_key: bytes) -> str:
    """As `ssh-keygen -l` prints it."""
    return "SHA256:" + base64.b64encode(hashlib.sha256(public_key).digest()).decode().rstrip("=")


def _turned_away(reason: str) -> bytes:
    """A greeting and a DISCONNECT packet, which clients show, at the cost of no key exchange."""
    words = reason.encode()
    body = struct.pack(">BII", 1, asyncssh.DISC_TOO_MANY_CONNECTIONS, len(words)) + words + bytes(4)
    padding = 4 + -(len(body) + 9) % 8
    packet = struct.pack(">IB", 1 + len(body) + padding, padding) + body + bytes(padding)
    return f"SSH-2.0-{_VERSION}\r\n".encode() + packet


class SshConnection(asyncssh.SSHServerConnection):
    """One TCP connection, counted from its accept. Tests pin what it overrides in asyncssh."""

    def __init__(
        self,
        gate: Gate,
        options: asyncssh.SSHServerConnectionOptions,
        parting: set["SshConnection"],
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.gate, self._parting = gate, parting
        self.proved_key = ""
        self.go_round = False  # the next refusal of a key asks for all of them again
        self._admitted = False
        self._opening: bytes | None = b""  # held back from asyncssh until the host key is chosen
        self._opening_due: Timer | None = None

    @property
    def unsent(self) -> int:
        """Packets wait inside asyncssh for as long as a caller draws out a key exchange."""
        return self.wire.get_write_buffer_size() + BEHIND_BYTES * len(self._deferred_packets)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.wire = cast(asyncio.Transport, transport)
        self.address = address_of(transport)
        hall = self.gate.hall
        self.deadline = hall.clock.later(hall.config.limits.login_seconds, self.wire.abort)
        try:
            self.gate.admit(self.address)
        except Refused as refusal:
            # Closed at once, the line would be reset before the client had read the reason.
            self.wire.write(_turned_away(str(refusal)))
            self._parting.add(self)
            self.hang_up_in(PARTING_SECONDS if len(self._parting) <= _PARTING_LINES else 0)
            return
        self._admitted, self._throttle = True, Throttle(self.wire)
        super().connection_made(transport)
        tune(transport)

    def hang_up_in(self, seconds: float) -> None:
        self.deadline.cancel()
        self.deadline = self.gate.hall.clock.later(seconds, self.wire.abort)

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        if not self._admitted:
            return self.wire.pause_reading()
        try:
            self._throttle.count(data, self.unsent)
        except Flood:
            return self.wire.abort()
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
        """A client that knows Ed25519 may have pinned it, and yet take ECDSA if it is offered."""
        if self._opening_due:
            self._opening_due.cancel()
        if ED25519 in asked_for and ED25519 in self._server_host_keys:
            self._server_host_key_algs = [ED25519]
        opening, self._opening = self._opening, None
        super().data_received(opening or b"")

    def choose_server_host_key(self, peer_host_key_algs: Sequence[bytes]) -> bool:
        offered = self._server_host_key_algs or ()
        return super().choose_server_host_key([it for it in peer_host_key_algs if it in offered])

    def connection_lost(self, exc: Exception | None = None) -> None:
        self.deadline.cancel()
        if self._opening_due:
            self._opening_due.cancel()
        self._parting.discard(self)
        if self._admitted:
            self._admitted = False
            self.gate.release(self.address)
            super().connection_lost(exc)

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        if method == b"none" and not _TRIES_KEYS.search(self.get_extra_info("client_version")):
            await self.send_userauth_success()
        else:
            await super()._finish_userauth(begin_auth, method, packet)

    async def validate_public_key(
        self, username: str, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        """`Login` hears of keys that are merely offered. Only here is a signature known good."""
        valid = await super().validate_public_key(username, key_data, msg, signature)
        if valid and msg:
            self.proved_key = fingerprint(key_data)
        return valid

    def send_userauth_failure(self, partial_success: bool) -> None:
        again, self.go_round = self.go_round, False
        super().send_userauth_failure(partial_success or again)


class Login(asyncssh.SSHServer):
    """Lets everybody in, by a linked key if they have one. Forwarding is refused by default."""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._line = cast(SshConnection, conn)
        self._offered: set[str] = set()
        self._has_shell = False

    def begin_auth(self, username: str) -> bool:
        return username != KEYLESS_USER

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Pass over an unlinked key once, in case a later one is linked.

        After a "partial success" OpenSSH goes round its keys again, so the first one comes back
        if none was linked. Other clients would run out of keys, so their first is taken.
        """
        line, offered = self._line, fingerprint(key.public_data)
        goes_round = "OpenSSH" in line.get_extra_info("client_version")
        if not goes_round or offered in self._offered or len(self._offered) >= KEYS_TRIED:
            return True
        if line.gate.farewell is not None:
            return True  # the database may have closed, and the shell will say goodbye
        self._offered.add(offered)
        try:
            linked = await line.gate.hall.accounts.with_ssh_key(offered)
        except Refused:
            return True  # the session meets the same fault, and can tell the caller
        line.go_round = not linked
        return bool(linked)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True  # for terminals that know no other method

    def validate_password(self, username: str, password: str) -> bool:
        return True

    def session_requested(self) -> "tuple[_Channel, Shell] | bool":
        if self._has_shell:
            return False
        self._has_shell = True
        channel = _Channel(
            self._line,
            asyncio.get_running_loop(),
            allow_pty=True,
            line_editor=False,
            line_echo=False,
            line_history=0,
            max_line_length=0,
            encoding=None,
            errors="strict",
            window=64 * 1024,
            max_pktsize=16 * 1024,
        )
        return channel, Shell(self._line, channel)


class _Channel(asyncssh.SSHServerChannel[bytes]):
    def _process_env_request(self, packet: object) -> bool:
        """asyncssh would keep every variable that a caller cared to send."""
        return False


class Shell(asyncssh.SSHServerSession[bytes]):
    """The game on a channel, and the terminal's pipe. Commands and SFTP are refused by default."""

    def __init__(self, line: SshConnection, channel: _Channel) -> None:
        self._line, self._channel = line, channel
        self._meter = Meter()
        self._session: Session | None = None

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        line, terminal_type = self._line, self._channel.get_terminal_type()
        line.deadline.cancel()
        self._terminal = StreamTerminal(self, PLAIN if terminal_type is None else None)
        self._terminal.named((terminal_type or "")[:40])
        self._terminal.resize(*self._channel.get_terminal_size()[:2])
        call = Call("ssh", line.address, ssh_key=line.proved_key)
        try:
            self._session = line.gate.open(self._terminal, call)
        except Refused as refusal:
            self._terminal.close(str(refusal))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._session:
            self._terminal.resize(width, height)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        try:
            self._terminal.feed(self._meter.allow(data))
        except Flood:
            self.abort()

    def eof_received(self) -> bool:
        if session := self._session:
            session.hall.clock.later(PARTING_SECONDS, lambda: session.end(""))
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._line.hang_up_in(PARTING_SECONDS)
        if self._session:
            self._session.end("")

    def write(self, data: bytes) -> None:
        self._channel.write(data)

    def get_write_buffer_size(self) -> int:
        return 0 if self.is_closing() else self._channel.get_write_buffer_size() + self._line.unsent

    def is_closing(self) -> bool:
        return self._channel.is_closing() or self._line.wire.is_closing()

    def close(self) -> None:
        self._channel.exit(0)
        self._line.hang_up_in(PARTING_SECONDS)

    def abort(self) -> None:
        self._line.wire.abort()
