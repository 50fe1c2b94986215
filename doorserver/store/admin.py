"""What the sysop does to players, their scores, and the tags of their boards."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from shlex import join
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model.games import DAILY_LADDER
from doorserver.model.names import DELETED_NAME, alias_key, fold, shown_as, tagged
from doorserver.model.players import OWN_REALM, KnownBy, Player
from doorserver.model.regatta import month_of
from doorserver.model.ships_log import LogKind
from doorserver.model.sysops import StoredScore
from doorserver.rules.rulesets import RULESETS
from doorserver.store import news, players, regattas, scores, sql

_SCORERS = (
    "SELECT game, seat, player, name, score, ladder, day FROM"
    " (SELECT game, seat, player, score, ladder, day FROM scores"
    "  UNION ALL SELECT game, seat, player, score, ladder, day FROM kept_champions)"
    " JOIN players ON id = player"
)
_CLASHES_SHOWN = 20


class Forgotten(NamedTuple):
    players: int
    unknown: list[str]  # the names of those who share an alias, and so cannot be known by it
    revoked: list[Player]  # who had the sysop's menu


def matching(
    db: sqlite3.Connection, text: str, realm: str | None, only_banned: bool, start: int, count: int
) -> list[Player]:
    """Players with `text` in their name or alias, or as their number; the latest to call first."""
    query = (
        "SELECT * FROM players WHERE (instr(name_key, ?1) OR instr(handle_key, ?1) OR user = ?2)"
        " AND realm = coalesce(?3, realm) AND banned >= ?4"
        " ORDER BY last_call DESC, id LIMIT ?5 OFFSET ?6"
    )
    return players.select(db, query, fold(text), text.strip(), realm, only_banned, count, start)


def game_counts(db: sqlite3.Connection, several: Iterable[int]) -> dict[int, int]:
    """Each player's games, finished or under way."""
    query = "SELECT count(DISTINCT game) FROM seats WHERE player = ?"
    return {player: sql.value(db, query, player, default=0) for player in several}


def set_banned(db: sqlite3.Connection, player: int, banned: bool) -> None:
    db.execute("UPDATE players SET banned = ? WHERE id = ?", (banned, player))
    if banned:
        players.forget_logins_of(db, player)
        db.execute("DELETE FROM gathering_members WHERE player = ?", (player,))


def banned_names(db: sqlite3.Connection) -> list[str]:
    return sql.column(db, "SELECT name FROM players WHERE banned ORDER BY name_key")


def banned_networks(db: sqlite3.Connection) -> list[str]:
    return sql.column(db, "SELECT network FROM banned_networks")


def ban_network(db: sqlite3.Connection, network: str) -> None:
    db.execute("INSERT OR IGNORE INTO banned_networks VALUES (?)", (network,))


def unban_network(db: sqlite3.Connection, network: str) -> bool:
    return db.execute("DELETE FROM banned_networks WHERE network = ?", (network,)).rowcount > 0


def grant_holders(db: sqlite3.Connection) -> list[Player]:
    return players.select(db, "SELECT * FROM players WHERE sysop ORDER BY name_key")


def set_granted(db: sqlite3.Connection, player: int, granted: bool) -> None:
    db.execute("UPDATE players SET sysop = ? WHERE id = ?", (granted, player))


def check_rename(db: sqlite3.Connection, player: Player, name: str) -> None:
    rivals = [players.by_name(db, name)]
    if player.realm == OWN_REALM:
        rivals.append(players.by_handle(db, name))
    for rival in rivals:
        if rival and rival.id != player.id:
            raise Refused(f'the name "{name}" is taken by "{rival.name}", or could pass for theirs')


def rename(db: sqlite3.Connection, player: Player, name: str, now: float) -> None:
    """Rename a player for the sysop, who alone may give out a handle that was lately another's."""
    check_rename(db, player, name)
    if player.realm == OWN_REALM:
        players.retire_handle(db, player.id, player.id, now)
        players.set_handle(db, player.id, name)
    db.execute("DELETE FROM former_handles WHERE handle_key = ?", (fold(name),))
    set_name(db, player.id, name)
    news.from_sysop(db, player.id, f"changed your name to {name}")


def set_name(db: sqlite3.Connection, player: int, name: str) -> None:
    rename_seats(db, player, name)
    db.execute("UPDATE players SET name = ?, name_key = ? WHERE id = ?", (name, fold(name), player))


def rename_seats(db: sqlite3.Connection, player: int, name: str) -> None:
    """Rename a player's seats and their ghosts, which keep a name for when the player is gone."""
    theirs = "player = ?2 AND (seats.kind = 'person' OR name = ?3)"
    old = players.existing(db, player).name
    db.execute(
        "UPDATE seats SET name = ?1 WHERE kind = 'ghost' AND source IN"
        f" (SELECT games.id || ':' || seat FROM seats JOIN games ON number = game WHERE {theirs})",
        (tagged(name, "ghost"), player, old),
    )
    db.execute(f"UPDATE seats SET name = ?1 WHERE {theirs}", (name, player, old))


