"""Changes to all the players of one board: a new tag, or a renumbering."""

import sqlite3
from collections import defaultdict
from shlex import join
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model.players import KnownBy, Player
from doorserver.store import admin, players, regattas
from doorserver.store.identity import alias_key, shown_as

_CLASHES_SHOWN = 20


class Forgotten(NamedTuple):
    players: int
    unknown: list[str]  # the names of those who share an alias, and so cannot be known by it
    revoked: list[Player]  # who had the sysop's menu


def retag(db: sqlite3.Connection, old: str, new: str, *, bare: bool) -> list[Player]:
    """Returns the players as they were. Where they may go `bare`, they are shown with no tag.

    No grant of the sysop's menu moves, as another board may be vouching for them now.
    """
    moving = _of_realm(db, old)
    if clashes := _clashes(db, moving, new):
        merges = [join(["doorserver", "admin", "merge", *pair]) for pair in clashes]
        more = f"; and {len(merges) - _CLASHES_SHOWN} more" if merges[_CLASHES_SHOWN:] else ""
        raise Refused(
            f"nothing was moved, as {old} and {new} have callers who could not be told apart;"
            f" if each pair is one person, run these just before the retag:"
            f" {'; '.join(merges[:_CLASHES_SHOWN])}{more}"
        )
    admin.revoke_realm(db, old)
    db.execute("UPDATE players SET realm = ? WHERE realm = ?", (new, old))
    regattas.retag(db, old, new)
    # Those with no tag go first, so that they keep their names.
    for row in sorted(moving, key=lambda row: row["name"].endswith(f" [{old}]")):
        choices = shown_as(row["name"].removesuffix(f" [{old}]"), new, bare=bare)
        admin.set_name(db, row["id"], players.first_free(db, choices, row["id"]))
    return [players.from_row(row) for row in moving]


def forget_numbers(db: sqlite3.Connection, realm: str) -> Forgotten:
    rows = _of_realm(db, realm)
    by_alias = defaultdict(list)
    for row in rows:
        by_alias[_alias(row)].append(row)
    unknown = [row for sharing in by_alias.values() if len(sharing) > 1 for row in sharing]
    db.execute(
        "UPDATE players SET user = NULL, known_by = ? WHERE realm = ?", (KnownBy.ALIAS, realm)
    )
    db.executemany(
        "UPDATE players SET known_by = ? WHERE id = ?",
        [(KnownBy.NOTHING, row["id"]) for row in unknown],
    )
    return Forgotten(len(rows), [row["name"] for row in unknown], admin.revoke_realm(db, realm))


def _of_realm(db: sqlite3.Connection, realm: str) -> list[sqlite3.Row]:
    rows = db.execute("SELECT * FROM players WHERE realm = ? ORDER BY id", (realm,)).fetchall()
    if not rows:
        raise Refused(f"no player has the tag {realm}; `doorserver admin players` shows the tags")
    return rows


def _clashes(
    db: sqlite3.Connection, moving: list[sqlite3.Row], realm: str
) -> list[tuple[str, str]]:
    """The names of each player in `realm`, and one on the way there, whom one call could mean."""
    clashes = []
    for row in moving:
        query = "SELECT * FROM players WHERE realm = ? AND (handle_key = ? OR user = ?)"
        for other in db.execute(query, (realm, row["handle_key"], row["user"])).fetchall():
            same_user = row["user"] == other["user"]
            one_key = same_user and row["known_by"] == other["known_by"] == KnownBy.KEY
            may_agree = same_user or None in (row["user"], other["user"])
            if one_key or (may_agree and _alias(row) == _alias(other)):
                clashes.append((other["name"], row["name"]))
    return clashes


def _alias(row: sqlite3.Row) -> str:
    return alias_key(row["alias"] or row["handle"])
