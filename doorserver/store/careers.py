"""Careers: each finished card is studied once, and adds to its player's figures and badges."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence

from doorserver.model.badges import BADGES, Badge, rank_for
from doorserver.model.careers import CHARTED, DRILLS, DRILLS_RIGHT, Career, Progress, sums_of
from doorserver.model.coaching import Drill, Habit
from doorserver.model.games import Bot, Person
from doorserver.model.news import NewsKind
from doorserver.model.ships_log import LogKind
from doorserver.model.study import Study
from doorserver.store import drills, news, ships_log, sql

# The lower bound spares a look at each of the player's games once the past has been studied.
_DUE_OF_PLAYER = (
    "SELECT id FROM seats CROSS JOIN unstudied USING (game, seat) JOIN games ON number = game"
    " WHERE player = ? AND seats.game >= (SELECT min(game) FROM unstudied)"
)
_ADD_AMOUNT = "ON CONFLICT (player, rules, name) DO UPDATE SET amount = amount + excluded.amount"
_ADD_RESULTS = (
    "ON CONFLICT (player, level) DO UPDATE SET"
    " won = won + excluded.won, drawn = drawn + excluded.drawn, lost = lost + excluded.lost"
)
_EARLIER_DAY_STANDS = "ON CONFLICT (player, badge, mark) DO UPDATE SET day = min(day, excluded.day)"


def waiting(db: sqlite3.Connection, count: int, past: bool | None = None) -> list[str]:
    """The ids of games with a card to study. `past` picks those from before careers, or since."""
    query = (
        "SELECT id FROM unstudied JOIN games ON number = game"
        " WHERE past BETWEEN coalesce(?1, 0) AND coalesce(?1, 1) ORDER BY past, game LIMIT ?2"
    )
    return sql.column(db, query, past, count)


def waiting_of(db: sqlite3.Connection, player: int, count: int) -> list[str]:
    return sql.column(db, f"{_DUE_OF_PLAYER} ORDER BY seats.game LIMIT ?", player, count)


def ungraded(db: sqlite3.Connection, count: int) -> list[str]:
    """The ids of games whose scores or drills were stored with no grades, the latest first."""
    query = (
        "SELECT id FROM games WHERE number IN (SELECT game FROM recent_scores"
        " WHERE accuracy IS NULL UNION SELECT game FROM drills WHERE habit IS NULL"
        " ORDER BY game DESC LIMIT ?) ORDER BY number DESC"
    )
    return sql.column(db, query, count)


def first_withheld_day(db: sqlite3.Connection) -> str | None:
    return sql.value(db, "SELECT min(day) FROM withheld", default=None)


def withheld(db: sqlite3.Connection, day: str, count: int) -> list[str]:
    query = "SELECT id FROM withheld JOIN games ON number = game WHERE withheld.day = ? LIMIT ?"
    return sql.column(db, query, day, count)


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
    return Career(_badges_of(db, player), bots, dict(sums), dict(scores), *_grades_of(db, player))


def badge_count(db: sqlite3.Connection, player: int) -> int:
    query = "SELECT count(*) FROM badges WHERE player = ? AND earned != ''"
    return sql.value(db, query, player, default=0)


def enter(db: sqlite3.Connection, studies: Sequence[Study], today: str) -> list[int]:
    """Add the studies of one game to careers. Returns the players who have news of badges."""
    told = []
    for study in studies:
        card = (study.record.setup.number, study.seat)
        ((player, past, first_time),) = db.execute(
            "SELECT player, coalesce(unstudied.past, withheld.past), withheld.past IS NULL"
            " FROM seats LEFT JOIN unstudied USING (game, seat) LEFT JOIN withheld USING (game)"
            " WHERE game = ? AND seat = ?",
            card,
        ).fetchall()
        if past is None:  # it is in neither table
            continue
        _strike_off(db, study, past)
        if player is None:
            continue
        if first_time:
            drills.collect(db, player, study)
        _enter_badges(db, player, study, past)
        _enter_figures(db, player, study)
        if _announce_badges(db, player, today):
            told.append(player)
    _grade(db, studies)
    return told


def give_up(db: sqlite3.Connection, game: int, today: str) -> list[int]:
    """Pass over a damaged game, which would hold back news. Returns the players who have some."""
    for table in ("unstudied", "withheld"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
    query = "SELECT id FROM seats JOIN accounts ON id = player WHERE game = ?"
    return [player for player in sql.column(db, query, game) if _announce_badges(db, player, today)]


def enter_drill(db: sqlite3.Connection, player: int, drill: Drill, right: bool) -> None:
    """Count an answer. One of the player's own mistakes is then done with, or will come back."""
    if drill.slip and right:
        drills.retire(db, drill.slip)
    elif drill.slip:
        drills.miss(db, drill.slip)
    _add_sums(db, player, drill.game.rules.id, {DRILLS: 1, DRILLS_RIGHT: right})


def merge(db: sqlite3.Connection, gone: int, kept: int) -> None:
    _merge_badges(db, gone, kept)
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


def _strike_off(db: sqlite3.Connection, study: Study, past: bool) -> None:
    setup = study.record.setup
    db.execute("DELETE FROM unstudied WHERE game = ? AND seat = ?", (setup.number, study.seat))
    db.execute("DELETE FROM withheld WHERE game = ?", (setup.number,))
    if study.sealed:
        db.execute("INSERT INTO withheld VALUES (?, ?, ?)", (setup.number, setup.day, past))