def delete(db: sqlite3.Connection, player: int) -> None:
    """Delete a player. Their games stay, with no name of theirs; all else goes by cascade."""
    rename_seats(db, player, DELETED_NAME)
    db.execute("DELETE FROM players WHERE id = ?", (player,))


def scorers(db: sqlite3.Connection, game_id: str) -> list[StoredScore]:
    query = f"{_SCORERS} WHERE game = (SELECT number FROM games WHERE id = ?) ORDER BY seat"
    return sql.objects(db, StoredScore, query, game_id)


def scores_of(db: sqlite3.Connection, player: int, start: int, count: int) -> list[StoredScore]:
    """A player's high scores, the best first."""
    query = f"{_SCORERS} WHERE player = ? ORDER BY score DESC, game, seat LIMIT ? OFFSET ?"
    return sql.objects(db, StoredScore, query, player, count, start)


def remove_score(db: sqlite3.Connection, scorer: StoredScore) -> None:
    if not forget_card(db, scorer.game, scorer.seat):
        raise Refused("that score has already been removed")
    news.from_sysop(db, scorer.player, f"removed your score of {scorer.score}, of {scorer.day}")


def forget_card(db: sqlite3.Connection, game: int, seat: int) -> bool:
    """Take a card off every list, the log and the news. False if it was on no list."""
    for row in db.execute(f"{_SCORERS} WHERE game = ? AND seat = ?", (game, seat)).fetchall():
        news.retract_score(db, row["player"], row["score"], row["ladder"] == DAILY_LADDER)
    query = "DELETE FROM ships_log WHERE kind = ? AND game = ? AND ? IN (seat, rival)"
    db.execute(query, (LogKind.RESULT, game, seat))
    # What outlives a reset has no score to go with by cascade.
    daily = db.execute(
        "SELECT player, day FROM attempts"
        " WHERE player IN (SELECT player FROM seats WHERE game = ?1)"
        " AND game = (SELECT id FROM games WHERE number = ?1)",
        (game,),
    )
    removed = 0
    for player, day in daily.fetchall():
        removed += regattas.withdraw(db, player, day)
    for table in ("scores", "kept_champions"):
        query = f"DELETE FROM {table} WHERE game = ? AND seat = ?"
        removed += db.execute(query, (game, seat)).rowcount
    return removed > 0


def reset_scores(db: sqlite3.Connection, rules: str, keep_before: str = "") -> int:
    """Remove the scores of one ruleset, or all if `rules` is empty. Returns how many there were.

    Given a day to `keep_before`, the champions of earlier days and months stay.
    """
    if keep_before:
        for ladder in [rules] if rules else RULESETS:
            scores.keep_champions(db, ladder, month_of(keep_before))
        if not rules:
            scores.keep_champions(db, DAILY_LADDER, keep_before)
    else:
        db.execute("DELETE FROM kept_champions WHERE ? IN ('', ladder)", (rules,))
    if not rules:
        regattas.reset(db, keep_before)
    holders = "SELECT DISTINCT player FROM scores WHERE ? IN ('', ladder)"
    for player in sql.column(db, holders, rules):
        news.from_sysop(db, player, f"reset the {rules or 'high'} scores")
    removed = db.execute("DELETE FROM scores WHERE ? IN ('', ladder)", (rules,)).rowcount
    for table in ("standings", "part_cards"):
        db.execute(f"DELETE FROM {table} WHERE ? IN ('', ladder)", (rules,))
    return removed


def retag(db: sqlite3.Connection, old: str, new: str, *, bare: bool) -> list[Player]:
    """Move a realm's players to a new tag, which `bare` hides. Returns them as they were.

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
    _revoke_grants(db, old)
    db.execute("UPDATE players SET realm = ? WHERE realm = ?", (new, old))
    regattas.retag(db, old, new)
    # Those with no tag go first, so that they keep their names.
    for row in sorted(moving, key=lambda row: row["name"].endswith(f" [{old}]")):
        choices = shown_as(row["name"].removesuffix(f" [{old}]"), new, bare=bare)
        set_name(db, row["id"], players.first_free(db, choices, row["id"]))
    return [players.from_row(row) for row in moving]


def forget_numbers(db: sqlite3.Connection, realm: str) -> Forgotten:
    """Forget the user numbers of a realm's players, who are then known by their aliases."""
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
    return Forgotten(len(rows), [row["name"] for row in unknown], _revoke_grants(db, realm))


def _revoke_grants(db: sqlite3.Connection, realm: str) -> list[Player]:
    """Revoke the grants of a realm that is now known in another way. Returns who had one."""
    had = [player for player in grant_holders(db) if player.realm == realm]
    db.execute("UPDATE players SET sysop = 0 WHERE realm = ?", (realm,))
    return had


def _of_realm(db: sqlite3.Connection, realm: str) -> list[sqlite3.Row]:
    rows = db.execute("SELECT * FROM players WHERE realm = ? ORDER BY id", (realm,)).fetchall()
    if not rows:
        raise Refused(f"no player has the tag {realm}; `doorserver admin players` shows the tags")
    return rows


def _clashes(
    db: sqlite3.Connection, moving: list[sqlite3.Row], realm: str
) -> list[tuple[str, str]]:
    """The pairs of names, one in `realm` and one on its way there, that one call could mean."""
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
