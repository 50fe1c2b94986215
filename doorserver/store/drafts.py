"""Files that appear whole or not at all: each is made under another name, and then renamed."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from doorserver.errors import Failure

_PREFIX, _SUFFIX = ".doorserver-", ".new"


@contextmanager
def draft(directory: Path) -> Iterator[Path]:
    """Make an empty file for its owner alone, which is removed unless `publish` has taken it.

    It has a folder to itself, which is locked, so that `sweep` can tell when its maker has died.
    """
    sweep(directory)
    try:
        folder = Path(tempfile.mkdtemp(_SUFFIX, _PREFIX, directory))
    except OSError as error:
        raise Failure(f"cannot write in {directory}: {error.strerror}") from None
    try:
        with _lock(folder):
            (folder / "draft").touch(0o600)
            yield folder / "draft"
    except OSError as error:
        raise Failure(f"cannot write in {directory}: {error.strerror}") from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def publish(made: Path, target: Path) -> None:
    """Give a draft its name. Once this returns, not even a power cut undoes it."""
    with made.open("r+b") as file:
        os.fsync(file.fileno())
    made.replace(target)
    sync_names(target.parent)


def write(target: Path, content: bytes) -> None:
    with draft(target.parent) as made:
        made.write_bytes(content)
        publish(made, target)


def sync_names(directory: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            with suppress(OSError):  # not every file system can
                os.fsync(descriptor)
        finally:
            os.close(descriptor)


def sweep(directory: Path) -> None:
    """Remove the drafts of processes that were killed."""
    for left in directory.glob(f"{_PREFIX}*{_SUFFIX}*"):
        with suppress(OSError):  # which includes a lock that is held
            if left.is_dir():
                with _lock(left).acquire(blocking=False):
                    shutil.rmtree(left)
            else:
                left.unlink()


def _lock(folder: Path) -> BaseFileLock:
    return FileLock(folder / "lock", mode=0o600)
