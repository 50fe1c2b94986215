"""What passes between players outside a game: news, the wall, and who ignores whom."""

import sqlite3

from doorserver.errors import Refused
from doorserver.model.messages import NewsItem, Remark

NEWS_KEPT = 100  # for each player
WALL_KEPT = 1000
IGNORES = 500


def tell(db: sqlite3.Connection, player: int, about: int, wording: str) -> None:
    db.execute(
        "INSERT INTO news (player, about, wording) SELECT reader.id, other.id, ?"
        " FROM players reader, players other WHERE reader.id = ? AND other.id = ?",
        (wording, player, about),
    )
    db.execute(
        "DELETE FROM news WHERE player = ?1 AND id <="
        " (SELECT id FROM news WHERE player = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
        (player, NEWS_KEPT),
    )


def news(
    db: sqlite3.Connection, player: int, start: int, count: int, *, unread: bool = False
) -> list[NewsItem]:
    """The newest first."""
    rows = db.execute(
        "SELECT news.id, name, wording FROM news JOIN players ON players.id = about"
        " WHERE player = ?1 AND news.id > (SELECT news_read * ?2 FROM players WHERE id = ?1)"
        " AND about NOT IN (SELECT ignored FROM ignores WHERE player = ?1)"
        " ORDER BY news.id DESC LIMIT ?3 OFFSET ?4",
        (player, unread, count, start),
    )
    return [NewsItem(*row) for row in rows.fetchall()]


def mark_read(db: sqlite3.Connection, player: int, item: int) -> None:
    db.execute("UPDATE players SET news_read = max(news_read, ?) WHERE id = ?", (item, player))


def write_on_wall(db: sqlite3.Connection, text: str, name: str, player: int) -> None:
    added = db.execute(
        "INSERT INTO wall (player, name, text)"
        " VALUES ((SELECT id FROM players WHERE id = ?), ?, ?)",
        (player, "" if player > 0 else name, text),
    )
    db.execute("DELETE FROM wall WHERE id <= ?", ((added.lastrowid or 0) - WALL_KEPT,))


def wall(db: sqlite3.Connection, reader: int, start: int, count: int) -> list[Remark]:
    """The newest first, without those whom the reader ignores."""
    rows = db.execute(
        "SELECT text, coalesce(players.name, wall.name), coalesce(player, 0) AS speaker FROM wall"
        " LEFT JOIN players ON players.id = player"
        " WHERE speaker NOT IN (SELECT ignored FROM ignores WHERE ignores.player = ?)"
        " ORDER BY wall.id DESC LIMIT ? OFFSET ?",
        (reader, count, start),
    )
    return [Remark(*row) for row in rows.fetchall()]


def ignored_by(db: sqlite3.Connection, player: int) -> dict[int, str]:
    """Each one's name, by id."""
    query = "SELECT id, name FROM ignores JOIN players ON id = ignored WHERE player = ?"
    return dict(db.execute(query, (player,)).fetchall())


def set_ignored(db: sqlite3.Connection, player: int, other: int, ignored: bool) -> None:
    db.execute("DELETE FROM ignores WHERE player = ? AND ignored = ?", (player, other))
    if ignored:
        if len(ignored_by(db, player)) >= IGNORES:
            raise Refused(f"You can ignore at most {IGNORES} players.")
        db.execute("INSERT INTO ignores SELECT ?, id FROM players WHERE id = ?", (player, other))
