"""The high scores, and the tables that are drawn from them. A ladder is a ruleset, or daily."""

import sqlite3
from collections.abc import Sequence

from doorserver.model.regatta import month_of
from doorserver.model.rows import SETTLED, Best, HighScore, Realm, Skill
from doorserver.store import sql

LONGEST = 1_000_000  # entries in one list
_ENTRIES, _KEPT_CHAMPIONS = (
    f"SELECT name, score, rules, {table}.day, games.id, seat, player, given_away FROM {table}"
    " JOIN players ON players.id = player JOIN games ON number = game"
    for table in ("scores", "kept_champions")
)


def add(
    db: sqlite3.Connection, ladder: str, game: int, seat: int, player: int, score: int, day: str
) -> None:
    db.execute(
        "INSERT INTO scores (ladder, game, seat, player, score, day, month)"
        " SELECT ?, ?, ?, id, ?, ?, ? FROM players WHERE id = ?",
        (ladder, game, seat, score, day, month_of(day), player),
    )


def add_part_card(db: sqlite3.Connection, ladder: str, game: int, seat: int, player: int) -> None:
    """Note a card that enters no high score. Its choices still count, once they are reviewed."""
    db.execute("INSERT INTO part_cards VALUES (?, ?, ?, ?)", (game, seat, ladder, player))


def span(period: str, today: str) -> str:
    """The `within` of `top` for a period of "all", "month" or "day"."""
    return {"all": "", "month": month_of(today), "day": today}[period]


def top(
    db: sqlite3.Connection, ladder: str, within: str, start: int, count: int
) -> list[HighScore]:
    """The best scores of a day (2001-02-03), a month (2001-02) or all time (empty)."""
    column = f"scores.{_column_for(within)}" if within else "''"
    query = f"{_ENTRIES} WHERE ladder = ? AND {column} = ? ORDER BY score DESC, scores.id"
    return _ranked(db, query, (ladder, within), start, count)


def most_skilful(
    db: sqlite3.Connection, ladder: str, day: str, start: int, count: int
) -> list[HighScore]:
    query = (
        f"{_ENTRIES} WHERE ladder = ? AND scores.day = ? AND given_away IS NOT NULL"
        " ORDER BY round(given_away, 1), scores.id"
    )
    return _ranked(db, query, (ladder, day), start, count)


def bests_of(db: sqlite3.Connection, player: int) -> list[Best]:
    rows = db.execute(
        "SELECT ladder, cards, 1.0 * points / cards, given_away / reviewed FROM standings"
        " WHERE player = ? AND cards > 0 ORDER BY cards DESC",
        (player,),
    )
    best = f"{_ENTRIES} WHERE player = ? AND ladder = ? ORDER BY score DESC, scores.id"
    return [
        Best(ladder, cards, mean, lost, _ranked(db, best, (player, ladder), 0, 1)[0])
        for ladder, cards, mean, lost in rows.fetchall()
    ]


def champions(
    db: sqlite3.Connection, ladder: str, before: str, start: int, count: int
) -> list[HighScore]:
    """The best score of each month, or each day, before this one; the latest first."""
    column = _column_for(before)
    latest = (
        f"SELECT max(period) FROM (SELECT max({column}) AS period FROM scores"
        f" WHERE ladder = ?1 AND {column} < ?2"
        " UNION ALL SELECT max(period) FROM kept_champions WHERE ladder = ?1 AND period < ?2)"
    )
    kept = f"{_KEPT_CHAMPIONS} WHERE ladder = ? AND period = ?"
    found: list[HighScore] = []
    for passed in range(start + count):
        before = db.execute(latest, (ladder, before)).fetchone()[0]
        if before is None:
            break
        if passed >= start:
            rivals = _ranked(db, kept, (ladder, before), 0, 1) + top(db, ladder, before, 0, 1)
            found.append(max(rivals, key=lambda entry: entry.score))
    return found


def keep_champions(db: sqlite3.Connection, ladder: str, before: str) -> None:
    """Copy what `champions` gives, so that it outlives the scores."""
    for best in champions(db, ladder, before, 0, LONGEST):
        db.execute(
            "INSERT OR REPLACE INTO kept_champions SELECT :ladder, :period, :player, number,"
            " :seat, :score, :day, :given_away FROM games WHERE id = :game",
            {**best._asdict(), "ladder": ladder, "period": best.day[: len(before)]},
        )


def by_skill(db: sqlite3.Connection, ladder: str, start: int, count: int) -> list[Skill]:
    query = (
        "SELECT player, name, given_away / reviewed, reviewed FROM standings"
        " JOIN players ON id = player WHERE ladder = ? AND reviewed > 0"
        f" ORDER BY reviewed < {SETTLED}, given_away / reviewed LIMIT ? OFFSET ?"
    )
    return sql.objects(db, Skill, query, ladder, count, start)


def by_realm(db: sqlite3.Connection, ladder: str, start: int, count: int) -> list[Realm]:
    query = (
        "SELECT realm, count(*), sum(cards), 1.0 * sum(points) / sum(cards) AS average, max(("
        "  SELECT max(score) FROM scores WHERE scores.player = players.id AND scores.ladder = ?1"
        " )) FROM standings JOIN players ON id = player WHERE ladder = ?1 AND cards > 0"
        " GROUP BY realm ORDER BY average DESC LIMIT ?2 OFFSET ?3"
    )
    return sql.objects(db, Realm, query, ladder, count, start)


def unreviewed(db: sqlite3.Connection, count: int) -> list[str]:
    """The ids of games with a card whose points given away are not known yet."""
    scored = (
        "SELECT games.id FROM scores JOIN games ON number = game WHERE given_away IS NULL"
        " ORDER BY scores.id LIMIT ?"
    )
    unscored = "SELECT id FROM part_cards JOIN games ON number = game ORDER BY game LIMIT ?"
    return list(dict.fromkeys(sql.column(db, scored, count) + sql.column(db, unscored, count)))


def set_given_away(
    db: sqlite3.Connection, game: int, by_seat: Sequence[tuple[float, float]]
) -> None:
    """Store each seat's points given away, with the part of a whole game that they are for."""
    rows = [(game, seat, *review) for seat, review in enumerate(by_seat)]
    db.executemany(
        "UPDATE scores SET given_away = ?3 WHERE game = ?1 AND seat = ?2 AND given_away IS NULL",
        [row[:3] for row in rows],
    )
    db.executemany(
        "INSERT INTO standings (player, ladder, given_away, reviewed) SELECT player, ladder, ?3, ?4"
        " FROM part_cards WHERE game = ?1 AND seat = ?2 AND ?4 > 0 ON CONFLICT (player, ladder)"
        " DO UPDATE SET given_away = given_away + ?3, reviewed = reviewed + ?4",
        rows,
    )
    db.execute("DELETE FROM part_cards WHERE game = ?", (game,))


def _ranked(
    db: sqlite3.Connection, query: str, values: Sequence[object], start: int, count: int
) -> list[HighScore]:
    rows = db.execute(f"{query} LIMIT ? OFFSET ?", (*values, count, start)).fetchall()
    return [HighScore(rank, *row) for rank, row in enumerate(rows, start + 1)]


def _column_for(period: str) -> str:
    return "month" if period == month_of(period) else "day"
