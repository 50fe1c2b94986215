"""The high scores, and the tables that are drawn from them. A ladder is a ruleset, or daily."""

import sqlite3
from collections.abc import Sequence

from doorserver.model.regatta import month_of
from doorserver.model.rows import SETTLED, Best, Entry, Realm, Skill

LONGEST = 1_000_000  # entries in one list


def _entries_in(table: str) -> str:
    return (
        f"SELECT name, score, rules, {table}.day, games.id, seat, player, given_away FROM {table}"
        " JOIN players ON players.id = player JOIN games ON number = game"
    )


_ENTRIES = _entries_in("scores")


def add(
    db: sqlite3.Connection, ladder: str, game: int, seat: int, player: int, score: int, day: str
) -> None:
    db.execute(
        "INSERT INTO scores (ladder, game, seat, player, score, day, month)"
        " SELECT ?, ?, ?, id, ?, ?, ? FROM players WHERE id = ?",
        (ladder, game, seat, score, day, month_of(day), player),
    )


def add_part_card(db: sqlite3.Connection, ladder: str, game: int, seat: int, player: int) -> None:
    """A card that enters no high score. Its choices still count, once they are reviewed."""
    db.execute("INSERT INTO part_cards VALUES (?, ?, ?, ?)", (game, seat, ladder, player))


def span(period: str, today: str) -> str:
    """The `within` of `top` for a period of "all", "month" or "day"."""
    return {"all": "", "month": month_of(today), "day": today}[period]


def top(db: sqlite3.Connection, ladder: str, within: str, start: int, count: int) -> list[Entry]:
    """The best scores of a day (2001-02-03), a month (2001-02) or all time (empty)."""
    column = f"scores.{_column_for(within)}" if within else "''"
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
    column = _column_for(before)
    latest = (
        f"SELECT max(period) FROM (SELECT max({column}) AS period FROM scores"
        f" WHERE ladder = ?1 AND {column} < ?2"
        " UNION ALL SELECT max(period) FROM kept_champions WHERE ladder = ?1 AND period < ?2)"
    )
    found: list[Entry] = []
    for passed in range(start + count):
        before = db.execute(latest, (ladder, before)).fetchone()[0]
        if before is None:
            break
        if passed >= start:
            rivals = _kept_champion(db, ladder, before) + top(db, ladder, before, 0, 1)
            found.append(max(rivals, key=lambda entry: entry.score))
    return found


def keep_champions(db: sqlite3.Connection, ladder: str, before: str) -> None:
    """Copy what `champions` gives, so that it outlives the scores."""
    db.executemany(
        "INSERT OR REPLACE INTO kept_champions"
        " SELECT ?, ?, ?, number, ?, ?, ?, ? FROM games WHERE id = ?",
        [
            (
                ladder,
                it.day[: len(before)],
                it.player,
                it.seat,
                it.score,
                it.day,
                it.given_away,
                it.game,
            )
            for it in champions(db, ladder, before, 0, LONGEST)
        ],
    )


def _column_for(period: str) -> str:
    return "month" if period == month_of(period) else "day"


def _kept_champion(db: sqlite3.Connection, ladder: str, period: str) -> list[Entry]:
    query = f"{_entries_in('kept_champions')} WHERE ladder = ? AND period = ?"
    return [Entry(1, *row) for row in db.execute(query, (ladder, period)).fetchall()]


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
    """The ids of games with a card whose points given away are not known yet."""
    scored = db.execute(
        "SELECT games.id FROM scores JOIN games ON number = game WHERE given_away IS NULL"
        " ORDER BY scores.id LIMIT ?",
        (count,),
    ).fetchall()
    query = "SELECT id FROM part_cards JOIN games ON number = game ORDER BY game LIMIT ?"
    return list(dict.fromkeys(row[0] for row in scored + db.execute(query, (count,)).fetchall()))


def set_given_away(
    db: sqlite3.Connection, game: int, by_seat: Sequence[tuple[float, float]]
) -> None:
    """For each seat: the points given away, and the part of a whole game that they are for."""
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
