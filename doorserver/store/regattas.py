"""Adding up each month's races, so that no list has to."""

import sqlite3
from collections.abc import Sequence
from itertools import combinations

from doorserver.model.regatta import Vantage, days_of
from doorserver.model.regatta_points import Campaign, added_up, squadrons
from doorserver.store import races, regatta_winners

_OPEN_AT_ONCE = 2  # today's race and yesterday's; only a wrong clock leaves any more


def stale_months(db: sqlite3.Connection) -> list[str]:
    """The latest first."""
    rows = db.execute(
        "SELECT month FROM regattas WHERE stale"
        " UNION SELECT substr(day, 1, 7) FROM races WHERE stale ORDER BY 1 DESC"
    )
    return [month for (month,) in rows.fetchall()]


def open_days(db: sqlite3.Connection, month: str) -> list[str]:
    """Those whose races may be in somebody's standings before they close."""
    rows = db.execute(
        "SELECT day FROM races WHERE NOT closed AND day BETWEEN ? AND ? ORDER BY day LIMIT ?",
        (*days_of(month), _OPEN_AT_ONCE),
    )
    return [day for (day,) in rows.fetchall()]


def score(db: sqlite3.Connection, month: str, today: str) -> list[int]:
    """Bring the month's races, standings and winners up to date. Returns who has news of that."""
    query = "SELECT day, closed, past FROM races WHERE stale AND day BETWEEN ? AND ? ORDER BY day"
    changed = db.execute(query, days_of(month)).fetchall()
    for day, closed, past in changed:
        races.score(db, day)
        if closed and not past:
            regatta_winners.log_daily_winner(db, day, today)
    query = "UPDATE regattas SET stale = 0 WHERE month = ? AND stale"
    if db.execute(query, (month,)).rowcount or any(it["closed"] for it in changed):
        _add_up_closed_races(db, month)
    _add_open_races(db, month)
    return regatta_winners.settle(db, month, today)


def retag(db: sqlite3.Connection, old: str, new: str) -> None:
    db.execute("UPDATE winning_boards SET realm = ? WHERE realm = ?", (new, old))
    db.execute("UPDATE regattas SET stale = 1")


def forget(db: sqlite3.Connection, since: str) -> None:
    """Remove the Regattas from that month on. The earlier ones outlive their high scores."""
    for table in ("races", "race_results"):
        db.execute(f"DELETE FROM {table} WHERE day >= ?", (since,))
    for table in ("regattas", "regatta_boats", "regatta_boards"):
        db.execute(f"DELETE FROM {table} WHERE month >= ?", (since,))
    db.execute("UPDATE race_results SET card = NULL")
    regatta_winners.forget(db, since)


def _add_up_closed_races(db: sqlite3.Connection, month: str) -> None:
    rows = db.execute(
        "SELECT player, bot, sum(points), count(*), sum(score), min(id), group_concat(points, ' ')"
        " FROM race_results WHERE day IN"
        " (SELECT day FROM races WHERE closed AND day BETWEEN ? AND ?) GROUP BY player, bot",
        days_of(month),
    )
    for table in ("regatta_boats", "regatta_boards"):
        db.execute(f"DELETE FROM {table} WHERE month = ? AND open_days = ''", (month,))
    _save(db, Vantage(month), added_up(map(Campaign._make, rows)))


def _add_open_races(db: sqlite3.Connection, month: str) -> None:
    for table in ("regatta_boats", "regatta_boards"):
        db.execute(f"DELETE FROM {table} WHERE month = ? AND open_days > ''", (month,))
    days = open_days(db, month)
    for count in range(1, len(days) + 1):
        for some in combinations(days, count):
            _save(db, Vantage(month, some), added_up(_campaigns(db, month, some)))


def _campaigns(db: sqlite3.Connection, month: str, days: Sequence[str]) -> list[Campaign]:
    """Each boat's in the closed races, and one more for each of its results on these days."""
    rows = db.execute(
        "SELECT player, bot, points, races, total, first, counted FROM regatta_boats"
        " WHERE month = ? AND open_days = '' UNION ALL"
        " SELECT player, bot, points, 1, score, id, CAST(points AS TEXT) FROM race_results"
        f" WHERE day IN ({', '.join('?' * len(days))})",
        (month, *days),
    )
    return list(map(Campaign._make, rows))


def _save(db: sqlite3.Connection, vantage: Vantage, standings: Sequence[Campaign]) -> None:
    key = vantage.key
    db.executemany(
        "INSERT INTO regatta_boats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(*key, place, *it) for place, it in enumerate(standings, 1)],
    )
    realms = db.execute(
        "SELECT id, realm FROM regatta_boats JOIN players ON id = player"
        " WHERE month = ? AND open_days = ?",
        key,
    )
    db.executemany(
        "INSERT INTO regatta_boards VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*key, *it) for it in squadrons(standings, dict(realms.fetchall()))],
    )
