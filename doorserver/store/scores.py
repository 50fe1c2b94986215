"""The high scores, and the tables that are drawn from them. A ladder is a ruleset, or daily."""

import sqlite3

from doorserver.model.rows import SETTLED, Best, Entry, Realm, Skill

LONGEST = 1_000_000  # entries in one list

_ENTRIES = (
    "SELECT name, score, rules, scores.day, games.id, seat, player, given_away FROM scores"
    " JOIN players ON players.id = player JOIN games ON number = game"
)


def add(
    db: sqlite3.Connection, ladder: str, game: int, seat: int, player: int, score: int, day: str
) -> None:
    db.execute(
        "INSERT INTO scores (ladder, game, seat, player, score, day, month)"
        " SELECT ?, ?, ?, id, ?, ?, ? FROM players WHERE id = ?",
        (ladder, game, seat, score, day, day[:7], player),
    )


def span(period: str, today: str) -> str:
    """The `within` of `top` for a period of "all", "month" or "day"."""
    return {"all": "", "month": today[:7], "day": today}[period]


def top(db: sqlite3.Connection, ladder: str, within: str, start: int, count: int) -> list[Entry]:
    """The best scores of a day (2001-02-03), a month (2001-02) or all time (empty)."""
    column = {0: "''", 7: "month", 10: "scores.day"}[len(within)]
    rows = db.execute(
        f"{_ENTRIES} WHERE ladder = ? AND {column} = ?"
        " ORDER BY score DESC, scores.id LIMIT ? OFFSET ?",
        (ladder, within, count, start),
    )
    return [Entry(rank, *row) for rank, row in enumerate(rows.fetchall(), start + 1)]


def most_skilful(
    db: sqlite3.Connection, ladder: str, day: str, start: int, count: int
) -> list[Entry]:
    rows = db.execute(
        f"{_ENTRIES} WHERE ladder = ? AND scores.day = ? AND given_away IS NOT NULL"
        " ORDER BY round(given_away, 1), scores.id LIMIT ? OFFSET ?",
        (ladder, day, count, start),
    )
    return [Entry(rank, *row) for rank, row in enumerate(rows.fetchall(), start + 1)]


def bests_of(db: sqlite3.Connection, player: int) -> list[Best]:
    rows = db.execute(
        "SELECT ladder, cards, 1.0 * points / cards, given_away / reviewed FROM standings"
        " WHERE player = ? AND cards > 0 ORDER BY cards DESC",
        (player,),
    )
    best = f"{_ENTRIES} WHERE player = ? AND ladder = ? ORDER BY score DESC, scores.id LIMIT 1"
    return [
        Best(ladder, cards, mean, lost, Entry(1, *db.execute(best, (player, ladder)).fetchall()[0]))
        for ladder, cards, mean, lost in rows.fetchall()
    ]


def champions(
    db: sqlite3.Connection, ladder: str, before: str, start: int, count: int
) -> list[Entry]:
    """The best score of each month, or each day, before this one; the latest first."""
    column = "month" if len(before) == 7 else "day"
    latest = f"SELECT max({column}) FROM scores WHERE ladder = ? AND {column} < ?"
    found: list[Entry] = []
    for passed in range(start + count):
        before = db.execute(latest, (ladder, before)).fetchone()[0]
        if before is None:
            break
        if passed >= start:
            found += top(db, ladder, before, 0, 1)
    return found


def by_skill(db: sqlite3.Connection, ladder: str, start: int, count: int) -> list[Skill]:
    rows = db.execute(
        "SELECT player, name, given_away / reviewed, reviewed FROM standings"
        " JOIN players ON id = player WHERE ladder = ? AND reviewed > 0"
        f" ORDER BY reviewed < {SETTLED}, given_away / reviewed LIMIT ? OFFSET ?",
        (ladder, count, start),
    )
    return [Skill(*row) for row in rows.fetchall()]


def by_realm(db: sqlite3.Connection, ladder: str, start: int, count: int) -> list[Realm]:
    rows = db.execute(
        "SELECT realm, count(*), sum(cards), 1.0 * sum(points) / sum(cards) AS average, max(("
        "  SELECT max(score) FROM scores WHERE scores.player = players.id AND scores.ladder = ?1"
        " )) FROM standings JOIN players ON id = player WHERE ladder = ?1 AND cards > 0"
        " GROUP BY realm ORDER BY average DESC LIMIT ?2 OFFSET ?3",
        (ladder, count, start),
    )
    return [Realm(*row) for row in rows.fetchall()]


def unreviewed(db: sqlite3.Connection, count: int) -> list[str]:
    """The ids of games with a score whose points given away are not known yet."""
    rows = db.execute(
        "SELECT games.id FROM scores JOIN games ON number = game WHERE given_away IS NULL"
        " ORDER BY scores.id LIMIT ?",
        (count,),
    )
    return list(dict.fromkeys(row[0] for row in rows.fetchall()))


def set_given_away(db: sqlite3.Connection, game: int, by_seat: list[float]) -> None:
    db.executemany(
        "UPDATE scores SET given_away = ? WHERE game = ? AND seat = ? AND given_away IS NULL",
        [(points, game, seat) for seat, points in enumerate(by_seat)],
    )
