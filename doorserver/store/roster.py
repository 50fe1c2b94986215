"""The players as the sysop lists them, and those of them who may be one person."""

import shlex
import sqlite3
from collections.abc import Container
from typing import NamedTuple

from doorserver.names import fold
from doorserver.store.players import OWN_REALM


class Entry(NamedTuple):
    name: str
    realm: str | None  # None, with `alias` and `user`, for an account of this server's own
    alias: str | None
    user: str | None
    games: int  # finished or under way
    last_call: float | None


class Doubt(NamedTuple):
    """A player who has not called since another, who is like them, appeared."""

    older: str
    newer: str
    same_user: bool  # or else it is their aliases that are alike

    def __str__(self) -> str:
        shared = "one user number" if self.same_user else "aliases that are alike"
        command = shlex.join(["doorserver", "admin", "merge", self.older, self.newer])
        return (
            f"{self.older} and {self.newer} have {shared}, and are kept as two players."
            f" If they are one person, run: {command}"
        )


def listed(db: sqlite3.Connection, text: str = "") -> list[Entry]:
    """Those with `text` in their name or alias, or as their tag or user number."""
    rows = db.execute(
        "SELECT name, nullif(realm, ''),"
        " CASE WHEN realm != '' THEN coalesce(alias, handle) END, user,"
        " (SELECT count(DISTINCT game) FROM seats WHERE player = id), last_call FROM players"
        " WHERE instr(name_key, ?1) OR instr(handle_key, ?1) OR realm = upper(?2) OR user = ?2"
        " ORDER BY name_key",
        (fold(text), text.strip()),
    )
    return [Entry(*row) for row in rows.fetchall()]


def doubts(db: sqlite3.Connection, newer: int | None = None) -> list[Doubt]:
    """The likeliest one for each older player; only those about `newer`, if that is given.

    A call by the older player ends the doubt: they are still themselves.
    """
    likeliest: dict[str, Doubt] = {}
    for shared in ("user", "handle_key"):
        rows = db.execute(
            "SELECT old.name, new.name, old.user = new.user FROM players new JOIN players old"
            f" ON old.realm = new.realm AND old.{shared} = new.{shared} AND old.id != new.id"
            " WHERE new.realm != ?1 AND coalesce(old.last_call, old.created) <= new.created"
            f" AND {'?2 IS NULL' if newer is None else 'new.id = ?2'}"
            " AND (old.user IS NOT new.user OR old.user IS NULL OR"
            # A hand-made drop file has one number for everybody.
            "  (SELECT count(*) FROM players WHERE realm = new.realm AND user = new.user) <= 3)"
            " ORDER BY new.id DESC",
            (OWN_REALM, newer),
        )
        for old, new, same_user in rows.fetchall():
            likeliest.setdefault(old, Doubt(old, new, bool(same_user)))
    return list(likeliest.values())


def stranded(db: sqlite3.Connection, tags: Container[str]) -> dict[str, int]:
    """The number of players in each realm that has none of these tags."""
    query = "SELECT realm, count(*) FROM players WHERE realm != ? GROUP BY realm"
    rows = db.execute(query, (OWN_REALM,)).fetchall()
    return {realm: players for realm, players in rows if realm not in tags}
