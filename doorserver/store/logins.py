"""Remembered logins, each known only by the hash of its secret."""

import sqlite3

from doorserver.model.players import Player


def add(db: sqlite3.Connection, hashed: str, player: Player, now: float, most: int) -> None:
    """Nothing is added if the password that they proved has since changed, or they are banned."""
    db.execute(
        "INSERT INTO logins SELECT ?, id, ? FROM players"
        " WHERE id = ? AND password IS ? AND NOT banned",
        (hashed, now, player.id, player.password),
    )
    db.execute(
        "DELETE FROM logins WHERE rowid IN"
        " (SELECT rowid FROM logins WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (player.id, most),
    )


def forget(db: sqlite3.Connection, hashed: str) -> None:
    db.execute("DELETE FROM logins WHERE hash = ?", (hashed,))


def forget_player(db: sqlite3.Connection, player: int) -> None:
    db.execute("DELETE FROM logins WHERE player = ?", (player,))


def forget_all(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM logins")
