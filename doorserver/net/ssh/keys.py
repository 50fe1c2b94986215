"""SSH keys: the host's own, which of them a client asks for, and the name of a caller's."""

import base64
import hashlib
from pathlib import Path

import asyncssh

from doorserver.errors import Failure
from doorserver.store import drafts
from doorserver.store.backups import ECDSA_HOST_KEY, HOST_KEY

ED25519, ECDSA = b"ssh-ed25519", b"ecdsa-sha2-nistp256"
_OPENING_BYTES = 16 * 1024
_BEFORE_LISTS = 22  # in a KEXINIT: the packet's length, its padding's, the type and the cookie


def fingerprint(public_key: bytes) -> str:
    """A key's fingerprint, as `ssh-keygen -l` prints it."""
    return "SHA256:" + base64.b64encode(hashlib.sha256(public_key).digest()).decode().rstrip("=")


def host_keys(data: Path) -> list[asyncssh.SSHKey]:
    """The Ed25519 and ECDSA keys; or only the sysop's own of another kind, which callers pinned."""
    first = _host_key(data / HOST_KEY, ED25519)
    if first.algorithm != ED25519:
        return [first]
    second_path = data / ECDSA_HOST_KEY
    second = _host_key(second_path, ECDSA)
    if second.algorithm == ED25519:
        raise Failure(f"the SSH host key {second_path} is not ECDSA; delete it for a new one")
    return [first, second]


def kinds_asked_for(opening: bytes) -> list[bytes] | None:
    """The kinds of host key in a client's version line and first packet. None until that is whole.

    What is not SSH gives an empty or a senseless list, and asyncssh then refuses it.
    """
    if len(opening) > _OPENING_BYTES or not b"SSH-".startswith(opening[:4]):
        return []
    packet = opening.partition(b"\n")[2]
    if len(packet) < 4 + int.from_bytes(packet[:4]):
        return None
    lists = packet[_BEFORE_LISTS:]
    lists = lists[4 + int.from_bytes(lists[:4]) :]  # the key exchanges come first
    return lists[4 : 4 + int.from_bytes(lists[:4])].split(b",")


def _host_key(path: Path, kind: bytes) -> asyncssh.SSHKey:
    """Load or make a key. One that cannot be read is never replaced, as callers have pinned it."""
    try:
        if not path.exists():
            drafts.write(path, asyncssh.generate_private_key(kind.decode()).export_private_key())
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Failure(
            f"cannot use the SSH host key {path}: {reason}; restore it, or delete it for a new one"
        ) from None
