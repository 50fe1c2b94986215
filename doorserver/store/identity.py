"""Which player a board's caller is, and the players that guests get.

A caller who is in doubt is a new player: only the sysop joins two.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model.names import alias_key, fold, shown_as
from doorserver.model.news import NewsKind
from doorserver.model.players import GUEST_REALM, OWN_REALM, BoardIdentity, KnownBy, Player
from doorserver.store import admin, games, players, ratings, results, ships_log
from doorserver.text import clean, without_marks

_ALIAS_LIMIT = 64  # characters of an alias that are shown
_GUESTS = f"FROM players WHERE realm = '{GUEST_REALM}'"


class Arrival(NamedTuple):
    player: Player
    before: Player | None  # None if they are new


def unchanged(db: sqlite3.Connection, caller: BoardIdentity) -> Player | None:
    """The caller's player, if the board has said nothing new of them."""
    row = _match(db, caller)
    if row is None or row["alias"] is None or _is_renamed(row, caller):
        return None
    if _identity(row, caller) != (row["user"], row["known_by"]):
        return None
    return players.from_row(row)


def admit(db: sqlite3.Connection, caller: BoardIdentity, home: str, now: float) -> Arrival:
    """Make the caller's player, or bring it up to date. `home` is the tag of the door's board."""
    handle = _handle(caller.alias)
    if not fold(handle):
        raise Refused("The board sent no name for you.")
    shown = shown_as(handle, caller.realm, bare=caller.realm == home)
    if row := _match(db, caller):
        player, before = row["id"], players.from_row(row)
        user, known_by = _identity(row, caller)
        if _is_renamed(row, caller):
            admin.set_name(db, player, players.first_free(db, shown, player))
            players.set_handle(db, player, handle)
    else:
        player, before = players.create(db, caller.realm, handle, shown, None, now).id, None
        user, known_by = caller.user, caller.known_by
    # A grant is for one user number, so it does not come with a player who was matched by alias.
    db.execute(
        "UPDATE players SET alias = ?1, user = ?2, known_by = ?3, sysop = sysop AND user IS ?2"
        " WHERE id = ?4",
        (caller.alias, user, known_by, player),
    )
    return Arrival(players.existing(db, player), before)


def guests(db: sqlite3.Connection) -> dict[int, str]:
    return dict(db.execute(f"SELECT id, name {_GUESTS}").fetchall())


def create_guest(db: sqlite3.Connection, names: Iterator[str], now: float) -> Player:
    name = players.first_free(db, names)
    return players.create(db, GUEST_REALM, name, [name], None, now)


def expire_guests(
    db: sqlite3.Connection, on: Iterable[int], now: float, oldest: float
) -> list[int]:
    """Forget the guests who have not been seen since `oldest`. Returns who they were."""
    db.executemany("UPDATE players SET last_call = ? WHERE id = ?", [(now, guest) for guest in on])
    query = f"SELECT id, name {_GUESTS} AND last_call < ?"
    return _forget_guests(db, db.execute(query, (oldest,)).fetchall())


def release_guests(db: sqlite3.Connection, departed: Iterable[int]) -> list[int]:
    """Forget the departed guests who have no login to come back by. Returns who they were."""
    no_login = "NOT EXISTS (SELECT 1 FROM logins WHERE player = ?1)"
    query = f"SELECT id, name {_GUESTS} AND id = ?1 AND {no_login}"
    gone = [row for guest in departed for row in db.execute(query, (guest,)).fetchall()]
    return _forget_guests(db, gone)


def enrol(
    db: sqlite3.Connection, guest: int, application: players.Application, today: str
) -> list[int]:
    """Make an account of a guest, and count their finished games.

    Returns the players who have news that their best score was passed.
    """
    players.check_free(db, application.handle)
    name = players.first_free(db, application.names)
    finished = games.finished_by(db, guest)
    for record in finished:
        ratings.count_game(db, ratings.places_in(db, record.setup.number), -1)
    query = "UPDATE players SET realm = ?, password = ?, created = ? WHERE id = ?"
    db.execute(query, (OWN_REALM, application.hashed, application.now, guest))
    players.set_handle(db, guest, application.handle)
    admin.set_name(db, guest, name)
    players.forget_logins_of(db, guest)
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


def _match(db: sqlite3.Connection, caller: BoardIdentity) -> sqlite3.Row | None:
    if caller.known_by is KnownBy.KEY:
        query = "SELECT * FROM players WHERE realm = ? AND user = ? AND known_by = ?"
        keyed: list[sqlite3.Row] = db.execute(
            query, (caller.realm, caller.user, KnownBy.KEY)
        ).fetchall()
        if keyed:
            return keyed[0]
    realm, alias = caller.realm, caller.alias
    namesakes = _namesakes(db, realm, alias) or _misread(db, realm, alias)
    for row in namesakes:
        if row["user"] == caller.user and row["known_by"] != KnownBy.NOTHING:
            return row
    # With a number on one side only, the alias decides, if it leaves no choice.
    if len(namesakes) == 1:
        only = namesakes[0]
        if only["known_by"] == KnownBy.ALIAS or (only["user"] and caller.user is None):
            return only
    return None


def _namesakes(db: sqlite3.Connection, realm: str, alias: str) -> list[sqlite3.Row]:
    handle = _handle(alias)
    rows = db.execute(
        "SELECT * FROM players INDEXED BY players_by_handle"
        " WHERE realm = ? AND handle_key = ? ORDER BY id",
        (realm, fold(handle)),
    )

    def is_namesake(row: sqlite3.Row) -> bool:
        if row["alias"] is None:  # format 2 kept only the handle
            return alias_key(row["handle"]) == alias_key(handle)
        return alias_key(row["alias"]) == alias_key(alias)

    return [row for row in rows.fetchall() if is_namesake(row)]


def _misread(db: sqlite3.Connection, realm: str, alias: str) -> list[sqlite3.Row]:
    """Find namesakes from format 2, which read an alias that was in UTF-8 as if it were CP437."""
    rows = _namesakes(db, realm, alias.encode().decode("cp437"))
    return [row for row in rows if row["alias"] is None]


def _identity(row: sqlite3.Row, caller: BoardIdentity) -> tuple[str | None, str]:
    """The player's `user` and `known_by` after this call, which takes nothing away from them."""
    if caller.user is None or row["known_by"] == KnownBy.KEY:
        return row["user"], row["known_by"]
    return caller.user, caller.known_by


def _is_renamed(row: sqlite3.Row, caller: BoardIdentity) -> bool:
    return alias_key(row["handle"]) != alias_key(_handle(caller.alias))


def _handle(alias: str) -> str:
    """An alias as a handle. Stored keys depend on where it is cut, so marks are not counted."""
    return clean(without_marks(alias))[:_ALIAS_LIMIT].strip()


def _forget_guests(db: sqlite3.Connection, gone: list[sqlite3.Row]) -> list[int]:
    """Delete guests, each given by id and name. Their games and talk stay, as nobody's."""
    db.executemany("UPDATE wall SET player = NULL, guest = ?1, name = ?2 WHERE player = ?1", gone)
    query = f"UPDATE news SET about = NULL WHERE about = ? AND kind = '{NewsKind.TOLD}'"
    db.executemany(query, [(player,) for player, _ in gone])
    db.executemany("DELETE FROM players WHERE id = ?1 AND name = ?2", gone)
    return [player for player, _ in gone]
