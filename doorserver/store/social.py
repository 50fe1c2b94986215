"""What passes between players outside a game: the wall, and who ignores whom."""

import sqlite3
from collections.abc import Container
from contextlib import closing
from itertools import islice

from doorserver.errors import Refused
from doorserver.model.messages import Remark
from doorserver.names import guest_id

WALL_KEPT = 1000
IGNORES = 500


def write_on_wall(db: sqlite3.Connection, text: str, name: str, player: int) -> None:
    added = db.execute(
        "INSERT INTO wall (player, name, text)"
        " VALUES ((SELECT id FROM players WHERE id = ?), ?, ?)",
        (player, "" if player > 0 else name, text),
    )
    db.execute("DELETE FROM wall WHERE id <= ?", ((added.lastrowid or 0) - WALL_KEPT,))


def wall(db: sqlite3.Connection, ignored: Container[int], start: int, count: int) -> list[Remark]:
    """The newest first."""
    rows = db.execute(
        "SELECT text, coalesce(players.name, wall.name), player FROM wall"
        " LEFT JOIN players ON players.id = player ORDER BY wall.id DESC"
    )
    with closing(rows):
        remarks = (Remark(text, name, player or guest_id(name)) for text, name, player in rows)
        heard = (remark for remark in remarks if remark.player not in ignored)
        return list(islice(heard, start, start + count))


def ignored_by(db: sqlite3.Connection, player: int) -> frozenset[int]:
    rows = db.execute("SELECT ignored FROM ignores WHERE player = ?", (player,))
    return frozenset(other for (other,) in rows.fetchall())


def set_ignored(db: sqlite3.Connection, player: int, other: int, ignored: bool) -> None:
    db.execute("DELETE FROM ignores WHERE player = ? AND ignored = ?", (player, other))
    if ignored:
        if len(ignored_by(db, player)) >= IGNORES:
            raise Refused(f"You can ignore at most {IGNORES} players.")
        db.execute("INSERT INTO ignores SELECT ?, id FROM players WHERE id = ?", (player, other))
