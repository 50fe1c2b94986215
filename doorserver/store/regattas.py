"""The Regatta: its races, each month's standings and winners, and the lists that show them.

All is added up when it changes, so that no list has to.
"""

import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from doorserver.model.news import Facts, NewsKind
from doorserver.model.regatta import (
    Boat,
    Campaign,
    Finisher,
    Squadron,
    Trophy,
    Vantage,
    added_up,
    days_of,
    places_and_points,
    squadrons,
)
from doorserver.model.ships_log import LogKind
from doorserver.rules.dice import Cup
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.store import news, ships_log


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


def close_races(db: sqlite3.Connection, days: Iterable[str], months: Iterable[str]) -> None:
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


def _score_race(db: sqlite3.Connection, day: str) -> None:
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


_OPEN_AT_ONCE = 2  # today's race and yesterday's; only a wrong clock leaves any more


def stale_months(db: sqlite3.Connection) -> list[str]:
    """The latest first."""
    rows = db.execute(
        "SELECT month FROM regattas WHERE stale"
        " UNION SELECT substr(day, 1, 7) FROM races WHERE stale ORDER BY 1 DESC"
    )
    return [month for (month,) in rows.fetchall()]


def _open_days(db: sqlite3.Connection, month: str) -> list[str]:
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
        _score_race(db, day)
        if closed and not past:
            _log_daily_winner(db, day)
    query = "UPDATE regattas SET stale = 0 WHERE month = ? AND stale"
    if db.execute(query, (month,)).rowcount or any(it["closed"] for it in changed):
        _add_up_closed_races(db, month)
    _add_open_races(db, month)
    return _settle(db, month, today)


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
    _forget_winners(db, since)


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
    days = _open_days(db, month)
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


class _Winner(NamedTuple):
    player: int
    facts: Facts  # for the log and the news alike


def trophies(db: sqlite3.Connection, start: int, count: int) -> list[Trophy]:
    """The latest first."""
    rows = db.execute(
        "SELECT month, name, won.points, board.realm, board.points FROM regatta_winners won"
        " JOIN players ON id = player JOIN winning_boards board USING (month)"
        " ORDER BY month DESC LIMIT ? OFFSET ?",
        (count, start),
    )
    return [Trophy(*row) for row in rows.fetchall()]


def _settle(db: sqlite3.Connection, month: str, today: str) -> list[int]:
    """A month has winners once it is over and all its races are whole, and not before.

    Returns the players whose news has changed.
    """
    before = _winner(db, month)
    if _is_whole(db, month):
        _award(db, month, "winning_boards", "regatta_boards", "realm")
        if not _award(db, month, "regatta_winners", "regatta_boats", "player"):
            return []
    else:
        for table in ("regatta_winners", "winning_boards"):
            db.execute(f"DELETE FROM {table} WHERE month = ?", (month,))
    _, last_day = days_of(month)
    db.execute("DELETE FROM ships_log WHERE kind = ? AND day = ?", (LogKind.REGATTA_WON, last_day))
    told = []
    if before:
        news.retract(db, before.player, NewsKind.REGATTA_WON, before.facts)
        told.append(before.player)
    if (won := _winner(db, month)) and (before or _is_the_latest(db, last_day, today)):
        ships_log.of_player(db, LogKind.REGATTA_WON, last_day, won.player, won.facts)
        news.of_their_own(db, won.player, NewsKind.REGATTA_WON, won.facts)
        told.append(won.player)
    return told


def _log_daily_winner(db: sqlite3.Connection, day: str) -> None:
    query = "SELECT 1 FROM ships_log WHERE kind = ? AND day = ?"
    if not db.execute(query, (LogKind.DAILY_WON, day)).fetchall():
        best = db.execute(
            "SELECT player, score, card FROM race_results WHERE day = ? AND bot IS NULL"
            " ORDER BY score DESC, id LIMIT 1",
            (day,),
        )
        for player, score, card in best.fetchall():
            ships_log.of_player(db, LogKind.DAILY_WON, day, player, {"score": score}, card)


def unlog_daily_winner(db: sqlite3.Connection, player: int, day: str) -> None:
    query = "DELETE FROM ships_log WHERE kind = ? AND player = ? AND day = ?"
    db.execute(query, (LogKind.DAILY_WON, player, day))


def keep_daily_winners_logged(db: sqlite3.Connection, before: str) -> None:
    """So that they outlive their high scores."""
    query = "UPDATE ships_log SET score = NULL WHERE kind = ? AND day < ?"
    db.execute(query, (LogKind.DAILY_WON, before))


def _forget_winners(db: sqlite3.Connection, since: str) -> None:
    for table in ("regatta_winners", "winning_boards"):
        db.execute(f"DELETE FROM {table} WHERE month >= ?", (since,))
    db.execute("DELETE FROM ships_log WHERE kind = ? AND day >= ?", (LogKind.REGATTA_WON, since))


def _is_whole(db: sqlite3.Connection, month: str) -> bool:
    rows = db.execute(
        "SELECT 1 FROM regattas WHERE month = ? AND over AND NOT EXISTS"
        " (SELECT 1 FROM races WHERE day BETWEEN ? AND ? AND NOT (closed AND fleet))",
        (month, *days_of(month)),
    )
    return bool(rows.fetchall())


def _award(db: sqlite3.Connection, month: str, winners: str, standings: str, who: str) -> bool:
    """Returns whether it was decided afresh, as it is only if its holder has lost a race."""
    public = f"{standings} WHERE month = ?1 AND open_days = ''"
    holder = db.execute(
        f"SELECT 1 FROM {winners} won WHERE month = ?1"
        f" AND races <= (SELECT races FROM {public} AND {who} = won.{who})",
        (month,),
    )
    if holder.fetchall():
        return False
    db.execute(f"DELETE FROM {winners} WHERE month = ?", (month,))
    db.execute(
        f"INSERT INTO {winners} SELECT month, {who}, points, races FROM {public}"
        f" AND {who} IS NOT NULL ORDER BY place LIMIT 1",
        (month,),
    )
    return True


def _winner(db: sqlite3.Connection, month: str) -> _Winner | None:
    query = "SELECT player, points FROM regatta_winners WHERE month = ?"
    for player, points in db.execute(query, (month,)).fetchall():
        return _Winner(player, {"month": month, "points": points})
    return None


def _is_the_latest(db: sqlite3.Connection, day: str, today: str) -> bool:
    """Of several months that are first settled together, the earlier ones are history."""
    query = "SELECT 1 FROM ships_log WHERE kind = ? AND day BETWEEN ? AND ?"
    return not db.execute(query, (LogKind.REGATTA_WON, day, max(day, today))).fetchall()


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
    finished = (day for day in _open_days(db, month) if result(db, day, viewer))
    return Vantage(month, tuple(finished))


def boats(db: sqlite3.Connection, seen: Vantage, start: int, count: int) -> list[Boat]:
    rows = db.execute(f"{_BOATS} AND place > ? ORDER BY place LIMIT ?", (*seen.key, start, count))
    return [Boat(*row) for row in rows.fetchall()]


def boat(db: sqlite3.Connection, seen: Vantage, player: int) -> Boat | None:
    rows = db.execute(f"{_BOATS} AND place = ({_PLACE})", (*seen.key, *seen.key, player)).fetchall()
    return Boat(*rows[0]) if rows else None


def boards(db: sqlite3.Connection, seen: Vantage, start: int, count: int) -> list[Squadron]:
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
