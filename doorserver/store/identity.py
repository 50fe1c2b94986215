"""Which player a board's caller is. In doubt they are a new one: only the sysop joins two."""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model import names
from doorserver.model.news import NewsKind
from doorserver.model.players import GUEST_REALM, OWN_REALM, BoardIdentity, KnownBy, Player
from doorserver.store import admin, games, players, ratings, results, ships_log
from doorserver.text import clean

HANDLE_LIMIT = 64  # characters of an alias that are shown


class Arrival(NamedTuple):
    player: Player
    before: Player | None  # None if they are new


def unchanged(db: sqlite3.Connection, voucher: BoardIdentity) -> Player | None:
    """The caller's player, if the board has said nothing new of them."""
    row = _match(db, voucher)
    if row is None or row["alias"] is None or _is_renamed(row, voucher):
        return None
    if _identity(row, voucher) != (row["user"], row["known_by"]):
        return None
    return players.from_row(row)


def admit(db: sqlite3.Connection, voucher: BoardIdentity, home: str, now: float) -> Arrival:
    """The caller's player, made or brought up to date. `home` is the tag of the door's board."""
    handle = _handle(voucher.alias)
    if not names.fold(handle):
        raise Refused("The board sent no name for you.")
    shown = shown_as(handle, voucher.realm, bare=voucher.realm == home)
    if row := _match(db, voucher):
        player, before = row["id"], players.from_row(row)
        user, known_by = _identity(row, voucher)
        if _is_renamed(row, voucher):
            admin.set_name(db, player, players.first_free(db, shown, player))
            players.set_handle(db, player, handle)
    else:
        player, before = players.create(db, voucher.realm, handle, shown, None, now).id, None
        user, known_by = voucher.user, voucher.known_by
    # A grant is for one user number, so it does not come with a player who was matched by alias.
    db.execute(
        "UPDATE players SET alias = ?1, user = ?2, known_by = ?3, sysop = sysop AND user IS ?2"
        " WHERE id = ?4",
        (voucher.alias, user, known_by, player),
    )
    return Arrival(players.existing(db, player), before)


def shown_as(handle: str, realm: str, *, bare: bool) -> Iterator[str]:
    """The names that a board's caller may be given, the best first."""
    handle = names.guarded(handle)
    if bare and not names.is_reserved(handle):
        yield handle
    yield names.tagged(handle, realm)
    for number in count(2):
        yield names.tagged(f"{handle} {number}", realm)


def alias_key(alias: str) -> str:
    """Only letter case is ignored: "Dark Star" and "DarkStar" can be two people."""
    return unicodedata.normalize("NFC", alias.strip()).casefold()


def _match(db: sqlite3.Connection, voucher: BoardIdentity) -> sqlite3.Row | None:
    if voucher.known_by is KnownBy.KEY:
        query = "SELECT * FROM players WHERE realm = ? AND user = ? AND known_by = ?"
        keyed: list[sqlite3.Row] = db.execute(
            query, (voucher.realm, voucher.user, KnownBy.KEY)
        ).fetchall()
        if keyed:
            return keyed[0]
    realm, alias = voucher.realm, voucher.alias
    namesakes = _namesakes(db, realm, alias) or _misread(db, realm, alias)
    for row in namesakes:
        if row["user"] == voucher.user and row["known_by"] != KnownBy.NOTHING:
            return row
    # With a number on one side only, the alias decides, if it leaves no choice.
    if len(namesakes) == 1:
        only = namesakes[0]
        if only["known_by"] == KnownBy.ALIAS or (only["user"] and voucher.user is None):
            return only
    return None


def _namesakes(db: sqlite3.Connection, realm: str, alias: str) -> list[sqlite3.Row]:
    handle = _handle(alias)
    rows = db.execute(
        "SELECT * FROM players INDEXED BY players_by_handle"
        " WHERE realm = ? AND handle_key = ? ORDER BY id",
        (realm, names.fold(handle)),
    )

    def is_namesake(row: sqlite3.Row) -> bool:
        if row["alias"] is None:  # format 2 kept only the handle
            return alias_key(row["handle"]) == alias_key(handle)
        return alias_key(row["alias"]) == alias_key(alias)

    return [row for row in rows.fetchall() if is_namesake(row)]


def _misread(db: sqlite3.Connection, realm: str, alias: str) -> list[sqlite3.Row]:
    """Format 2 has an alias that was written in UTF-8 as its bytes read in CP437."""
    rows = _namesakes(db, realm, alias.encode().decode("cp437"))
    return [row for row in rows if row["alias"] is None]


def _identity(row: sqlite3.Row, voucher: BoardIdentity) -> tuple[str | None, str]:
    """The player's `user` and `known_by` after this call, which takes nothing away from them."""
    if voucher.user is None or row["known_by"] == KnownBy.KEY:
        return row["user"], row["known_by"]
    return voucher.user, voucher.known_by


def _is_renamed(row: sqlite3.Row, voucher: BoardIdentity) -> bool:
    return alias_key(row["handle"]) != alias_key(_handle(voucher.alias))


def _handle(alias: str) -> str:
    return clean(alias)[:HANDLE_LIMIT].strip()


_GUESTS = f"FROM players WHERE realm = '{GUEST_REALM}'"


def guests(db: sqlite3.Connection) -> dict[int, str]:
    return dict(db.execute(f"SELECT id, name {_GUESTS}").fetchall())


def create_guest(db: sqlite3.Connection, names: Iterator[str], now: float) -> Player:
    name = players.first_free(db, names)
    return players.create(db, GUEST_REALM, name, [name], None, now)


def expire_guests(
    db: sqlite3.Connection, on: Iterable[int], now: float, oldest: float
) -> list[int]:
    """Forget those who have not been seen since `oldest`. Returns who they were."""
    db.executemany("UPDATE players SET last_call = ? WHERE id = ?", [(now, guest) for guest in on])
    query = f"SELECT id, name {_GUESTS} AND last_call < ?"
    return _forget_guest(db, db.execute(query, (oldest,)).fetchall())


def release_guest(db: sqlite3.Connection, departed: Iterable[int]) -> list[int]:
    """Forget those who have no login to come back by. Returns who they were."""
    no_login = "NOT EXISTS (SELECT 1 FROM logins WHERE player = ?1)"
    query = f"SELECT id, name {_GUESTS} AND id = ?1 AND {no_login}"
    return _forget_guest(
        db, [row for guest in departed for row in db.execute(query, (guest,)).fetchall()]
    )


def _forget_guest(db: sqlite3.Connection, gone: list[sqlite3.Row]) -> list[int]:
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
