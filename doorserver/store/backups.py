"""Copying the database while it is in use, and putting a copy back in its place."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from doorserver.errors import Failure
from doorserver.store import file

_STAMP = "%Y%m%d-%H%M%S"


def dated_name() -> str:
    return time.strftime(f"doorserver-{_STAMP}.db")


def back_up(data: Path, target: Path) -> None:
    """The target appears whole, as of one moment, and readable by its owner alone."""
    with _copied(data / file.FILE_NAME, target.parent) as copy, file.explained(target):
        copy.replace(target)


@contextmanager
def staged(backup: Path, data: Path) -> Iterator[Path]:
    """A checked copy in the data directory, for `swap`. It is removed unless that has taken it."""
    if not backup.is_file():
        raise Failure(f"{backup}: no such backup file")
    with ExitStack() as stack:
        try:
            copy = stack.enter_context(_copied(backup, data))
        except Failure as failure:
            reason = str(failure).partition("; put a backup")[0]  # advice for the live file
            raise Failure(f"nothing was restored: {reason}") from None
        yield copy


def aside_name(data: Path) -> str:
    """For the database that a restore replaces."""
    stem = f"{file.FILE_NAME}.replaced-{time.strftime(_STAMP)}"
    names = (f"{stem}-{number}" if number else stem for number in count())
    return next(name for name in names if not (data / name).exists())


def swap(copy: Path, aside: Path) -> None:
    """Call with the data's lock held, and the database closed."""
    path = copy.with_name(file.FILE_NAME)
    with file.explained(path):
        # A write-ahead log that stayed would be played into the backup.
        for end in ("", "-wal", "-shm"):
            if os.path.exists(f"{path}{end}"):
                os.replace(f"{path}{end}", f"{aside}{end}")
        copy.replace(path)


@contextmanager
def _copied(source: Path, directory: Path) -> Iterator[Path]:
    try:
        descriptor, name = tempfile.mkstemp(".new", ".doorserver-", directory)
    except OSError as error:
        raise Failure(f"cannot write in {directory}: {error.strerror}") from None
    os.close(descriptor)
    copy = Path(name)
    try:
        file.check(source)
        with (
            file.explained(source),
            closing(file.connect(source)) as db,
            closing(file.connect(copy, write=True)) as target,
        ):
            if not file.version_of(db, source):
                raise Failure(f"{source} is empty, not a doorserver database")
            with file.explained(directory):
                db.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
        yield copy
    finally:
        copy.unlink(missing_ok=True)
