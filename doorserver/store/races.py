"""The Regatta's races: closing one, entering the bots' scores, and giving out its points."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from doorserver.model.regatta_points import places_and_points
from doorserver.rules.dice import Cup
from doorserver.rules.rulesets import RULESETS, Ruleset


class Course(NamedTuple):
    day: str
    rules: Ruleset
    cup: Cup


class Unfinished(NamedTuple):
    """What is waiting for a day to close."""

    days: tuple[str, ...] = ()
    months: tuple[str, ...] = ()


def unfinished(db: sqlite3.Connection) -> Unfinished:
    days = db.execute("SELECT day FROM races WHERE NOT closed ORDER BY day").fetchall()
    months = db.execute("SELECT month FROM regattas WHERE NOT over").fetchall()
    return Unfinished(tuple(day for (day,) in days), tuple(month for (month,) in months))


def close(db: sqlite3.Connection, days: Iterable[str], months: Iterable[str]) -> None:
    db.executemany("UPDATE races SET closed = 1, stale = 1 WHERE day = ?", zip(days))
    db.executemany("UPDATE regattas SET over = 1, stale = 1 WHERE month = ?", zip(months))


def without_fleet(db: sqlite3.Connection, rulesets: Collection[str]) -> Course | None:
    """The latest race, under any of these rules, that the bots have yet to sail."""
    rows = db.execute(
        "SELECT day, rules, seed, dice FROM games WHERE kind = 'daily' AND day = (SELECT day"
        f" FROM races WHERE NOT fleet AND rules IN ({', '.join('?' * len(rulesets))})"
        " ORDER BY day DESC LIMIT 1) LIMIT 1",
        tuple(rulesets),
    )
    for day, rules, seed, dice in rows.fetchall():
        return Course(day, RULESETS[rules], Cup(seed, dice))
    return None


def enter_fleet(db: sqlite3.Connection, day: str, scores: Mapping[str, int]) -> None:
    """`scores` are by level. The race may have been removed while the bots sailed it."""
    query = "UPDATE races SET fleet = 1, stale = 1 WHERE day = ? AND NOT fleet"
    if db.execute(query, (day,)).rowcount:
        db.executemany(
            "INSERT INTO race_results (day, bot, score) VALUES (?, ?, ?)",
            [(day, level, score) for level, score in scores.items()],
        )


def withdraw(db: sqlite3.Connection, player: int, day: str) -> bool:
    """False if they were not in that race."""
    query = "DELETE FROM race_results WHERE player = ? AND day = ?"
    return db.execute(query, (player, day)).rowcount > 0


def score(db: sqlite3.Connection, day: str) -> None:
    """A race in which no player is left was never sailed."""
    query = "SELECT id, player, score, place, points FROM race_results WHERE day = ?"
    results = db.execute(query, (day,)).fetchall()
    if not any(it["player"] for it in results):
        db.execute("DELETE FROM races WHERE day = ?", (day,))
        db.execute("DELETE FROM race_results WHERE day = ?", (day,))
        return
    due = places_and_points([it["score"] for it in results])
    db.executemany(
        "UPDATE race_results SET place = ?, points = ? WHERE id = ?",
        [(*due[total], id) for id, _, total, *had in results if due[total] != tuple(had)],
    )
    db.execute("UPDATE races SET stale = 0, boats = ? WHERE day = ?", (len(results), day))
