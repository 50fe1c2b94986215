"""Which player a board's caller is. In doubt they are a new one: only the sysop joins two."""

import sqlite3
import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from doorserver import names
from doorserver.errors import Refused
from doorserver.model.players import BoardIdentity, KnownBy, Player
from doorserver.store import admin, players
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
