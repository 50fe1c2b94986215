"""Checking and preparing a data directory, before its database is opened for writing."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from doorserver.errors import Failure
from doorserver.store import backups, drafts, file
from doorserver.store.migrations import VERSION

_MARK = "board-was-here"  # a file by which a lost database is told from a new board
ASIDE = f"{file.FILE_NAME}.replaced-"  # and a date: a database that a restore has replaced
OLDEST_SQLITE = (3, 24, 0)  # the first with ON CONFLICT DO UPDATE
CHECK_SECONDS = 0.3
log = logging.getLogger(__name__)


def holds_database(data: Path) -> bool:
    """Whether the directory has a database. Raises Failure if it had one, which has gone."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Failure(
            f"doorserver needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this"
            f" Python has {sqlite3.sqlite_version}; install a newer SQLite or Python"
        )
    path = data / file.FILE_NAME
    with file.explained(path):
        if path.exists() and path.stat().st_size:
            return True
        signs = (_MARK, f"{file.FILE_NAME}-wal", f"{ASIDE}*", f"{backups.DIRECTORY}/*.db")
        if found := [sign for pattern in signs for sign in data.glob(pattern)]:
            newest = max(found, key=lambda sign: (sign.suffix == ".db", sign.stat().st_mtime))
            raise Failure(
                f"{path} is missing or empty, but a board has been kept here (see {newest});"
                " put the file back, or a backup with `doorserver admin restore FILE`; for a new"
                " board, move this directory away"
            )
    return False


@contextmanager
def ready(data: Path) -> Iterator[None]:
    """Make, migrate and check the database. Hold this, and the data's lock, while it is open."""
    path = data / file.FILE_NAME
    for directory in (data, data / backups.DIRECTORY):
        drafts.sweep(directory)
    if not holds_database(data):
        file.open_for_writing(path).close()
    elif _must_change(path):
        # In full, as damage must be left as it is, and a reader would lock the change out.
        file.check(path)
        _keep_old_format(data)
        file.open_for_writing(path).close()
    with _checked(path):
        with file.explained(data / _MARK):
            if not (data / _MARK).exists():
                (data / _MARK).touch(0o600)
        yield


@contextmanager
def _checked(path: Path) -> Iterator[None]:
    """Check the file for as long as a start can wait. A large one's damage is logged later."""
    found: list[Failure] = []
    started, stop = threading.Event(), threading.Event()

    def check() -> None:
        try:
            file.check(path, stop)
        except Failure as failure:
            found.append(failure)
            if started.is_set() and not stop.is_set():
                log.error("%s", failure)

    thread = threading.Thread(target=check, name="check", daemon=True)
    thread.start()
    thread.join(CHECK_SECONDS)
    started.set()
    try:
        if found:
            raise found[0]
        yield
    finally:
        stop.set()
        thread.join()  # or it would still be reading a file that a restore is replacing


def _must_change(path: Path) -> bool:
    # Only a writer can undo what a kill during the change to WAL mode has left half done.
    half_done = Path(f"{path}-journal").exists()
    with file.opened(path, write=half_done) as db:
        older = file.version_of(db, path) < VERSION
        return older or db.execute("PRAGMA journal_mode").fetchone()[0] != "wal"


def _keep_old_format(data: Path) -> None:
    path = data / file.FILE_NAME
    with file.opened(path) as db:
        if not 0 < (version := file.version_of(db, path)) < VERSION:
            return
        try:
            target = backups.own_directory(data) / f"format-{version}.db"
            backups.write_copy(db, target, backups.SPARE_BYTES)
            log.info("migrating from format %d, of which %s is a copy", version, target)
        except Failure as failure:
            log.error("migrating from format %d with no copy: %s", version, failure)
