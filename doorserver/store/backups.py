"""Copying the database while it is in use, with the files by which the board is known."""

import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from doorserver.errors import Failure
from doorserver.link.wire import CERTIFICATE_NAME, INVITATION_NAME
from doorserver.store import drafts, file, sql

DIRECTORY = "backups"  # in the data directory, for the copies that the server makes by itself
SPARE_BYTES = 32 * 2**20  # that those leave free on the disk, for play
HOST_KEY, ECDSA_HOST_KEY = "ssh_host_key", "ssh_host_key_ecdsa"
LEDGER_NAME = "announced.json"
_BOARD_FILES = (CERTIFICATE_NAME, HOST_KEY, ECDSA_HOST_KEY, INVITATION_NAME, LEDGER_NAME)
_FILES_TABLE = "carried_files"
_PAGES_AT_A_TIME = 512


def stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S")


def own_directory(data: Path) -> Path:
    directory = data / DIRECTORY
    with file.explained(directory):
        directory.mkdir(mode=0o700, exist_ok=True)
    return directory


def back_up(
    source: Path, target: Path, spare: int = 0, stop: threading.Event | None = None
) -> None:
    """Copy a board's database, and the files beside it by which the board is known."""
    with file.explained(source.parent):
        carried = board_files_in(source.parent)
    with checked(source, stop) as db:
        write_copy(db, target, spare, stop, carried)


@contextmanager
def checked(source: Path, stop: threading.Event | None = None) -> Iterator[sqlite3.Connection]:
    """Open a database to be copied. Raises Failure if it is damaged or empty."""
    file.check(source, stop)
    with file.opened(source) as db:
        if not file.version_of(db, source):
            raise Failure(f"{source} is empty, not a doorserver database")
        yield db


def write_copy(
    db: sqlite3.Connection,
    target: Path,
    spare: int = 0,
    stop: threading.Event | None = None,
    carried: dict[str, bytes] | None = None,
) -> None:
    """Write a copy that appears whole, is of one moment, and is readable by its owner alone.

    Gives up if it would leave the disk under `spare` bytes, or once `stop` is set.
    """
    with drafts.draft(target.parent) as copy, file.explained(target):
        db.execute("BEGIN")  # one snapshot, or each move would start the copy again
        try:
            _copy(db, copy, spare, stop)
        finally:
            db.rollback()
        if carried is not None:
            with closing(file.connect(copy, write=True)) as made:
                _pack_board_files(made, carried)
        drafts.publish(copy, target)


def board_files_in(data: Path) -> dict[str, bytes]:
    return {name: (data / name).read_bytes() for name in _BOARD_FILES if (data / name).is_file()}


def _pack_board_files(copy: sqlite3.Connection, files: dict[str, bytes]) -> None:
    """Replace the files in a copy. It may have some, if a backup was made the database by hand."""
    copy.execute(f"DROP TABLE IF EXISTS {_FILES_TABLE}")
    if files:
        copy.execute(f"CREATE TABLE {_FILES_TABLE} (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
        copy.executemany(f"INSERT INTO {_FILES_TABLE} VALUES (?, ?)", files.items())


def unpack_board_files(copy: sqlite3.Connection) -> dict[str, bytes]:
    """Take the files out of a copy. Other names are passed over, so a backup chooses no path."""
    if not sql.exists(copy, "SELECT 1 FROM sqlite_master WHERE name = ?", _FILES_TABLE):
        return {}
    rows = copy.execute(f"SELECT name, CAST(content AS BLOB) FROM {_FILES_TABLE}").fetchall()
    _pack_board_files(copy, {})
    return {name: content for name, content in rows if name in _BOARD_FILES}


def _copy(db: sqlite3.Connection, copy: Path, spare: int, stop: threading.Event | None) -> None:
    page_bytes = db.execute("PRAGMA page_size").fetchone()[0]

    def check_room(pages: int) -> None:
        needed, free = pages * page_bytes + spare, shutil.disk_usage(copy).free
        if free < needed:
            raise Failure(
                f"too little room for a copy in {copy.parents[1]}:"
                f" it needs {needed / 1e6:.1f} MB, and {free / 1e6:.1f} MB are free"
            )

    def stepped(_: int, pages_left: int, __: int) -> None:
        if stop and stop.is_set():
            raise Failure("the copy was stopped")
        check_room(pages_left)
        os.fsync(written.fileno())  # all at once at the end, it would hold up the callers' commits

    check_room(db.execute("PRAGMA page_count").fetchone()[0])
    with copy.open("r+b") as written, closing(file.connect(copy, write=True)) as target:
        db.backup(target, pages=_PAGES_AT_A_TIME, progress=stepped)
        target.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
