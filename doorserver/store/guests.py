"""Guests: each is a player from the start, who either takes a handle or is forgotten."""

import sqlite3
from collections.abc import Iterable, Iterator

from doorserver.model.news import NewsKind
from doorserver.model.players import GUEST_REALM, OWN_REALM, Player
from doorserver.store import admin, games, logins, players, ratings, results, ships_log

_GUESTS = f"FROM players WHERE realm = '{GUEST_REALM}'"


def listed(db: sqlite3.Connection) -> dict[int, str]:
    return dict(db.execute(f"SELECT id, name {_GUESTS}").fetchall())


def create(db: sqlite3.Connection, names: Iterator[str], now: float) -> Player:
    name = players.first_free(db, names)
    return players.create(db, GUEST_REALM, name, [name], None, now)


def expire(db: sqlite3.Connection, on: Iterable[int], now: float, oldest: float) -> list[int]:
    """Forget those who have not been seen since `oldest`. Returns who they were."""
    db.executemany("UPDATE players SET last_call = ? WHERE id = ?", [(now, guest) for guest in on])
    query = f"SELECT id, name {_GUESTS} AND last_call < ?"
    return _forget(db, db.execute(query, (oldest,)).fetchall())


def release(db: sqlite3.Connection, departed: Iterable[int]) -> list[int]:
    """Forget those who have no login to come back by. Returns who they were."""
    no_login = "NOT EXISTS (SELECT 1 FROM logins WHERE player = ?1)"
    query = f"SELECT id, name {_GUESTS} AND id = ?1 AND {no_login}"
    return _forget(
        db, [row for guest in departed for row in db.execute(query, (guest,)).fetchall()]
    )


def _forget(db: sqlite3.Connection, gone: list[sqlite3.Row]) -> list[int]:
    """Their games and talk stay, as nobody's."""
    db.executemany("UPDATE wall SET player = NULL, guest = ?1, name = ?2 WHERE player = ?1", gone)
    query = f"UPDATE news SET about = NULL WHERE about = ? AND kind = '{NewsKind.TOLD}'"
    db.executemany(query, [(player,) for player, _ in gone])
    db.executemany("DELETE FROM players WHERE id = ?1 AND name = ?2", gone)
    return [player for player, _ in gone]


def enrol(
    db: sqlite3.Connection, guest: int, application: players.Application, today: str
) -> list[int]:
    """Make an account of a guest, and count their finished games.

    Returns the players who have news that their best score was passed.
    """
    players.check_free(db, application.handle)
    name = players.first_free(db, application.names)
    query = "SELECT id FROM games WHERE finished AND number IN"
    rows = db.execute(f"{query} (SELECT game FROM seats WHERE player = ?)", (guest,)).fetchall()
    finished = [record for (game,) in rows if (record := games.find(db, game))]
    for record in finished:
        ratings.count_game(db, ratings.places_in(db, record.setup.number), -1)
    query = "UPDATE players SET realm = ?, password = ?, created = ? WHERE id = ?"
    db.execute(query, (OWN_REALM, application.hashed, application.now, guest))
    players.set_handle(db, guest, application.handle)
    admin.set_name(db, guest, name)
    logins.forget_player(db, guest)
    db.execute(
        "INSERT INTO unstudied (game, seat) SELECT game, seat FROM seats"
        " WHERE player = ? AND kind = 'person' AND place IS NOT NULL",
        (guest,),
    )
    passed: list[int] = []
    for record in finished:
        setup = record.setup
        ratings.count_game(db, ratings.places_in(db, setup.number), 1)
        passed += results.enter_cards(db, setup, record.replayed(), record.day, only=guest)
        ships_log.records(db, setup.number, today)
    return passed
