"""The finished cards that are yet to be studied. Each is entered once, for whoever holds it."""

import sqlite3
from collections.abc import Iterable

from doorserver.model.study import Study
from doorserver.store import drills


def waiting(db: sqlite3.Connection, count: int) -> list[str]:
    """The ids of their games: new ones before those of an earlier format, and then in turn."""
    query = "SELECT id FROM unstudied JOIN games ON number = game ORDER BY past, game LIMIT ?"
    return [game_id for (game_id,) in db.execute(query, (count,)).fetchall()]


def enter(db: sqlite3.Connection, studies: Iterable[Study], today: str) -> None:
    for study in studies:
        card = (study.record.setup.number, study.seat)
        due = db.execute(
            "SELECT player, past FROM unstudied JOIN seats USING (game, seat)"
            " WHERE game = ? AND seat = ? AND player IS NOT NULL",
            card,
        )
        for player, _past in due.fetchall():
            drills.collect(db, player, study)
        db.execute("DELETE FROM unstudied WHERE game = ? AND seat = ?", card)
