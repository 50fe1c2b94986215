"""Which of an SSH caller's keys is taken. Nobody is kept out."""

import logging
from typing import cast

import asyncssh

from doorserver.errors import Refused
from doorserver.logs import traced
from doorserver.net.ssh.connection import SshConnection
from doorserver.net.ssh.keys import fingerprint
from doorserver.net.ssh.shell import Shell

KEYLESS_USER = "guest"  # is asked for no key: the only way in for BatchMode with none
KEYS_TRIED = 16
log = logging.getLogger(__name__)


class Login(asyncssh.SSHServer):
    """Lets everybody in, by a linked key if they have one. Forwarding is refused by default."""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._line = cast(SshConnection, conn)
        self._offered: set[str] = set()
        self._has_shell = False

    def connection_lost(self, exc: Exception | None) -> None:
        """asyncssh closes the line after any fault, in its code or ours, and tells only this."""
        if exc and not isinstance(exc, asyncssh.Error | OSError):
            log.error("fault in the SSH call from %s: %s", self._line.address, traced(exc))

    def begin_auth(self, username: str) -> bool:
        return username != KEYLESS_USER

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        offered = fingerprint(key.public_data)
        if await self._passes_over(offered):
            self._line.go_round = True
            return False
        self._line.key = offered
        return True

    async def _passes_over(self, offered: str) -> bool:
        """Whether to refuse an unlinked key this once, in case a later one is linked.

        After a "partial success" OpenSSH goes round its keys again, so the first one comes back
        if none was linked. Other clients would run out of keys, so their first is taken.
        """
        goes_round = "OpenSSH" in self._line.get_extra_info("client_version")
        if not goes_round or offered in self._offered or len(self._offered) >= KEYS_TRIED:
            return False
        self._offered.add(offered)
        try:
            return not await self._line.gate.hall.players.accounts.with_ssh_key(offered)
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
        return Shell(self._line)
