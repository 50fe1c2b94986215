"""The step to format 10, which needs Python's tables of characters."""

import sqlite3

from doorserver.names import fold, guarded
from doorserver.store import admin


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
