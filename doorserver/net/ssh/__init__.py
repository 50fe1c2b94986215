"""SSH, on asyncssh: anybody may come in, for one shell, and a key that signs names its owner."""

import socket
import warnings
from collections.abc import Sequence

from doorserver.errors import UsageError, how_to_install
from doorserver.net.accepting import Acceptor, serve
from doorserver.net.gate import Gate

with warnings.catch_warnings():
    # A sysop can do nothing about the outdated algorithms that asyncssh imports.
    warnings.simplefilter("ignore")
    import asyncssh

    from doorserver.net.ssh.connection import TESTED_ASYNCSSH, VERSION, SshConnection, turned_away
    from doorserver.net.ssh.keys import host_keys
    from doorserver.net.ssh.login import Login

# Each costs about a millisecond. The larger groups would let any caller stall the game.
_EXCHANGES = "mlkem*,curve25519-*,ecdh-sha2-nistp256,diffie-hellman-group14-sha256"
_WITH_CBC = "+aes256-cbc,aes192-cbc,aes128-cbc,3des-cbc"


async def listen(gate: Gate, sockets: Sequence[socket.socket]) -> Acceptor:
    if asyncssh.__version__ != TESTED_ASYNCSSH:  # an upgrade that names no extra leaves it behind
        raise UsageError(
            f"ssh needs asyncssh {TESTED_ASYNCSSH}, and {asyncssh.__version__} is installed;"
            f" {how_to_install('ssh')}"
        )
    data = gate.hall.config.board.data
    assert data
    usual = asyncssh.SSHServerConnectionOptions(
        server_factory=Login,
        server_host_keys=host_keys(data),
        server_version=VERSION,
        kex_algs=_EXCHANGES,
        compression_algs=None,
        gss_host=None,
        agent_forwarding=False,
        accept_env=None,
        line_editor=False,
        encoding=None,
        window=64 * 1024,
        max_pktsize=16 * 1024,
        max_auth_tries=None,  # an agent may hold many keys of kinds that are refused
        login_timeout=0,
    )
    with_cbc = asyncssh.SSHServerConnectionOptions(usual, encryption_algs=_WITH_CBC)

    def connection() -> SshConnection:
        return SshConnection(gate, with_cbc if gate.hall.config.ssh.old_ciphers else usual)

    return serve(gate, sockets, connection, turned_away)
