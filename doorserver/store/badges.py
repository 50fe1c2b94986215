"""Each player's marks, the badges that they make, and the news of those."""

import sqlite3

from doorserver.model.badges import BADGES, Badge
from doorserver.model.careers import Progress
from doorserver.model.news import NewsKind
from doorserver.model.ranks import rank_for
from doorserver.model.ships_log import LogKind
from doorserver.model.study import Study
from doorserver.store import news, ships_log

_EARLIER_DAY_STANDS = "ON CONFLICT (player, badge, mark) DO UPDATE SET day = min(day, excluded.day)"


def of_player(db: sqlite3.Connection, player: int) -> dict[str, Progress]:
    rows = db.execute("SELECT badge, marks, earned FROM badges WHERE player = ?", (player,))
    return {badge: Progress(marks, earned) for badge, marks, earned in rows.fetchall()}


def count(db: sqlite3.Connection, player: int) -> int:
    query = "SELECT count(*) FROM badges WHERE player = ? AND earned != ''"
    return int(db.execute(query, (player,)).fetchall()[0][0])


def enter(db: sqlite3.Connection, player: int, study: Study, past: bool) -> None:
    """Entering a card again changes nothing."""
    held = of_player(db, player)
    for badge in BADGES.values():
        earned = held.get(badge.id, Progress()).earned
        # A mark that is later than the badge can change neither it nor its date.
        if (not earned or study.day <= earned) and (marks := badge.marks(study)):
            db.executemany(
                f"INSERT INTO marks VALUES (?, ?, ?, ?) {_EARLIER_DAY_STANDS}",
                [(player, badge.id, mark, study.day) for mark in marks],
            )
            _count_marks(db, player, badge)
    if past:
        db.execute("UPDATE badges SET past = 1 WHERE player = ? AND earned != ''", (player,))


def announce(db: sqlite3.Connection, player: int, today: str) -> bool:
    """Make one item of news of all the badges that have had none. False if there are none."""
    fresh = "player = ? AND earned != '' AND NOT announced"
    is_past = dict(
        db.execute(f"SELECT badge, past FROM badges WHERE {fresh}", (player,)).fetchall()
    )
    if not is_past:
        return False
    db.execute(f"UPDATE badges SET announced = 1 WHERE {fresh}", (player,))
    # The first is the one that gets named, and the table's later badges are the prouder ones.
    names = [badge.name for badge in reversed(BADGES.values()) if badge.id in is_past]
    total, past = count(db, player), any(is_past.values())
    rank = rank_for(total) if rank_for(total) != rank_for(total - len(names)) else ""
    news.of_their_own(db, player, NewsKind.BADGES, {"names": names, "past": past, "rank": rank})
    if not past:
        facts = {"badge": names[0], "more": len(names) - 1}
        ships_log.of_player(db, LogKind.BADGE, today, player, facts)
        if rank:
            ships_log.of_player(db, LogKind.RANK, today, player, {"rank": rank})
    return True


def merge(db: sqlite3.Connection, gone: int, kept: int) -> None:
    """A badge that only the two together have earned is announced after their next game."""
    db.execute(
        "INSERT INTO marks SELECT ?, badge, mark, day FROM marks WHERE player = ?"
        f" {_EARLIER_DAY_STANDS}",
        (kept, gone),
    )
    for badge in of_player(db, gone):
        _count_marks(db, kept, BADGES[badge])
    db.execute(
        "UPDATE badges SET announced = 1 WHERE player = ?"
        " AND badge IN (SELECT badge FROM badges WHERE player = ? AND announced)",
        (kept, gone),
    )


def _count_marks(db: sqlite3.Connection, player: int, badge: Badge) -> None:
    ((marks, last),) = db.execute(
        "SELECT count(*), max(day) FROM"
        " (SELECT day FROM marks WHERE player = ? AND badge = ? ORDER BY day LIMIT ?)",
        (player, badge.id, badge.goal),
    ).fetchall()
    db.execute(
        "INSERT INTO badges (player, badge, marks, earned) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (player, badge) DO UPDATE SET marks = ?3, earned = ?4",
        (player, badge.id, marks, last if marks == badge.goal else ""),
    )
