"""The boards that have been invited to this hub."""

import sqlite3

from doorserver.model.members import Member


def listed(db: sqlite3.Connection) -> list[Member]:
    query = f"SELECT {', '.join(Member._fields)} FROM member_boards ORDER BY tag"
    return [Member(*row) for row in db.execute(query).fetchall()]


def players_of(db: sqlite3.Connection, tag: str) -> int:
    players: int = db.execute("SELECT count(*) FROM players WHERE realm = ?", (tag,)).fetchone()[0]
    return players


def invite(db: sqlite3.Connection, member: Member) -> None:
    """In place of any earlier invitation of that tag."""
    db.execute("INSERT OR REPLACE INTO member_boards VALUES (?, ?, ?, ?, ?, ?)", member)


def shut_out(db: sqlite3.Connection, tag: str) -> None:
    db.execute("UPDATE member_boards SET shut_out = 1 WHERE tag = ?", (tag,))


def set_last_call(db: sqlite3.Connection, tag: str, now: float) -> None:
    db.execute("UPDATE member_boards SET last_call = ? WHERE tag = ?", (now, tag))
