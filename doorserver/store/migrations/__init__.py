"""The schema, as the steps from each version to the next. A released step never changes."""

import sqlite3
from collections.abc import Iterator
from importlib.resources import files

from doorserver.model.names import fold, guarded
from doorserver.store import admin, ratings


def refold_names(db: sqlite3.Connection) -> None:
    """A player whose new key is another's keeps the old one, and is found by its spelling."""
    query = "SELECT id, realm, handle, handle_key, name, name_key FROM players ORDER BY id"
    for player, realm, handle, handle_key, name, name_key in db.execute(query).fetchall():
        for column, old, new in (
            ("handle_key", handle_key, fold(handle)),
            ("name_key", name_key, fold(name)),
        ):
            if new != old:
                db.execute(f"UPDATE OR IGNORE players SET {column} = ? WHERE id = ?", (new, player))
        untagged = name.removesuffix(f" [{realm}]")
        if (shown := guarded(untagged) + name.removeprefix(untagged)) != name:
            admin.rename_seats(db, player, shown)
            db.execute("UPDATE players SET name = ? WHERE id = ?", (shown, player))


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
