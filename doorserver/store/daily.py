"""The daily game: one seed for a day, one attempt for a player, and streaks."""

import sqlite3
from collections.abc import Container

from attrs import evolve

from doorserver.clock import day_after, day_of
from doorserver.errors import Refused
from doorserver.model.games import Setup
from doorserver.model.rows import Streak
from doorserver.rules.dice import Cup
from doorserver.rules.rulesets import RULESETS
from doorserver.store import sql

GRACE_SECONDS = 3600  # after a day ends, for a game begun in it to finish and count


def first_open_day(now: float, zone: str) -> str:
    """The earliest day whose daily game, by the wall clock, is not over."""
    return min(day_of(now - GRACE_SECONDS, zone), day_of(now, zone))


def first_not_closed(day: str, closed: Container[str]) -> str:
    while day in closed:
        day = day_after(day)
    return day


def closed_days(db: sqlite3.Connection) -> set[str]:
    return set(sql.column(db, "SELECT day FROM closed_days"))


def played_days(db: sqlite3.Connection) -> set[str]:
    return set(sql.column(db, "SELECT DISTINCT day FROM games WHERE kind = 'daily'"))


def close(db: sqlite3.Connection, day: str) -> None:
    db.execute("INSERT OR IGNORE INTO closed_days VALUES (?)", (day,))


def enter(db: sqlite3.Connection, setup: Setup) -> Setup:
    """Use up the player's attempt, and give the game its day's rules and dice."""
    try:
        player = setup.seats[0].player
        db.execute("INSERT INTO attempts VALUES (?, ?, ?)", (player, setup.day, setup.id))
    except sqlite3.IntegrityError:
        raise Refused("You have had today's daily game.") from None
    query = "SELECT rules, seed, dice FROM games WHERE kind = 'daily' AND day = ? LIMIT 1"
    if not (first := db.execute(query, (setup.day,)).fetchone()):
        return setup
    terms = evolve(setup.terms, rules=RULESETS[first["rules"]])
    return evolve(setup, terms=terms, cup=Cup(first["seed"], first["dice"]))


def has_tried(db: sqlite3.Connection, player: int, day: str) -> bool:
    return sql.exists(db, "SELECT 1 FROM attempts WHERE player = ? AND day = ?", player, day)


def last_tried(db: sqlite3.Connection, player: int) -> str:
    return sql.value(db, "SELECT max(day) FROM attempts WHERE player = ?", player, default="")


def played_out(db: sqlite3.Connection, player: int, day: str) -> str:
    """The id of the player's game of that day, if they have filled its card."""
    query = (
        "SELECT games.id FROM attempts JOIN games ON games.id = attempts.game"
        " WHERE player = ? AND attempts.day = ? AND finished IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM moves WHERE moves.game = number AND moves.kind = 'left')"
    )
    return sql.value(db, query, player, day, default="")


def extend_streak(db: sqlite3.Connection, player: int, day: str) -> None:
    streak = "CASE streak_day WHEN ?1 THEN streak + 1 ELSE 1 END"
    db.execute(
        f"UPDATE players SET streak = {streak}, streak_day = ?2,"
        f" best_streak = max(best_streak, {streak})"
        " WHERE id = ?3 AND streak_day < ?2",
        (day_after(day, -1), day, player),
    )


def streaks(db: sqlite3.Connection, open_from: str, start: int, count: int) -> list[Streak]:
    """The streaks that can still be extended, the longest first."""
    query = (
        "SELECT id, name, streak, best_streak FROM players WHERE streak_day >= ?"
        " ORDER BY streak DESC, id LIMIT ? OFFSET ?"
    )
    return sql.objects(db, Streak, query, day_after(open_from, -1), count, start)


def streak_of(db: sqlite3.Connection, player: int, open_from: str) -> tuple[int, int]:
    """The player's present streak, and their best."""
    streak = "CASE WHEN streak_day >= ? THEN streak ELSE 0 END"
    query = f"SELECT {streak}, best_streak FROM players WHERE id = ?"
    rows = db.execute(query, (day_after(open_from, -1), player)).fetchall()
    return (rows[0][0], rows[0][1]) if rows else (0, 0)
