"""The database file: opening it, checking it and bringing it up to date."""

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from doorserver.errors import Failure
from doorserver.store import sql
from doorserver.store.migrations import VERSION, migrate

FILE_NAME = "doorserver.db"
BUSY_SECONDS = 2.0
_INDEX_BYTES = 32 * 1024  # the least that a -shm file takes
_STEPS_BETWEEN_LOOKS = 1_000_000
# On macOS only `fullfsync` makes the drive itself write.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON", "foreign_keys = OFF")


def connect(path: Path, *, write: bool = False) -> sqlite3.Connection:
    """Connect, with no implicit transactions. This never creates the file."""
    db = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={'rw' if write else 'ro'}",
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    db.row_factory = sqlite3.Row
    return db


@contextmanager
def opened(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Connect for the length of a `with` block, in which trouble with the file is `explained`."""
    with explained(path), closing(connect(path, write=write)) as db:
        yield db


def version_of(db: sqlite3.Connection, path: Path) -> int:
    """The schema's version; 0 for an empty file. Refuses what this release cannot read."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    tables = sql.column(db, "SELECT name FROM sqlite_master")
    if version > VERSION:
        raise Failure(
            f"{path} is from a newer doorserver (format {version}; this one reads up to {VERSION})"
            " and was left untouched; upgrade doorserver"
        )
    if tables and (version < 1 or "moves" not in tables):
        raise Failure(f"{path} is not a doorserver database, and was left untouched")
    return version


def open_for_writing(path: Path) -> sqlite3.Connection:
    """Open the one writing connection. The file is first made or migrated, if need be."""
    with explained(path):
        # Closing any descriptor of a file drops all of this process's SQLite locks on it.
        if not path.exists():
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        with closing(connect(path)) as reader:
            version = version_of(reader, path)
        db = connect(path, write=True)
        try:
            for pragma in _PRAGMAS:
                db.execute(f"PRAGMA {pragma}")
            with db:
                if version < VERSION:
                    db.execute("BEGIN IMMEDIATE")
                    migrate(db, version)
                if missing := _whole_schema() - _schema_of(db):
                    raise _damaged(path, f"it has no {min(missing, key=len)}")
            db.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            db.close()
            raise
        return db


def check(path: Path, stop: threading.Event | None = None) -> None:
    """Read every page. Raises Failure if the file is damaged, or once `stop` is set."""
    with opened(path) as db:
        version_of(db, path)
        if stop:
            db.set_progress_handler(stop.is_set, _STEPS_BETWEEN_LOOKS)
        verdict = db.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn any trouble with the file into one clear line."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise _damaged(path, str(error)) from None
        reason = "the disk is full" if _is_full(path.parent) else error
        raise Failure(f"cannot use {path}: {reason}") from None
    except OSError as error:
        raise Failure(f"cannot use {path}: {error.strerror}") from None


@cache
def _whole_schema() -> set[str]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db, 0)
        return _schema_of(db)


def _schema_of(db: sqlite3.Connection) -> set[str]:
    """The name of each table, column, index and trigger."""
    rows = db.execute(
        "SELECT type || ' ' || name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' UNION"
        " SELECT 'column ' || tbl_name || '.' || c.name FROM sqlite_master AS t,"
        " pragma_table_info(t.name) AS c WHERE t.type = 'table'"
    )
    return {row[0] for row in rows}


def _is_full(directory: Path) -> bool:
    """Whether the disk has no room for a -shm file, which SQLite reports only as an I/O error."""
    try:
        return shutil.disk_usage(directory).free < _INDEX_BYTES
    except OSError:
        return False


def _damaged(path: Path, detail: str) -> Failure:
    return Failure(
        f"{path} is damaged ({detail}) and was left as it is;"
        " put a backup in its place with `doorserver admin restore FILE`"
    )
