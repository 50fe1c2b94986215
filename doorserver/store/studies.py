"""The finished cards that are yet to be studied. Each is entered once, for whoever holds it."""

import sqlite3
from collections.abc import Iterable

from doorserver.model.study import Study
from doorserver.store import badges, careers, drills

# The lower bound spares a look at each of the player's games once the past has been studied.
_DUE_OF_PLAYER = (
    "SELECT id FROM seats CROSS JOIN unstudied USING (game, seat) JOIN games ON number = game"
    " WHERE player = ? AND seats.game >= (SELECT min(game) FROM unstudied)"
)


def waiting(db: sqlite3.Connection, count: int, past: bool | None = None) -> list[str]:
    """The ids of their games: those from before this format, or the others, or both."""
    return _ids(
        db,
        "SELECT id FROM unstudied JOIN games ON number = game"
        " WHERE past BETWEEN coalesce(?1, 0) AND coalesce(?1, 1) ORDER BY past, game LIMIT ?2",
        past,
        count,
    )


def waiting_of(db: sqlite3.Connection, player: int, count: int) -> list[str]:
    return _ids(db, f"{_DUE_OF_PLAYER} ORDER BY seats.game LIMIT ?", player, count)


def first_withheld_day(db: sqlite3.Connection) -> str | None:
    day: str | None = db.execute("SELECT min(day) FROM withheld").fetchall()[0][0]
    return day


def withheld(db: sqlite3.Connection, day: str, count: int) -> list[str]:
    query = "SELECT id FROM withheld JOIN games ON number = game WHERE withheld.day = ? LIMIT ?"
    return _ids(db, query, day, count)


def enter(db: sqlite3.Connection, studies: Iterable[Study], today: str) -> list[int]:
    """Returns the players who have news of badges."""
    told = []
    for study in studies:
        card = (study.record.setup.number, study.seat)
        ((player, past, first_time),) = db.execute(
            "SELECT player, coalesce(unstudied.past, withheld.past), withheld.past IS NULL"
            " FROM seats LEFT JOIN unstudied USING (game, seat) LEFT JOIN withheld USING (game)"
            " WHERE game = ? AND seat = ?",
            card,
        ).fetchall()
        if past is None:  # it is in neither table
            continue
        _strike_off(db, study, past)
        if player is None:
            continue
        if first_time:
            drills.collect(db, player, study)
        badges.enter(db, player, study, past)
        careers.enter(db, player, study)
        if _announce(db, player, today):
            told.append(player)
    return told


def give_up(db: sqlite3.Connection, game: int, today: str) -> list[int]:
    """A game is damaged, and must not hold back its players' news. Returns those who have some."""
    for table in ("unstudied", "withheld"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
    rows = db.execute("SELECT player FROM seats WHERE game = ? AND player IS NOT NULL", (game,))
    return [player for (player,) in rows.fetchall() if _announce(db, player, today)]


def _strike_off(db: sqlite3.Connection, study: Study, past: bool) -> None:
    setup = study.record.setup
    db.execute("DELETE FROM unstudied WHERE game = ? AND seat = ?", (setup.number, study.seat))
    db.execute("DELETE FROM withheld WHERE game = ?", (setup.number,))
    if study.sealed:
        db.execute("INSERT INTO withheld VALUES (?, ?, ?)", (setup.number, setup.day, past))


def _announce(db: sqlite3.Connection, player: int, today: str) -> bool:
    """Only after the last of their cards, so that many games make one item of news."""
    more = _ids(db, f"{_DUE_OF_PLAYER} ORDER BY seats.game DESC LIMIT 1", player)
    return not more and badges.announce(db, player, today)


def _ids(db: sqlite3.Connection, query: str, *values: object) -> list[str]:
    return [game_id for (game_id,) in db.execute(query, values).fetchall()]
