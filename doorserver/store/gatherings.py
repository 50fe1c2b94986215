"""Private tables and events, and who has a place at each."""

import sqlite3
from collections.abc import Iterable

from attrs import evolve

from doorserver.clock import in_full
from doorserver.errors import Refused
from doorserver.model.games import Setup, Terms
from doorserver.model.gatherings import Entry, Plan, Stage, Standings
from doorserver.model.modes import MODES
from doorserver.model.news import NewsKind
from doorserver.model.players import Player
from doorserver.model.ships_log import LogKind
from doorserver.rules.rulesets import RULESETS
from doorserver.store import news, players, ships_log, sql

_MEMBERS = "FROM gathering_members JOIN players ON id = player WHERE gathering = ?1 AND NOT banned"


def listed(db: sqlite3.Connection) -> list[Entry]:
    return [_entry(row) for row in db.execute("SELECT * FROM gatherings ORDER BY rowid").fetchall()]


def members(db: sqlite3.Connection, gathering: str) -> list[Player]:
    """A gathering's players, the host first."""
    return players.select(db, f"SELECT players.* {_MEMBERS} ORDER BY arrival", gathering)


def create(db: sqlite3.Connection, entry: Entry, host: int) -> None:
    columns = _columns(entry)
    marks = ", ".join(f":{name}" for name in columns)
    db.execute(f"INSERT INTO gatherings ({', '.join(columns)}) VALUES ({marks})", columns)
    _add_member(db, entry.id, host)


def update(db: sqlite3.Connection, entry: Entry) -> None:
    columns = _columns(entry)
    changes = ", ".join(f"{name} = :{name}" for name in columns)
    db.execute(f"UPDATE gatherings SET {changes} WHERE id = :id", columns)


def change(db: sqlite3.Connection, entry: Entry, to_tell: Iterable[int], zone: str) -> None:
    """Store a new plan, and give those players news of when it now starts."""
    update(db, entry)
    when = in_full(entry.plan.starts, zone) if entry.plan.starts else ""
    for player in to_tell:
        news.of_their_own(db, player, NewsKind.MOVED, {"when": when})


def join(db: sqlite3.Connection, entry: Entry, player: int) -> None:
    """Add a player, unless somebody at the table, or the host of the event, ignores them."""
    with_a_say = 1 if entry.plan.is_event else entry.plan.size
    query = (
        "SELECT 1 FROM ignores WHERE ignored = ?2"
        f" AND player IN (SELECT player {_MEMBERS} ORDER BY arrival LIMIT ?3)"
    )
    if sql.exists(db, query, entry.id, player, with_a_say):
        raise Refused(f"That {entry.plan.name} is not open to you.")
    _add_member(db, entry.id, player)


def leave(db: sqlite3.Connection, gathering: str, player: int) -> None:
    query = "DELETE FROM gathering_members WHERE gathering = ? AND player = ?"
    db.execute(query, (gathering, player))


def remove(db: sqlite3.Connection, entry: Entry, to_tell: Iterable[int]) -> None:
    """Delete a gathering, and tell those players that it has lapsed. Its games stay."""
    db.execute("DELETE FROM gatherings WHERE id = ?", (entry.id,))
    for player in to_tell:
        news.of_their_own(db, player, NewsKind.LAPSED, {"what": entry.plan.name})


def finish(
    db: sqlite3.Connection,
    entry: Entry,
    standings: Standings,
    winners: Iterable[Setup],
    absent: Iterable[int],
    today: str,
) -> Entry:
    """End an event. `winners` has a card of each who came first, by which the log names them."""
    update(db, entry := evolve(entry, stage=Stage.OVER))
    first, count = standings.placings[0], len(standings.placings)
    if entry.plan.terms.public:
        for card in winners:
            facts = {"total": first.total, "players": count}
            ships_log.of_seat(db, LogKind.EVENT_WON, today, card, 0, facts)
    for player in absent:
        own = standings.placings[standings.rows[player]]
        result = {"place": own.place, "players": count, "total": own.total}
        news.of_their_own(db, player, NewsKind.EVENT_RESULT, result)
    return entry


def _add_member(db: sqlite3.Connection, gathering: str, player: int) -> None:
    query = (
        "INSERT OR IGNORE INTO gathering_members (gathering, player)"
        " SELECT ?, id FROM players WHERE id = ?"
    )
    db.execute(query, (gathering, player))


def _columns(entry: Entry) -> dict[str, object]:
    plan, terms = entry.plan, entry.plan.terms
    return {
        "id": entry.id,
        "code": entry.code,
        "number": entry.number,
        "expires": entry.expires,
        "stage": entry.stage,
        "kind": terms.mode.id,
        "rules": terms.rules.id,
        "clock": terms.clock,
        "public": terms.public,
        "rated": terms.rated,
        "size": plan.size,
        "games": plan.games,
        "bots": plan.bots,
        "starts": plan.starts,
    }


def _entry(row: sqlite3.Row) -> Entry:
    flags = bool(row["public"]), bool(row["rated"])
    terms = Terms(MODES[row["kind"]], RULESETS[row["rules"]], row["clock"], *flags)
    plan = Plan(terms, row["size"], row["games"], row["bots"], row["starts"])
    return Entry(row["id"], row["code"], row["number"], plan, row["expires"], Stage(row["stage"]))
