"""Reading the Regatta: its races and its standings."""

import sqlite3

from doorserver.model.regatta import Boat, Finisher, Squadron, Vantage
from doorserver.store import regattas

_FINISHERS = (
    "SELECT day, player, coalesce(name, bot), score, place, points, boats FROM race_results"
    " JOIN races USING (day) LEFT JOIN players ON players.id = player"
)
_BOATS = (
    "SELECT place, player, coalesce(name, bot), points, races FROM regatta_boats"
    " LEFT JOIN players ON id = player WHERE month = ? AND open_days = ?"
)
_PLACE = (
    "SELECT place FROM regatta_boats INDEXED BY regatta_boats_of_player"
    " WHERE month = ? AND open_days = ? AND player = ?"
)


def vantage(db: sqlite3.Connection, month: str, viewer: int) -> Vantage:
    finished = (day for day in regattas.open_days(db, month) if result(db, day, viewer))
    return Vantage(month, tuple(finished))


def boats(db: sqlite3.Connection, seen: Vantage, start: int, count: int) -> list[Boat]:
    rows = db.execute(f"{_BOATS} AND place > ? ORDER BY place LIMIT ?", (*seen.key, start, count))
    return [Boat(*row) for row in rows.fetchall()]


def boat(db: sqlite3.Connection, seen: Vantage, player: int) -> Boat | None:
    rows = db.execute(f"{_BOATS} AND place = ({_PLACE})", (*seen.key, *seen.key, player)).fetchall()
    return Boat(*rows[0]) if rows else None


def squadrons(db: sqlite3.Connection, seen: Vantage, start: int, count: int) -> list[Squadron]:
    rows = db.execute(
        "SELECT place, realm, points, players, races FROM regatta_boards"
        " WHERE month = ? AND open_days = ? AND place > ? ORDER BY place LIMIT ?",
        (*seen.key, start, count),
    )
    return [Squadron(*row) for row in rows.fetchall()]


def finishers(db: sqlite3.Connection, day: str, start: int, count: int) -> list[Finisher]:
    order = "ORDER BY score DESC, race_results.id LIMIT ? OFFSET ?"
    return _finishers(db, f"day = ? {order}", day, count, start)


def fleet(db: sqlite3.Connection, day: str) -> list[Finisher]:
    return _finishers(db, "day = ? AND bot IS NOT NULL", day)


def result(db: sqlite3.Connection, day: str, player: int) -> Finisher | None:
    return next(iter(_finishers(db, "day = ? AND player = ?", day, player)), None)


def results_of(db: sqlite3.Connection, player: int, start: int, count: int) -> list[Finisher]:
    """The latest first."""
    return _finishers(db, "player = ? ORDER BY day DESC LIMIT ? OFFSET ?", player, count, start)


def last_closed(db: sqlite3.Connection, today: str) -> str:
    """Empty if no race has closed yet."""
    query = "SELECT day FROM races WHERE closed AND day < ? ORDER BY day DESC LIMIT 1"
    return next((day for (day,) in db.execute(query, (today,)).fetchall()), "")


def _finishers(db: sqlite3.Connection, where: str, *values: object) -> list[Finisher]:
    return [Finisher(*row) for row in db.execute(f"{_FINISHERS} WHERE {where}", values).fetchall()]
