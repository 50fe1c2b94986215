"""An SSH call: which of the caller's keys is taken, and the one channel, which carries the game."""

import logging
from typing import cast

import asyncssh

from doorserver.errors import Refused
from doorserver.logs import describe_fault
from doorserver.model.gatherings import CODE_LIMIT
from doorserver.model.players import PLAIN, Call
from doorserver.net.meter import Flood, Meter
from doorserver.net.ssh.connection import PARTING_SECONDS, SshConnection
from doorserver.net.ssh.keys import fingerprint
from doorserver.session import Session
from doorserver.term.stream import StreamTerminal

KEYLESS_USER = "guest"  # is asked for no key: the only way in for BatchMode with none
KEYS_TRIED = 16
log = logging.getLogger(__name__)


class Shell(asyncssh.SSHServerSession[bytes]):
    """The game on a channel, and the terminal's pipe. Commands and SFTP are refused by default."""

    def __init__(self, connection: SshConnection) -> None:
        self._connection = connection
        self._meter = Meter()
        self._session: Session | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        connection, terminal_type = self._connection, self._channel.get_terminal_type()
        connection.deadline.cancel()
        self._terminal = StreamTerminal(self, PLAIN if terminal_type is None else None)
        self._terminal.named((terminal_type or "")[:40])
        self._terminal.resize(*self._channel.get_terminal_size()[:2])
        user = connection.get_extra_info("username", "")[:CODE_LIMIT]
        code = user if user.lower().startswith("join-") else ""
        call = Call("ssh", connection.address, ssh_key=connection.key, code=code)
        try:
            self._session = connection.gate.open(self._terminal, call)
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
        self._connection.hang_up_in(PARTING_SECONDS)
        if self._session:
            self._session.end("")

    def write(self, data: bytes) -> None:
        self._channel.write(data)

    def get_write_buffer_size(self) -> int:
        if self.is_closing():
            return 0
        return self._channel.get_write_buffer_size() + self._connection.unsent

    def is_closing(self) -> bool:
        return self._channel.is_closing() or self._connection.tcp.is_closing()

    def close(self) -> None:
        self._channel.exit(0)
        self._connection.hang_up_in(PARTING_SECONDS)

    def abort(self) -> None:
        self._connection.tcp.abort()


class Login(asyncssh.SSHServer):
    """Lets everybody in, by a linked key if they have one. Forwarding is refused by default."""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = cast(SshConnection, conn)
        self._offered: set[str] = set()
        self._has_shell = False

    def connection_lost(self, exc: Exception | None) -> None:
        # asyncssh hangs up after any fault, in its code or ours, and tells only this method.
        if exc and not isinstance(exc, asyncssh.Error | OSError):
            log.error(
                "fault in the SSH call from %s: %s", self._connection.address, describe_fault(exc)
            )

    def begin_auth(self, username: str) -> bool:
        return username != KEYLESS_USER

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        offered = fingerprint(key.public_data)
        if await self._passes_over(offered):
            self._connection.go_round = True
            return False
        self._connection.key = offered
        return True

    async def _passes_over(self, offered: str) -> bool:
        """Whether to refuse an unlinked key this once, in case a later one is linked.

        After a "partial success" OpenSSH goes round its keys again, so the first one comes back
        if none was linked. Other clients would run out of keys, so their first is taken.
        """
        goes_round = "OpenSSH" in self._connection.get_extra_info("client_version")
        if not goes_round or offered in self._offered or len(self._offered) >= KEYS_TRIED:
            return False
        self._offered.add(offered)
        try:
            return not await self._connection.gate.hall.players.accounts.with_ssh_key(offered)
        except Refused:
            return False  # the session meets the same fault, and can tell the caller

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True  # for terminals that know no other method

    def validate_password(self, username: str, password: str) -> bool:
        return True

    def session_requested(self) -> Shell | bool:
        if self._has_shell:
            return False
        self._has_shell = True
        return Shell(self._connection)
