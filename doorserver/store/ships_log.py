"""The ship's log. Only the latest entries of each kind are kept."""

import json
import sqlite3
from collections.abc import Collection

from doorserver.model.games import Local, Person, Setup, void_of_game
from doorserver.model.modes import Ladder
from doorserver.model.news import Facts
from doorserver.model.ships_log import LogEntry, LogKind
from doorserver.rules.game import Game, five_alikes
from doorserver.store import moves, scores, sql

KEPT = 200  # of each kind

_ENTRIES = (
    "SELECT ships_log.id, ships_log.kind, day, coalesce(players.name, own.name),"
    " coalesce(other.name, ''), facts FROM ships_log"
    " LEFT JOIN players ON players.id = ships_log.player"
    " LEFT JOIN seats own ON own.game = ships_log.game AND own.seat = ships_log.seat"
    " LEFT JOIN seats other ON other.game = ships_log.game AND other.seat = rival"
)


def of_player(
    db: sqlite3.Connection,
    kind: LogKind,
    day: str,
    player: int,
    facts: Facts,
    score: int | None = None,
) -> None:
    """Log an entry that is deleted with the player, or with the score of that id."""
    db.execute(
        "INSERT INTO ships_log (kind, day, player, score, facts)"
        " SELECT ?, ?, id, ?, ? FROM players WHERE id = ?",
        (kind, day, score, json.dumps(facts), player),
    )
    _trim(db, kind)


def of_seat(
    db: sqlite3.Connection,
    kind: LogKind,
    day: str,
    setup: Setup,
    seat: int,
    facts: Facts,
    rival: int | None = None,
) -> None:
    db.execute(
        "INSERT INTO ships_log (kind, day, game, seat, rival, facts) VALUES (?, ?, ?, ?, ?, ?)",
        (kind, day, setup.number, seat, rival, json.dumps(facts)),
    )
    _trim(db, kind)


def of_game(db: sqlite3.Connection, setup: Setup, game: Game, today: str) -> None:
    """Log a finished game, once its scores are in. Names typed at a keyboard are never logged."""
    if void_of_game(setup.seats, game) or any(isinstance(seat, Local) for seat in setup.seats):
        return
    daily = setup.terms.mode.ladder is Ladder.ITS_DAY
    if setup.terms.logged:
        _log_result(db, setup, game, today, daily)
    if not daily:  # whose dice are still secret
        if setup.terms.logged:
            _log_five_alikes(db, setup, today)
        records(db, setup.number, today)


def records(db: sqlite3.Connection, game: int, today: str) -> None:
    """Log each record that this game's scores hold, unless it is in the log already."""
    query = (
        "SELECT scores.id, ladder, seat, player, score, games.id FROM scores"
        " JOIN games ON number = game WHERE game = ?"
        " AND NOT EXISTS (SELECT 1 FROM ships_log WHERE ships_log.score = scores.id)"
    )
    for score_id, ladder, seat, player, score, game_id in db.execute(query, (game,)).fetchall():
        for period in ("all", "month"):
            best = scores.top(db, ladder, scores.span(period, today), 0, 1)
            if [(entry.game, entry.seat) for entry in best] == [(game_id, seat)]:
                facts = {"score": score, "rules": ladder, "period": period}
                of_player(db, LogKind.RECORD, today, player, facts, score_id)
                break


def newest(db: sqlite3.Connection, start: int, count: int) -> list[LogEntry]:
    """The latest entries, by their days, as a winner is entered only after the day is over."""
    query = f"{_ENTRIES} ORDER BY day DESC, ships_log.id DESC LIMIT ? OFFSET ?"
    return sql.objects(db, _entry, query, count, start)


def newest_of_each(db: sqlite3.Connection, count: int) -> list[LogEntry]:
    """The latest `count` entries of each kind, all in one list with the newest first."""
    query = f"{_ENTRIES} WHERE ships_log.kind = ? ORDER BY ships_log.id DESC LIMIT ?"
    entries = [entry for kind in LogKind for entry in sql.objects(db, _entry, query, kind, count)]
    return sorted(entries, key=lambda entry: -entry.id)


def latest_by_day(db: sqlite3.Connection, kind: LogKind, today: str) -> list[LogEntry]:
    """A list of the latest entry of that kind up to today, if there is any."""
    query = f"{_ENTRIES} WHERE ships_log.kind = ? AND day <= ? ORDER BY day DESC LIMIT 1"
    return sql.objects(db, _entry, query, kind, today)


def of_kinds(db: sqlite3.Connection, kinds: Collection[LogKind]) -> list[LogEntry]:
    """Every entry of these kinds, the oldest first."""
    where = f"ships_log.kind IN ({sql.placeholders(kinds)})"
    return sql.objects(db, _entry, f"{_ENTRIES} WHERE {where} ORDER BY day, ships_log.id", *kinds)


def last_closed_day(db: sqlite3.Connection, today: str) -> str:
    """The latest day whose winner, if it had one, is known. Empty if there is none.

    The earliest formats kept no word of closed days, and their pulse has no wall clock.
    """
    query = (
        "SELECT coalesce((SELECT max(day) FROM closed_days WHERE day < ?1),"
        " (SELECT max(day) FROM races, pulse WHERE day < ?1 AND wall IS NULL))"
    )
    return sql.value(db, query, today, default="")


def _log_result(db: sqlite3.Connection, setup: Setup, game: Game, today: str, daily: bool) -> None:
    first, *others = sorted(range(len(game.cards)), key=game.places.__getitem__)
    facts: dict[str, object] = {"total": game.cards[first].total, "daily": daily}
    if others:
        facts |= {"theirs": game.cards[others[0]].total, "forfeit": others[0] in game.gone}
        of_seat(db, LogKind.RESULT, today, setup, first, facts, others[0])
    elif game.cards[first].complete and not game.hinted:
        of_seat(db, LogKind.RESULT, today, setup, first, facts)


def _log_five_alikes(db: sqlite3.Connection, setup: Setup, today: str) -> None:
    events = moves.of_game(db, setup.number)
    for seat, sitter in enumerate(setup.seats):
        faces = five_alikes(events, seat)
        if faces and isinstance(sitter, Person):
            of_seat(db, LogKind.FIVE_ALIKE, today, setup, seat, {"faces": faces})


def _trim(db: sqlite3.Connection, kind: LogKind) -> None:
    db.execute(
        "DELETE FROM ships_log WHERE kind = ?1 AND id <="
        " (SELECT id FROM ships_log WHERE kind = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
        (kind, KEPT),
    )


def _entry(id: int, kind: str, day: str, name: str, rival: str, facts: str) -> LogEntry:
    return LogEntry(id, LogKind(kind), day, name, rival, json.loads(facts))
