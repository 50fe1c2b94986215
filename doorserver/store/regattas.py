"""The Regatta: its races, each month's standings and winners, and the lists that show them.

All is added up when it changes, so that no list has to.
"""

import sqlite3
from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from doorserver.model.news import Facts, NewsKind
from doorserver.model.regatta import (
    BoardStanding,
    MonthWinner,
    RaceResult,
    RaceTotals,
    Standing,
    StandingsView,
    added_up,
    board_standings,
    days_of,
    month_of,
    places_and_points,
)
from doorserver.model.ships_log import LogKind
from doorserver.rules.dice import Cup
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.store import news, ships_log, sql

_OPEN_AT_ONCE = 2  # today's race and yesterday's; only a wrong clock leaves any more
_STANDINGS = ("regatta_boats", "regatta_boards")
_WINNERS = ("regatta_winners", "winning_boards")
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


class Race(NamedTuple):
    """A day's rules and dice."""

    day: str
    rules: Ruleset
    cup: Cup


class Unfinished(NamedTuple):
    """The races and the months that are waiting for a day to close."""

    days: tuple[str, ...] = ()
    months: tuple[str, ...] = ()


class _Winner(NamedTuple):
    player: int
    facts: Facts  # for the log and the news alike


def vantage(db: sqlite3.Connection, month: str, viewer: int) -> StandingsView:
    finished = (day for day in _open_days(db, month) if result(db, day, viewer))
    return StandingsView(month, tuple(finished))


def boats(db: sqlite3.Connection, seen: StandingsView, start: int, count: int) -> list[Standing]:
    query = f"{_BOATS} AND place > ? ORDER BY place LIMIT ?"
    return sql.objects(db, Standing, query, *seen.key, start, count)


def boat(db: sqlite3.Connection, seen: StandingsView, player: int) -> Standing | None:
    return sql.first(db, Standing, f"{_BOATS} AND place = ({_PLACE})", *seen.key, *seen.key, player)


def boards(
    db: sqlite3.Connection, seen: StandingsView, start: int, count: int
) -> list[BoardStanding]:
    query = (
        "SELECT place, realm, points, players, races FROM regatta_boards"
        " WHERE month = ? AND open_days = ? AND place > ? ORDER BY place LIMIT ?"
    )
    return sql.objects(db, BoardStanding, query, *seen.key, start, count)


def finishers(db: sqlite3.Connection, day: str, start: int, count: int) -> list[RaceResult]:
    query = f"{_FINISHERS} WHERE day = ? ORDER BY score DESC, race_results.id LIMIT ? OFFSET ?"
    return sql.objects(db, RaceResult, query, day, count, start)


def fleet(db: sqlite3.Connection, day: str) -> list[RaceResult]:
    return sql.objects(db, RaceResult, f"{_FINISHERS} WHERE day = ? AND bot IS NOT NULL", day)


def result(db: sqlite3.Connection, day: str, player: int) -> RaceResult | None:
    return sql.first(db, RaceResult, f"{_FINISHERS} WHERE day = ? AND player = ?", day, player)


def results_of(db: sqlite3.Connection, player: int, start: int, count: int) -> list[RaceResult]:
    """A player's races, the latest first."""
    query = f"{_FINISHERS} WHERE player = ? ORDER BY day DESC LIMIT ? OFFSET ?"
    return sql.objects(db, RaceResult, query, player, count, start)


def last_closed(db: sqlite3.Connection, today: str) -> str:
    """The day of the latest race that has closed; empty if none has."""
    query = "SELECT day FROM races WHERE closed AND day < ? ORDER BY day DESC LIMIT 1"
    return sql.value(db, query, today, default="")


def trophies(db: sqlite3.Connection, start: int, count: int) -> list[MonthWinner]:
    """Each month's winners, the latest first."""
    query = (
        "SELECT month, name, won.points, board.realm, board.points FROM regatta_winners won"
        " JOIN players ON id = player JOIN winning_boards board USING (month)"
        " ORDER BY month DESC LIMIT ? OFFSET ?"
    )
    return sql.objects(db, MonthWinner, query, count, start)


def unfinished(db: sqlite3.Connection) -> Unfinished:
    days = sql.column(db, "SELECT day FROM races WHERE NOT closed ORDER BY day")
    months = sql.column(db, "SELECT month FROM regattas WHERE NOT over")
    return Unfinished(tuple(days), tuple(months))


def stale_months(db: sqlite3.Connection) -> list[str]:
    """The months that need to be scored again, the latest first."""
    query = (
        "SELECT month FROM regattas WHERE stale"
        " UNION SELECT substr(day, 1, 7) FROM races WHERE stale ORDER BY 1 DESC"
    )
    return sql.column(db, query)