def _grade(db: sqlite3.Connection, studies: Sequence[Study]) -> None:
    setup = studies[0].record.setup
    drills.grade(db, setup.number, [lapse for study in studies for lapse in study.lapses])
    for study in studies:
        if not isinstance(setup.seats[study.seat], Person):
            continue
        habits = defaultdict[str, float](float)
        for lapse in study.lapses:
            habits[lapse.habit.name] += lapse.cost
        db.execute(
            "UPDATE recent_scores SET accuracy = ?1, habits = ?2"
            " WHERE game = ?3 AND accuracy IS NULL"
            " AND player = (SELECT player FROM seats WHERE game = ?3 AND seat = ?4)",
            (study.accuracy, json.dumps(habits), setup.number, study.seat),
        )


def _grades_of(db: sqlite3.Connection, player: int) -> tuple[tuple[int, ...], dict[Habit, float]]:
    rows = db.execute(
        "SELECT accuracy, habits FROM recent_scores WHERE player = ? AND accuracy IS NOT NULL"
        " ORDER BY finished DESC, game DESC LIMIT ?",
        (player, CHARTED),
    ).fetchall()
    habits = defaultdict[Habit, float](float)
    for _, costs in rows:
        for name, cost in json.loads(costs).items():
            habits[Habit[name]] += cost
    return tuple(accuracy for accuracy, _ in reversed(rows)), dict(habits)


def _enter_figures(db: sqlite3.Connection, player: int, study: Study) -> None:
    # A sealed card adds nothing, as its boxes could be read from the change in the averages.
    if study.sealed or not study.blind:
        return
    if not study.void:
        _enter_bot_results(db, player, study)
    if study.card.complete and study.seat not in study.game.hinted:
        rules, record = study.game.rules.id, study.record
        _add_sums(db, player, rules, sums_of(study))
        db.execute(
            "INSERT OR IGNORE INTO recent_scores (player, rules, finished, game, score)"
            " VALUES (?, ?, ?, ?, ?)",
            (player, rules, record.finished, record.setup.number, study.card.total),
        )
        _trim_scores(db, player, rules)


def _enter_bot_results(db: sqlite3.Connection, player: int, study: Study) -> None:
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


def _add_sums(db: sqlite3.Connection, player: int, rules: str, sums: Mapping[str, int]) -> None:
    db.executemany(
        f"INSERT INTO career_sums VALUES (?, ?, ?, ?) {_ADD_AMOUNT}",
        [(player, rules, name, amount) for name, amount in sums.items()],
    )


def _trim_scores(db: sqlite3.Connection, player: int, rules: str) -> None:
    db.execute(
        "DELETE FROM recent_scores WHERE player = ?1 AND rules = ?2 AND (finished, game) <="
        " (SELECT finished, game FROM recent_scores WHERE player = ?1 AND rules = ?2"
        "  ORDER BY finished DESC, game DESC LIMIT 1 OFFSET ?3)",
        (player, rules, CHARTED),
    )


def _badges_of(db: sqlite3.Connection, player: int) -> dict[str, Progress]:
    rows = db.execute("SELECT badge, marks, earned FROM badges WHERE player = ?", (player,))
    return {badge: Progress(marks, earned) for badge, marks, earned in rows.fetchall()}


def _enter_badges(db: sqlite3.Connection, player: int, study: Study, past: bool) -> None:
    """Add a card's marks to the player's badges. Entering a card again changes nothing."""
    held = _badges_of(db, player)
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


def _announce_badges(db: sqlite3.Connection, player: int, today: str) -> bool:
    """Make one item of news of all the badges that have had none. Returns whether it did.

    It waits for the last of the player's cards, so that many games make one item.
    """
    if sql.exists(db, f"{_DUE_OF_PLAYER} ORDER BY seats.game DESC LIMIT 1", player):
        return False
    fresh = "player = ? AND earned != '' AND NOT announced"
    query = f"SELECT badge, past FROM badges WHERE {fresh}"
    is_past = dict(db.execute(query, (player,)).fetchall())
    if not is_past:
        return False
    db.execute(f"UPDATE badges SET announced = 1 WHERE {fresh}", (player,))
    # The first is the one that gets named, and the table's later badges are the prouder ones.
    names = [badge.name for badge in reversed(BADGES.values()) if badge.id in is_past]
    total, past = badge_count(db, player), any(is_past.values())
    rank = rank_for(total) if rank_for(total) != rank_for(total - len(names)) else ""
    news.of_their_own(db, player, NewsKind.BADGES, {"names": names, "past": past, "rank": rank})
    if not past:
        facts = {"badge": names[0], "more": len(names) - 1}
        ships_log.of_player(db, LogKind.BADGE, today, player, facts)
        if rank:
            ships_log.of_player(db, LogKind.RANK, today, player, {"rank": rank})
    return True


def _merge_badges(db: sqlite3.Connection, gone: int, kept: int) -> None:
    """Join two players' marks. A badge that takes both is announced after their next game."""
    db.execute(
        "INSERT INTO marks SELECT ?, badge, mark, day FROM marks WHERE player = ?"
        f" {_EARLIER_DAY_STANDS}",
        (kept, gone),
    )
    for badge in _badges_of(db, gone):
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
