"""Only one process may write to the data: the server, or else a sysop's command."""

import os
import time
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from doorserver.door.client import Client, connect, described
from doorserver.errors import Failure

LOCK_NAME = "server.lock"
CLAIM_SECONDS = 15
_POLL_SECONDS = 0.05


class Taken(Failure):
    def __init__(self, data: Path) -> None:
        super().__init__(f"another server is already running on the data in {data}")


class Silent(Failure):
    def __init__(self, data: Path) -> None:
        pid = described(data).get("pid")
        super().__init__(
            f"a server holds the data in {data}, but does not answer; it may be starting, or stuck:"
            f" see its log, and if need be end {f'process {pid}' if pid else 'it'} with kill"
        )


def lock(data: Path) -> BaseFileLock:
    """Held by whoever may write to this data. Raises Taken if somebody else does."""
    held = FileLock(data / LOCK_NAME, mode=0o600, thread_local=False)
    try:
        held.acquire(blocking=False)
    except Timeout:
        raise Taken(data) from None
    except OSError as error:
        raise Failure(f"cannot use the data directory {data}: {error.strerror}") from None
    return held


def claim(data: Path) -> BaseFileLock | Client:
    """The lock, or a link to the server that has it. Waits out one that is starting or stopping."""
    ends = time.monotonic() + CLAIM_SECONDS
    while True:
        try:
            return lock(data)
        except Taken:
            if client := connect(data):
                return client
            if time.monotonic() > ends:
                raise Silent(data) from None
        time.sleep(_POLL_SECONDS)


def running_server(data: Path) -> Client | None:
    """A link to it; None if there is none. Raises Silent if one holds the data and says nothing."""
    if client := connect(data):
        return client
    if not os.path.exists(data / LOCK_NAME):
        return None
    claimed = claim(data)
    if isinstance(claimed, Client):
        return claimed
    claimed.release()
    return None


def is_free(data: Path) -> bool:
    try:
        lock(data).release()
    except Taken:
        return False
    return True