def without_fleet(db: sqlite3.Connection, rulesets: Collection[str]) -> Race | None:
    """The latest race, under any of these rules, that the bots have yet to play."""
    rows = db.execute(
        "SELECT day, rules, seed, dice FROM games WHERE kind = 'daily' AND day = (SELECT day"
        f" FROM races WHERE NOT fleet AND rules IN ({sql.placeholders(rulesets)})"
        " ORDER BY day DESC LIMIT 1) LIMIT 1",
        tuple(rulesets),
    )
    for day, rules, seed, dice in rows.fetchall():
        return Race(day, RULESETS[rules], Cup(seed, dice))
    return None


def close_races(db: sqlite3.Connection, days: Iterable[str], months: Iterable[str]) -> None:
    db.executemany("UPDATE races SET closed = 1, stale = 1 WHERE day = ?", zip(days))
    db.executemany("UPDATE regattas SET over = 1, stale = 1 WHERE month = ?", zip(months))


def enter_fleet(db: sqlite3.Connection, day: str, scores: Mapping[str, int]) -> None:
    """Enter the bots' scores, by level, unless the race was removed while they played it."""
    query = "UPDATE races SET fleet = 1, stale = 1 WHERE day = ? AND NOT fleet"
    if db.execute(query, (day,)).rowcount:
        db.executemany(
            "INSERT INTO race_results (day, bot, score) VALUES (?, ?, ?)",
            [(day, level, score) for level, score in scores.items()],
        )


def withdraw(db: sqlite3.Connection, player: int, day: str) -> bool:
    """Take a player out of a race, and out of the log as its winner. False if they were not in."""
    query = "DELETE FROM ships_log WHERE kind = ? AND player = ? AND day = ?"
    db.execute(query, (LogKind.DAILY_WON, player, day))
    query = "DELETE FROM race_results WHERE player = ? AND day = ?"
    return db.execute(query, (player, day)).rowcount > 0


def retag(db: sqlite3.Connection, old: str, new: str) -> None:
    db.execute("UPDATE winning_boards SET realm = ? WHERE realm = ?", (new, old))
    db.execute("UPDATE regattas SET stale = 1")


def reset(db: sqlite3.Connection, keep_before: str) -> None:
    """Remove every Regatta and every daily winner, as the high scores are being reset.

    Given a day to `keep_before`, earlier winners and months stay, and outlive their high scores.
    """
    since = month_of(keep_before)
    if keep_before:
        query = "UPDATE ships_log SET score = NULL WHERE kind = ? AND day < ?"
        db.execute(query, (LogKind.DAILY_WON, keep_before))
    else:
        db.execute("DELETE FROM ships_log WHERE kind = ?", (LogKind.DAILY_WON,))
    for table in ("races", "race_results"):
        db.execute(f"DELETE FROM {table} WHERE day >= ?", (since,))
    for table in ("regattas", *_STANDINGS, *_WINNERS):
        db.execute(f"DELETE FROM {table} WHERE month >= ?", (since,))
    db.execute("UPDATE race_results SET card = NULL")
    db.execute("DELETE FROM ships_log WHERE kind = ? AND day >= ?", (LogKind.REGATTA_WON, since))


def score(db: sqlite3.Connection, month: str, today: str) -> list[int]:
    """Bring the month's races, standings and winners up to date. Returns who has news of that."""
    query = "SELECT day, closed, past FROM races WHERE stale AND day BETWEEN ? AND ? ORDER BY day"
    changed = db.execute(query, days_of(month)).fetchall()
    for day, closed, past in changed:
        _score_race(db, day)
        if closed and not past:
            _log_daily_winner(db, day)
    query = "UPDATE regattas SET stale = 0 WHERE month = ? AND stale"
    if db.execute(query, (month,)).rowcount or any(race["closed"] for race in changed):
        _add_up_closed_races(db, month)
    _add_open_races(db, month)
    return _settle(db, month, today)


def _score_race(db: sqlite3.Connection, day: str) -> None:
    """Give each result of a race its place and points. A race with no player left is removed."""
    query = "SELECT id, player, score, place, points FROM race_results WHERE day = ?"
    results = db.execute(query, (day,)).fetchall()
    if not any(row["player"] for row in results):
        db.execute("DELETE FROM races WHERE day = ?", (day,))
        db.execute("DELETE FROM race_results WHERE day = ?", (day,))
        return
    due = places_and_points([row["score"] for row in results])
    db.executemany(
        "UPDATE race_results SET place = ?, points = ? WHERE id = ?",
        [(*due[total], id) for id, _, total, *had in results if due[total] != tuple(had)],
    )
    db.execute("UPDATE races SET stale = 0, boats = ? WHERE day = ?", (len(results), day))


