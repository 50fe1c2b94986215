"""Players: who they are, how they prove it, and what they prefer."""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from attrs import asdict, fields_dict

from doorserver.errors import Refused
from doorserver.model.names import fold, spelling
from doorserver.model.players import GUEST_REALM, OWN_REALM, Options, Player, Rating
from doorserver.store import sql
from doorserver.text import clean, quoted

PASSWORD_CHANGED = "The password of this account has been changed, so this call is over."
_TAKEN = "That handle is taken."


class Application(NamedTuple):
    """A request for one of this server's own accounts."""

    handle: str
    names: tuple[str, ...]  # to be shown under: the first that nobody has
    hashed: str  # the password
    now: float


def by_id(db: sqlite3.Connection, player: int) -> Player | None:
    return _one(db, "id = ?", player)


def by_ids(db: sqlite3.Connection, several: Iterable[int]) -> dict[int, Player | None]:
    return {player: by_id(db, player) for player in several}


def existing(db: sqlite3.Connection, player: int) -> Player:
    if found := by_id(db, player):
        return found
    raise Refused("that player has just been deleted")


def by_handle(db: sqlite3.Connection, handle: str) -> Player | None:
    """Find one of this server's own accounts."""
    return _by_key(db, "realm = '' AND handle_key = ?", handle)


def by_former_handle(db: sqlite3.Connection, handle: str) -> Player | None:
    former = "SELECT player FROM former_handles WHERE handle_key = ?"
    return _by_key(db, f"realm = '' AND id = ({former})", handle)


def by_name(db: sqlite3.Connection, name: str) -> Player | None:
    return _by_key(db, "name_key = ?", name)


def named(db: sqlite3.Connection, name: str) -> Player:
    """Find the player that a sysop's command names. It must never fall on a look-alike."""
    if not (player := by_name(db, name)):
        raise Refused(f"there is no player {quoted(name)}; give the name as shown, with any [TAG]")
    if (other := called(db, name)) and other.id != player.id:
        raise Refused(f'that could be "{player.name}" or "{other.name}"; give the name as shown')
    return player


def first_free(db: sqlite3.Connection, names: Iterable[str], player: int | None = None) -> str:
    """The first of these names that could not pass for that of anyone but `player`."""
    for name in names:
        holder = by_name(db, name) or by_former_handle(db, name)
        if holder is None or holder.id == player:
            return name
    raise Refused(_TAKEN)


def called(db: sqlite3.Connection, name: str) -> Player | None:
    """Find a player by their name, with or without its tag. Exact spelling beats a look-alike."""
    rows = db.execute(
        "SELECT * FROM players WHERE name_key IN (?1, ?2) OR handle_key IN (?1, ?2)"
        " ORDER BY last_call DESC",
        (fold(name), spelling(name)),
    ).fetchall()
    typed = clean(name).casefold()

    def fit(row: sqlite3.Row) -> tuple[bool, ...]:
        shown, handle = row["name"], row["handle"]
        return shown.casefold() == typed, handle.casefold() == typed, fold(shown) == fold(name)

    return from_row(max(rows, key=fit)) if rows else None


def starting_with(db: sqlite3.Connection, start: str, count: int) -> list[Player]:
    query = "SELECT * FROM players WHERE name_key BETWEEN ?1 AND ?1 || char(1114111) LIMIT ?2"
    return select(db, query, fold(start), count)


def last_callers(db: sqlite3.Connection, start: int, count: int) -> list[Player]:
    query = "SELECT * FROM accounts WHERE last_call > 0 ORDER BY last_call DESC LIMIT ? OFFSET ?"
    return select(db, query, count, start)


def by_ssh_key(db: sqlite3.Connection, fingerprint: str) -> Player | None:
    return _one(db, "id = (SELECT player FROM ssh_keys WHERE fingerprint = ?)", fingerprint)


def by_login(db: sqlite3.Connection, hashed: str, oldest: float) -> Player | None:
    return _one(db, "id = (SELECT player FROM logins WHERE hash = ? AND made > ?)", hashed, oldest)


def check_free(db: sqlite3.Connection, handle: str) -> None:
    if by_handle(db, handle) or by_former_handle(db, handle):
        raise Refused(_TAKEN)


def register(db: sqlite3.Connection, application: Application) -> Player:
    return create(db, OWN_REALM, *application)


def create(
    db: sqlite3.Connection,
    realm: str,
    handle: str,
    names: Iterable[str],
    password: str | None,
    now: float,
) -> Player:
    """Add a player, who is shown under the first of `names` that nobody has."""
    if realm == OWN_REALM:
        check_free(db, handle)
    name = first_free(db, names)
    added = db.execute(
        "INSERT INTO players (realm, handle, handle_key, name, name_key, password, created)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (realm, handle, fold(handle), name, fold(name), password, now),
    )
    return Player(added.lastrowid or 0, name, realm, password)


