"""Reading the database from a command, whether or not a server is running."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from doorserver.model.modes import MODES, Seed
from doorserver.store import file, sql
from doorserver.store.migrations import VERSION, migrate
from doorserver.store.opening import holds_database


@contextmanager
def reading(data: Path) -> Iterator[sqlite3.Connection]:
    """Open an unchanging view. A missing or older database is read through a temporary copy."""
    path = data / file.FILE_NAME
    with file.explained(path), closing(sqlite3.connect("", isolation_level=None)) as copy:
        copy.row_factory = sqlite3.Row
        version = 0
        if holds_database(data):
            with closing(file.connect(path)) as db:
                db.execute("BEGIN")
                if (version := file.version_of(db, path)) == VERSION:
                    yield db
                    return
                db.backup(copy)
        with copy:
            copy.execute("BEGIN")
            migrate(copy, version)
        yield copy


def rolled_faces(data: Path) -> Counter[int]:
    """Count the faces thrown in all finished games that had a seed of their own."""
    faces: Counter[int] = Counter()
    fresh = [mode.id for mode in MODES.values() if mode.seed is Seed.FRESH]
    with reading(data) as db:
        for dice, held, times in db.execute(
            "SELECT word, amount, count(*) FROM moves JOIN games ON number = game"
            " WHERE moves.kind = 'rolled' AND finished IS NOT NULL"
            f" AND games.kind IN ({sql.placeholders(fresh)}) GROUP BY word, amount",
            fresh,
        ):
            for slot, face in enumerate(dice):
                faces[int(face)] += 0 if held >> slot & 1 else times
    return faces