def _open_days(db: sqlite3.Connection, month: str) -> list[str]:
    """The days whose races may be in somebody's standings before they close."""
    query = "SELECT day FROM races WHERE NOT closed AND day BETWEEN ? AND ? ORDER BY day LIMIT ?"
    return sql.column(db, query, *days_of(month), _OPEN_AT_ONCE)


def _add_up_closed_races(db: sqlite3.Connection, month: str) -> None:
    for table in _STANDINGS:
        db.execute(f"DELETE FROM {table} WHERE month = ? AND open_days = ''", (month,))
    query = (
        "SELECT player, bot, sum(points), count(*), sum(score), min(id), group_concat(points, ' ')"
        " FROM race_results WHERE day IN"
        " (SELECT day FROM races WHERE closed AND day BETWEEN ? AND ?) GROUP BY player, bot"
    )
    _save_standings(db, StandingsView(month), sql.objects(db, RaceTotals, query, *days_of(month)))


def _add_open_races(db: sqlite3.Connection, month: str) -> None:
    """Store standings for each set of open races that a viewer may have finished."""
    for table in _STANDINGS:
        db.execute(f"DELETE FROM {table} WHERE month = ? AND open_days > ''", (month,))
    days = _open_days(db, month)
    for count in range(1, len(days) + 1):
        for some in combinations(days, count):
            query = (
                "SELECT player, bot, points, races, total, first, counted FROM regatta_boats"
                " WHERE month = ? AND open_days = '' UNION ALL"
                " SELECT player, bot, points, 1, score, id, CAST(points AS TEXT) FROM race_results"
                f" WHERE day IN ({sql.placeholders(some)})"
            )
            campaigns = sql.objects(db, RaceTotals, query, month, *some)
            _save_standings(db, StandingsView(month, some), campaigns)


def _save_standings(
    db: sqlite3.Connection, seen: StandingsView, campaigns: Iterable[RaceTotals]
) -> None:
    key, standings = seen.key, added_up(campaigns)
    db.executemany(
        "INSERT INTO regatta_boats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(*key, place, *boat) for place, boat in enumerate(standings, 1)],
    )
    realms = db.execute(
        "SELECT id, realm FROM regatta_boats JOIN players ON id = player"
        " WHERE month = ? AND open_days = ?",
        key,
    )
    db.executemany(
        "INSERT INTO regatta_boards VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(*key, *board) for board in board_standings(standings, dict(realms.fetchall()))],
    )


def _settle(db: sqlite3.Connection, month: str, today: str) -> list[int]:
    """Decide a month's winners, which it has only once it is over and all its races are whole.

    Returns the players whose news has changed.
    """
    before = _winner(db, month)
    if _is_whole(db, month):
        _award(db, month, "winning_boards", "regatta_boards", "realm")
        if not _award(db, month, "regatta_winners", "regatta_boats", "player"):
            return []
    else:
        for table in _WINNERS:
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
    if not sql.exists(db, query, LogKind.DAILY_WON, day):
        best = db.execute(
            "SELECT player, score, card FROM race_results WHERE day = ? AND bot IS NULL"
            " ORDER BY score DESC, id LIMIT 1",
            (day,),
        )
        for player, score, card in best.fetchall():
            ships_log.of_player(db, LogKind.DAILY_WON, day, player, {"score": score}, card)


def _is_whole(db: sqlite3.Connection, month: str) -> bool:
    query = (
        "SELECT 1 FROM regattas WHERE month = ? AND over AND NOT EXISTS"
        " (SELECT 1 FROM races WHERE day BETWEEN ? AND ? AND NOT (closed AND fleet))"
    )
    return sql.exists(db, query, month, *days_of(month))


def _award(db: sqlite3.Connection, month: str, winners: str, standings: str, who: str) -> bool:
    """Give a month to its leader, unless its holder still has every race: then return False."""
    public = f"{standings} WHERE month = ?1 AND open_days = ''"
    holder = (
        f"SELECT 1 FROM {winners} won WHERE month = ?1"
        f" AND races <= (SELECT races FROM {public} AND {who} = won.{who})"
    )
    if sql.exists(db, holder, month):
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
    """Whether no later month has a winner. Of several settled together, only the last is news."""
    query = "SELECT 1 FROM ships_log WHERE kind = ? AND day BETWEEN ? AND ?"
    return not sql.exists(db, query, LogKind.REGATTA_WON, day, max(day, today))