def set_handle(db: sqlite3.Connection, player: int, handle: str) -> None:
    query = "UPDATE players SET handle = ?, handle_key = ? WHERE id = ?"
    db.execute(query, (handle, fold(handle), player))


def retire_handle(db: sqlite3.Connection, player: int, heir: int, now: float) -> None:
    """Make the handle of one of this server's own accounts lead to `heir` from now on."""
    db.execute(
        "INSERT OR REPLACE INTO former_handles"
        " SELECT handle_key, ?, ? FROM players WHERE id = ? AND realm = ''",
        (heir, now, player),
    )


def free_former_handles(db: sqlite3.Connection, oldest: float) -> None:
    db.execute("DELETE FROM former_handles WHERE since < ?", (oldest,))


def change_password(db: sqlite3.Connection, player: Player, password: str) -> None:
    _check_password_stands(db, player)
    _set_password(db, player.id, password)


def reset_password(db: sqlite3.Connection, player: int, password: str) -> int:
    """Set a password, and unlink the keys that the old one may have let in. Returns how many."""
    _set_password(db, player, password)
    return unlink_ssh_keys(db, player)


def are_of_several_realms(db: sqlite3.Connection) -> bool:
    realms = "SELECT realm FROM players WHERE realm != :guest ORDER BY realm"
    query = f"SELECT ({realms} LIMIT 1) != ({realms} DESC LIMIT 1)"
    return bool(db.execute(query, {"guest": GUEST_REALM}).fetchone()[0])


def set_options(db: sqlite3.Connection, player: int, options: Options) -> None:
    db.execute("UPDATE players SET options = ? WHERE id = ?", (json.dumps(asdict(options)), player))


def set_last_call(db: sqlite3.Connection, player: int, now: float) -> None:
    db.execute("UPDATE players SET last_call = ? WHERE id = ?", (now, player))


def link_ssh_key(db: sqlite3.Connection, player: Player, fingerprint: str) -> None:
    _check_password_stands(db, player)
    db.execute("INSERT OR REPLACE INTO ssh_keys VALUES (?, ?)", (fingerprint, player.id))


def unlink_ssh_keys(db: sqlite3.Connection, player: int) -> int:
    return db.execute("DELETE FROM ssh_keys WHERE player = ?", (player,)).rowcount


def ssh_keys(db: sqlite3.Connection, player: int) -> list[str]:
    return sql.column(db, "SELECT fingerprint FROM ssh_keys WHERE player = ?", player)


def remember_login(
    db: sqlite3.Connection, hashed: str, player: Player, now: float, most: int
) -> None:
    """Store a login, and keep only the player's `most` latest ones.

    Nothing is added if the password that they proved has since changed, or they are banned.
    """
    db.execute(
        "INSERT INTO logins SELECT ?, id, ? FROM players"
        " WHERE id = ? AND password IS ? AND NOT banned",
        (hashed, now, player.id, player.password),
    )
    db.execute(
        "DELETE FROM logins WHERE rowid IN"
        " (SELECT rowid FROM logins WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (player.id, most),
    )


def forget_login(db: sqlite3.Connection, hashed: str) -> None:
    db.execute("DELETE FROM logins WHERE hash = ?", (hashed,))


def forget_logins_of(db: sqlite3.Connection, player: int) -> None:
    db.execute("DELETE FROM logins WHERE player = ?", (player,))


def select(db: sqlite3.Connection, query: str, *values: object) -> list[Player]:
    return [from_row(row) for row in db.execute(query, values).fetchall()]


def from_row(row: sqlite3.Row) -> Player:
    known = fields_dict(Options)
    options = {key: value for key, value in json.loads(row["options"]).items() if key in known}
    return Player(
        row["id"],
        row["name"],
        row["realm"],
        row["password"],
        Options(**options),
        bool(row["banned"]),
        row["last_call"],
        Rating(row["rating"], row["rated"]),
        row["user"],
        bool(row["sysop"]),
    )


def _set_password(db: sqlite3.Connection, player: int, password: str) -> None:
    db.execute("UPDATE players SET password = ? WHERE id = ?", (password, player))
    forget_logins_of(db, player)


def _check_password_stands(db: sqlite3.Connection, player: Player) -> None:
    """Refuse a call that a reset is about to end, so that it gets no more changes in."""
    if existing(db, player.id).password != player.password:
        raise Refused(PASSWORD_CHANGED)


def _by_key(db: sqlite3.Connection, where: str, name: str) -> Player | None:
    """Find by a name's key. Of two names that differ only in marks, one is keyed by spelling."""
    spelt, folded = spelling(name), fold(name)
    if spelt != folded and (player := _one(db, where, spelt)):
        return player
    return _one(db, where, folded)


def _one(db: sqlite3.Connection, where: str, *values: object) -> Player | None:
    return next(iter(select(db, f"SELECT * FROM players WHERE {where}", *values)), None)
