"""The players as the sysop lists them, and those of them who may be one person."""

import shlex
import sqlite3
import sys
from collections.abc import Container
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from doorserver.model.names import fold
from doorserver.model.players import OWN_REALM, Player
from doorserver.store import sql
from doorserver.text import clean

_SHARING_A_NUMBER = 3  # with more, it is a hand-made drop file's one number for everybody


class RosterEntry(NamedTuple):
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
    users: tuple[str | None, str | None]

    def __str__(self) -> str:
        one, other = (clean(user or "none") for user in self.users)
        if one == other != "none":
            why = f"are both user {one}. If that user was renamed on the board"
        else:
            why = (
                f"have aliases that are alike, and the user numbers {one} and {other}."
                " Only if you know that they are one person"
            )
        command = shlex.join(["doorserver", "admin", "merge", self.older, self.newer])
        return f"{self.older} and {self.newer} are kept as two players, and {why}, run: {command}"


def listed(db: sqlite3.Connection, text: str = "") -> list[RosterEntry]:
    """The accounts with `text` in their name or alias, or as their tag or user number."""
    query = (
        "SELECT name, nullif(realm, ''),"
        " CASE WHEN realm != '' THEN coalesce(alias, handle) END, user,"
        " (SELECT count(DISTINCT game) FROM seats WHERE player = id), last_call FROM accounts"
        " WHERE instr(name_key, ?1) OR instr(handle_key, ?1) OR realm = upper(?2) OR user = ?2"
        " ORDER BY name_key"
    )
    return sql.objects(db, RosterEntry, query, fold(text), text.strip())


def doubts(db: sqlite3.Connection) -> list[Doubt]:
    """The likeliest doubt about each older player. Their next call ends it: they are still here."""
    likeliest: dict[int, Doubt] = {}
    for shared, most in (("user", _SHARING_A_NUMBER), ("handle_key", sys.maxsize)):
        rows = db.execute(
            f"SELECT * FROM players WHERE (realm, {shared}) IN (SELECT realm, {shared} FROM players"
            f" WHERE realm != ? GROUP BY realm, {shared} HAVING count(*) BETWEEN 2 AND ?)"
            f" ORDER BY realm, {shared}, id",
            (OWN_REALM, most),
        )
        for _, alike in groupby(rows.fetchall(), itemgetter("realm", shared)):
            *others, new = alike
            for old in others:
                if (old["last_call"] or old["created"]) <= new["created"]:
                    doubt = Doubt(old["name"], new["name"], (old["user"], new["user"]))
                    likeliest.setdefault(old["id"], doubt)
    return list(likeliest.values())


def doubts_about(db: sqlite3.Connection, newcomer: Player) -> list[Doubt]:
    """The doubts that a newcomer raises. Most are like nobody, and need no read of every player."""
    namesakes = db.execute(
        "SELECT id FROM players INDEXED BY players_by_handle"
        " WHERE realm = ? AND handle_key = (SELECT handle_key FROM players WHERE id = ?)",
        (newcomer.realm, newcomer.id),
    ).fetchall()
    of_that_number = db.execute(
        "SELECT id FROM players WHERE realm = ? AND user = ? LIMIT ?",
        (newcomer.realm, newcomer.user, _SHARING_A_NUMBER + 1),
    ).fetchall()
    if len(namesakes) < 2 and not 2 <= len(of_that_number) <= _SHARING_A_NUMBER:
        return []
    return [doubt for doubt in doubts(db) if doubt.newer == newcomer.name]


def stranded(db: sqlite3.Connection, tags: Container[str]) -> dict[str, int]:
    """The number of players in each realm that has none of these tags, and no invitation."""
    query = (
        "SELECT realm, count(*) FROM accounts"
        " WHERE realm != ? AND realm NOT IN (SELECT tag FROM member_boards) GROUP BY realm"
    )
    rows = db.execute(query, (OWN_REALM,)).fetchall()
    return {realm: players for realm, players in rows if realm not in tags}
