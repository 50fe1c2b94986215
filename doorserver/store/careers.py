"""The figures of each player's profile, added up card by card so that no screen has to."""

import sqlite3
from collections import defaultdict

from doorserver.model.careers import CHARTED, Career, sums_of
from doorserver.model.seats import Bot
from doorserver.model.study import Study
from doorserver.store import badges

_ADD_AMOUNT = "ON CONFLICT (player, rules, name) DO UPDATE SET amount = amount + excluded.amount"
_ADD_RESULTS = (
    "ON CONFLICT (player, level) DO UPDATE SET"
    " won = won + excluded.won, drawn = drawn + excluded.drawn, lost = lost + excluded.lost"
)


def of_player(db: sqlite3.Connection, player: int) -> Career:
    sums: dict[str, dict[str, int]] = defaultdict(dict)
    query = "SELECT rules, name, amount FROM career_sums WHERE player = ?"
    for rules, name, amount in db.execute(query, (player,)).fetchall():
        sums[rules][name] = amount
    scores: dict[str, list[int]] = defaultdict(list)
    query = "SELECT rules, score FROM recent_scores WHERE player = ? ORDER BY rules, finished, game"
    for rules, score in db.execute(query, (player,)).fetchall():
        scores[rules].append(score)
    rows = db.execute("SELECT level, won, drawn, lost FROM bot_records WHERE player = ?", (player,))
    bots = {level: (won, drawn, lost) for level, won, drawn, lost in rows.fetchall()}
    return Career(badges.of_player(db, player), bots, dict(sums), dict(scores))


def enter(db: sqlite3.Connection, player: int, study: Study) -> None:
    """A sealed card adds nothing, as its boxes could be read from the change in the averages."""
    if study.sealed or not study.blind:
        return
    if not study.void:
        _enter_results(db, player, study)
    if study.card.complete and study.seat not in study.game.hinted:
        rules, record = study.game.rules.id, study.record
        db.executemany(
            f"INSERT INTO career_sums VALUES (?, ?, ?, ?) {_ADD_AMOUNT}",
            [(player, rules, name, amount) for name, amount in sums_of(study).items()],
        )
        db.execute(
            "INSERT OR IGNORE INTO recent_scores VALUES (?, ?, ?, ?, ?)",
            (player, rules, record.finished, record.setup.number, study.card.total),
        )
        _trim_scores(db, player, rules)


def merge(db: sqlite3.Connection, gone: int, kept: int) -> None:
    db.execute(
        "INSERT INTO career_sums SELECT ?, rules, name, amount FROM career_sums WHERE player = ?"
        f" {_ADD_AMOUNT}",
        (kept, gone),
    )
    db.execute(
        "INSERT INTO bot_records SELECT ?, level, won, drawn, lost FROM bot_records"
        f" WHERE player = ? {_ADD_RESULTS}",
        (kept, gone),
    )
    db.execute("UPDATE OR IGNORE recent_scores SET player = ? WHERE player = ?", (kept, gone))
    for rules in of_player(db, kept).scores:
        _trim_scores(db, kept, rules)


def _enter_results(db: sqlite3.Connection, player: int, study: Study) -> None:
    places = study.game.places
    own = places[study.seat]
    db.executemany(
        f"INSERT INTO bot_records VALUES (?, ?, ?, ?, ?) {_ADD_RESULTS}",
        [
            (player, seat.level, own < place, own == place, own > place)
            for seat, place in zip(study.record.setup.seats, places, strict=True)
            if isinstance(seat, Bot)
        ],
    )


def _trim_scores(db: sqlite3.Connection, player: int, rules: str) -> None:
    db.execute(
        "DELETE FROM recent_scores WHERE player = ?1 AND rules = ?2 AND (finished, game) <="
        " (SELECT finished, game FROM recent_scores WHERE player = ?1 AND rules = ?2"
        "  ORDER BY finished DESC, game DESC LIMIT 1 OFFSET ?3)",
        (player, rules, CHARTED),
    )
