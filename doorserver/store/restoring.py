"""Putting a backup in the database's place. At every step the path has the old data or the new."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from doorserver.errors import Failure
from doorserver.store import backups, drafts, file, logins

ASIDE = f"{file.FILE_NAME}.replaced-"
RESCUE_NOTE = "RESCUED.txt"  # says which backup to restore


@contextmanager
def staged(backup: Path, data: Path) -> Iterator[Path]:
    """A copy under the data directory, checked and migrated, for `swap` to take."""
    if not backup.is_file():
        raise Failure(f"{backup}: no such backup file")
    with drafts.draft(data) as copy:
        try:
            backups.back_up(backup, copy)
            with closing(file.open_for_writing(copy)) as db, file.explained(copy):
                logins.forget_all(db)  # some may have been ended since the backup was made
        except Failure as failure:
            reason = str(failure).partition("; put a backup")[0]  # advice for the live file
            raise Failure(f"nothing was restored: {reason}") from None
        yield copy


def aside_name(data: Path) -> str:
    """For the database that a restore replaces."""
    stem = f"{ASIDE}{backups.stamp()}"
    names = (f"{stem}-{number}" if number else stem for number in count())
    return next(name for name in names if not (data / name).exists())


def swap(copy: Path, aside: Path) -> None:
    """Call with the data's lock held, and the database closed."""
    path = aside.with_name(file.FILE_NAME)
    with file.explained(path):
        if not copy.exists():
            raise Failure("the restore was called off")
        _empty_the_log(path)
        for end in ("", "-wal"):
            if os.path.exists(f"{path}{end}") and os.path.getsize(f"{path}{end}"):
                _keep(f"{path}{end}", f"{aside}{end}")
        # A log that stayed would be played into the backup.
        for end in ("-wal", "-shm", "-journal"):
            Path(f"{path}{end}").unlink(missing_ok=True)
        drafts.sync_names(path.parent)
        drafts.publish(copy, path)
        path.with_name(RESCUE_NOTE).unlink(missing_ok=True)


def _empty_the_log(path: Path) -> None:
    """So that the old file is whole by itself. One that is missing or damaged cannot be made so."""
    if not path.exists() or not path.stat().st_size:
        return
    try:
        with closing(file.connect(path, write=True)) as db:
            busy = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if file.is_damage(error):
            return
        raise
    if busy:
        raise Failure(f"nothing was restored, as another program is using {path}")


def _keep(path: str, aside: str) -> None:
    try:
        os.link(path, aside)
    except OSError:  # a file system without links
        with drafts.draft(Path(aside).parent) as copy:
            shutil.copyfile(path, copy)
            drafts.publish(copy, Path(aside))
