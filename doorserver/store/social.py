"""What passes between players outside a game: the wall, and who ignores whom."""

import sqlite3
from collections.abc import Container
from contextlib import closing
from itertools import islice

from doorserver.errors import Refused
from doorserver.model.news import Remark, WallLine
from doorserver.store import news, sql

WALL_KEPT = 1000
IGNORES = 500
_NEWEST_FIRST = (
    "SELECT wall.id, text, coalesce(players.name, wall.name), coalesce(player, guest, 0)"
    " FROM wall LEFT JOIN players ON players.id = player ORDER BY wall.id DESC"
)


def write_on_wall(db: sqlite3.Connection, text: str, player: int) -> None:
    added = db.execute(
        "INSERT INTO wall (player, name, text)"
        " VALUES ((SELECT id FROM players WHERE id = ?), '', ?)",
        (player, text),
    )
    db.execute("DELETE FROM wall WHERE id <= ?", ((added.lastrowid or 0) - WALL_KEPT,))


def wall(db: sqlite3.Connection, ignored: Container[int], start: int, count: int) -> list[Remark]:
    """The remarks of those who are not ignored, the newest first."""
    with closing(db.execute(_NEWEST_FIRST)) as rows:
        remarks = (_line(*row).remark for row in rows)
        heard = (remark for remark in remarks if remark.player not in ignored)
        return list(islice(heard, start, start + count))


def wall_lines(db: sqlite3.Connection, start: int, count: int) -> list[WallLine]:
    """Every line of the wall, whoever is ignored; the newest first."""
    return sql.objects(db, _line, f"{_NEWEST_FIRST} LIMIT ? OFFSET ?", count, start)


def remove_line(db: sqlite3.Connection, line: WallLine) -> int:
    """Remove a line from the wall. Returns how many later lines have the same words."""
    if not db.execute("DELETE FROM wall WHERE id = ?", (line.id,)).rowcount:
        raise Refused("that line is no longer on the wall")
    news.from_sysop(db, line.remark.player, "removed a line of yours from the wall")
    query = "SELECT id FROM wall WHERE id > ? AND text = ?"
    return len(sql.column(db, query, line.id, line.remark.text))


def ignored_by(db: sqlite3.Connection, player: int) -> frozenset[int]:
    return frozenset(sql.column(db, "SELECT ignored FROM ignores WHERE player = ?", player))


def ignored_names(
    db: sqlite3.Connection, player: int, start: int, count: int
) -> list[tuple[int, str]]:
    query = "SELECT id, name FROM ignores JOIN players ON id = ignored WHERE player = ? ORDER BY id"
    rows = db.execute(f"{query} LIMIT ? OFFSET ?", (player, count, start))
    return [(other, name) for other, name in rows.fetchall()]


def set_ignored(db: sqlite3.Connection, player: int, other: int, ignored: bool) -> None:
    db.execute("DELETE FROM ignores WHERE player = ? AND ignored = ?", (player, other))
    if ignored:
        if len(ignored_by(db, player)) >= IGNORES:
            raise Refused(f"You can ignore at most {IGNORES} players.")
        db.execute("INSERT INTO ignores SELECT ?, id FROM players WHERE id = ?", (player, other))


def _line(number: int, text: str, name: str, player: int) -> WallLine:
    return WallLine(number, Remark(text, name, player))
