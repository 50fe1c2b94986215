"""Each player's news, and which of it they have been told."""

import json
import sqlite3
from collections.abc import Collection, Iterable

from doorserver.errors import Refused
from doorserver.model.games import Setup
from doorserver.model.names import short
from doorserver.model.news import Facts, NewsItem, NewsKind
from doorserver.model.players import Player
from doorserver.store import sql

KEPT = 100  # for each player
KEPT_UNTOLD = 1000
WAITING = 50  # that are read at once
UNREAD_FROM_ONE, UNREAD_FROM_ALL = 20, 200  # private messages, so that they push out no other news

# An ignored player's talk is hidden. News of a game names a seat, and so never is.
_ITEMS = (
    "SELECT news.id, news.kind, coalesce(players.name, seats.name, ''), wording, facts,"
    " coalesce(about, seats.player, 0) FROM news"
    " LEFT JOIN players ON players.id = about"
    " LEFT JOIN seats ON seats.game = news.game AND seats.seat = news.seat"
    " WHERE news.player = ?1"
    " AND coalesce(about, 0) NOT IN (SELECT ignored FROM ignores WHERE ignores.player = ?1)"
)


def from_player(
    db: sqlite3.Connection, reader: int, about: int, kind: NewsKind, facts: Facts | None = None
) -> int:
    """Add news that names another player. Returns its id, or 0 if either is gone."""
    return _add(db, reader, kind, facts or {}, about=about)


def tell(db: sqlite3.Connection, reader: Player, teller: Player, text: str) -> int:
    """Send a private message. Returns its id; or 0 if it is ignored, which must stay secret."""
    query = "SELECT 1 FROM ignores WHERE player = ? AND ignored = ?"
    if sql.exists(db, query, reader.id, teller.id):
        return 0
    query = "SELECT count(*), total(about = ?) FROM news WHERE player = ? AND kind = ? AND NOT told"
    ((unread, theirs),) = db.execute(query, (teller.id, reader.id, NewsKind.TOLD)).fetchall()
    if theirs >= UNREAD_FROM_ONE or unread >= UNREAD_FROM_ALL:
        raise Refused(f"Not sent: {short(reader.name, 16)} has too many messages yet to read.")
    return from_player(db, reader.id, teller.id, NewsKind.TOLD, {"text": text, "name": teller.name})


def of_their_own(db: sqlite3.Connection, reader: int, kind: NewsKind, facts: Facts) -> None:
    """Add news that names nobody."""
    _add(db, reader, kind, facts)


def from_sysop(db: sqlite3.Connection, reader: int, deed: str) -> None:
    of_their_own(db, reader, NewsKind.SYSOP, {"deed": deed})


def seat_lost(db: sqlite3.Connection, reader: int, why: str) -> None:
    of_their_own(db, reader, NewsKind.SEAT_LOST, {"why": why})


def of_game(
    db: sqlite3.Connection, reader: int, setup: Setup, seat: int, kind: NewsKind, facts: Facts
) -> NewsItem:
    """Add news that names a seat of a game. Its id is 0 if the reader is gone."""
    added = _add(db, reader, kind, facts, game=setup.number, seat=seat)
    named = setup.seats[seat]
    return NewsItem(added, kind, named.name, facts, named.player or 0)


def newest(db: sqlite3.Connection, reader: int, start: int, count: int) -> list[NewsItem]:
    query = f"{_ITEMS} ORDER BY news.id DESC LIMIT ?2 OFFSET ?3"
    return sql.objects(db, _item, query, reader, count, start)


def waiting(db: sqlite3.Connection, reader: int, also: Collection[int] = ()) -> list[NewsItem]:
    """What they have not been told, and the items that are named; the newest first."""
    query = (
        f"{_ITEMS} AND (NOT told OR news.id IN ({sql.placeholders(also)}))"
        f" ORDER BY news.id DESC LIMIT {WAITING}"
    )
    return sql.objects(db, _item, query, reader, *also)


def retract(db: sqlite3.Connection, reader: int, kind: NewsKind, facts: Facts) -> None:
    """Remove an item that is no longer true."""
    query = "DELETE FROM news WHERE player = ? AND kind = ? AND facts = ?"
    db.execute(query, (reader, kind, json.dumps(facts)))


def retract_score(db: sqlite3.Connection, player: int, score: int, daily: bool) -> None:
    """Remove the news that a score has passed another, or has been passed."""
    query = "SELECT id, player, facts FROM news WHERE kind = ?1 AND (player = ?2 OR about = ?2)"
    for item, reader, stored in db.execute(query, (NewsKind.PASSED, player)).fetchall():
        facts = json.loads(stored)
        if (facts["yours" if reader == player else "theirs"], facts["daily"]) == (score, daily):
            db.execute("DELETE FROM news WHERE id = ?", (item,))


def mark_told(db: sqlite3.Connection, items: Iterable[int]) -> None:
    db.executemany("UPDATE news SET told = 1 WHERE id = ?", [(item,) for item in items])


def _add(
    db: sqlite3.Connection,
    reader: int,
    kind: NewsKind,
    facts: Facts,
    about: int | None = None,
    game: int | None = None,
    seat: int | None = None,
) -> int:
    """Add an item, which may name a player or a seat, and drop the oldest. Returns its id."""
    added = db.execute(
        "INSERT INTO news (player, about, game, seat, kind, facts) SELECT id, ?2, ?3, ?4, ?5, ?6"
        " FROM players WHERE id = ?1 AND (?2 IS NULL OR ?2 IN (SELECT id FROM players))",
        (reader, about, game, seat, kind, json.dumps(facts)),
    )
    if not added.rowcount:
        return 0
    db.executemany(
        "DELETE FROM news WHERE player = ?1 AND told >= ?2 AND id <="
        " (SELECT id FROM news WHERE player = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?3)",
        [(reader, True, KEPT), (reader, False, KEPT_UNTOLD)],
    )
    return added.lastrowid or 0


def _item(id: int, kind: str, name: str, wording: str, stored: str, player: int) -> NewsItem:
    facts = {"text": wording} if wording else json.loads(stored)
    return NewsItem(id, NewsKind(kind), name, facts, player)
