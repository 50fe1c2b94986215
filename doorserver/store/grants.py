"""Who has been given the sysop's menu."""

import sqlite3

from doorserver.model.players import Player
from doorserver.store import players


def holders(db: sqlite3.Connection) -> list[Player]:
    rows = db.execute("SELECT * FROM players WHERE sysop ORDER BY name_key")
    return [players.from_row(row) for row in rows.fetchall()]


def set_granted(db: sqlite3.Connection, player: int, granted: bool) -> None:
    db.execute("UPDATE players SET sysop = ? WHERE id = ?", (granted, player))


def revoke_realm(db: sqlite3.Connection, realm: str) -> list[Player]:
    """For when a board's players come to be known in another way. Returns who had a grant."""
    had = [player for player in holders(db) if player.realm == realm]
    db.execute("UPDATE players SET sysop = 0 WHERE realm = ?", (realm,))
    return had
