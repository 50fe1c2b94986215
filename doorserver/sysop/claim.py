"""Only one process may write to the data: the server, or else a sysop's command."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from doorserver.errors import Failure
from doorserver.link.client import Client, connect, described

LOCK_NAME = "server.lock"
CLAIM_SECONDS = 15
_POLL_SECONDS = 0.05


class DataInUse(Failure):
    def __init__(self, data: Path) -> None:
        super().__init__(f"another server is already running on the data in {data}")


def lock(data: Path) -> BaseFileLock:
    """Take the right to write to this data. Raises DataInUse if somebody else has it."""
    held = FileLock(data / LOCK_NAME, mode=0o600, thread_local=False)
    try:
        held.acquire(blocking=False)
    except Timeout:
        raise DataInUse(data) from None
    except OSError as error:
        raise Failure(f"cannot use the data directory {data}: {error.strerror}") from None
    try:
        _refuse_if_moved(data)
    except Failure:
        held.release()
        raise
    return held


@contextmanager
def outer_lock_held(data: Path) -> Iterator[None]:
    """Hold a second lock beside the data directory, which stays if that is moved or removed."""
    with ExitStack() as stack:
        with suppress(OSError):  # the directory above may not be ours to write in
            held = _outer_lock(data)
            stack.enter_context(held.acquire(timeout=1))
            stack.callback(_remove, held.lock_file)
        yield


def _outer_lock(data: Path) -> BaseFileLock:
    return FileLock(data.parent / f".{data.name}.{LOCK_NAME}", mode=0o600, thread_local=False)


def _remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def _refuse_if_moved(data: Path) -> None:
    """Raise Failure if a server holds the outer lock. Call when none holds the inner one."""
    outer = _outer_lock(data)
    if not os.path.exists(outer.lock_file):
        return
    try:
        outer.acquire(blocking=False)
    except Timeout:
        raise Failure(
            f"{data} was moved or removed under a server that is still running; put it back in"
            " place of any new one, or end that server with kill and restore a backup"
        ) from None
    except OSError:
        return
    outer.release()


def claim(data: Path) -> BaseFileLock | Client:
    """Take the lock, or link to the server that has it. Waits while one starts or stops."""
    ends = time.monotonic() + CLAIM_SECONDS
    while True:
        try:
            return lock(data)
        except DataInUse:
            if client := connect(data):
                return client
            if time.monotonic() > ends:
                break
        time.sleep(_POLL_SECONDS)
    pid = described(data).get("pid")
    raise Failure(
        f"a server holds the data in {data}, but does not answer; it may be starting, or stuck:"
        f" see its log, and if need be end {f'process {pid}' if pid else 'it'} with kill"
    )


def running_server(data: Path) -> Client | None:
    """A link to the server, or None. Raises Failure if one holds the data and does not answer."""
    if client := connect(data):
        return client
    if not os.path.exists(data / LOCK_NAME):
        _refuse_if_moved(data)
        return None
    claimed = claim(data)
    if isinstance(claimed, Client):
        return claimed
    claimed.release()
    return None


def is_free(data: Path) -> bool:
    try:
        lock(data).release()
    except DataInUse:
        return False
    return True
