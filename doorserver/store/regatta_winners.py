"""Who has won each day and each month, and the word of it in the log and the news."""

import sqlite3
from typing import NamedTuple

from doorserver.model.news import Facts, NewsKind
from doorserver.model.regatta import Trophy, days_of
from doorserver.model.ships_log import LogKind
from doorserver.store import news, ships_log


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


def settle(db: sqlite3.Connection, month: str, today: str) -> list[int]:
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
    if (won := _winner(db, month)) and _is_news(db, LogKind.REGATTA_WON, last_day, today):
        ships_log.of_player(db, LogKind.REGATTA_WON, last_day, won.player, won.facts)
        news.of_their_own(db, won.player, NewsKind.REGATTA_WON, won.facts)
        told.append(won.player)
    return told


def log_daily_winner(db: sqlite3.Connection, day: str, today: str) -> None:
    if _is_news(db, LogKind.DAILY_WON, day, today):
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


def forget(db: sqlite3.Connection, since: str) -> None:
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


def _is_news(db: sqlite3.Connection, kind: LogKind, day: str, today: str) -> bool:
    """The lobby pins the entry that was written last, so none may follow a later day's."""
    query = "SELECT 1 FROM ships_log WHERE kind = ? AND day BETWEEN ? AND ?"
    return not db.execute(query, (kind, day, max(day, today))).fetchall()
