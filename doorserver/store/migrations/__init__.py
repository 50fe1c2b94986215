"""The schema, as the steps from each version to the next. A released step never changes."""

import sqlite3
from collections.abc import Iterator
from importlib.resources import files

from doorserver.store import ratings
from doorserver.store.migrations.refolding import refold_names

VERSION = 13


def migrate(db: sqlite3.Connection, version: int) -> None:
    """Bring a database of `version` up to date, within the caller's transaction.

    Foreign keys must be off, or a table that is made again would take its dependants with it.
    """
    for step in range(version + 1, VERSION + 1):
        script = files(__package__).joinpath(f"{step:04}.sql").read_text("utf-8")
        for statement in _statements(script):
            db.execute(statement)
    if version == 1:
        ratings.record_past_games(db)
    if version < 10:
        refold_names(db)
    db.execute(f"PRAGMA user_version = {VERSION}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, because `executescript` would commit first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
