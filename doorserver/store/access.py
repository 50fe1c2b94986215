"""Who may come in: bans, grants, passwords, SSH keys and invited boards.

A restore takes games back in time, and carries these forward into the backup.
"""

import json
import sqlite3
from collections import defaultdict
from typing import NamedTuple

from doorserver.errors import Refused
from doorserver.model.players import OWN_REALM, BoardIdentity, KnownBy
from doorserver.model.sysops import Member
from doorserver.store import admin, identity, players, sql

Changes = defaultdict[str, list[str]]  # under each heading, whom it concerns
# A player's id and when they were made, as a restore or another board gives out the same ids.
PlayerKey = tuple[int, float]


class PlayerAccess(NamedTuple):
    """How one player gets in. Its fields are stored by name in `shelved_access`."""

    name: str
    realm: str
    alias: str
    user: str | None
    known_by: str
    banned: bool
    sysop: bool
    password: str | None
    keys: list[str]


class Access(NamedTuple):
    """Who may come in, as one database has it."""

    players: dict[PlayerKey, PlayerAccess]
    shelved: dict[PlayerKey, PlayerAccess]  # of those whom an earlier restore has removed
    networks: set[str]
    boards: dict[str, Member]  # by tag

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "Access":
        keys = defaultdict[int, list[str]](list)
        for fingerprint, player in db.execute("SELECT * FROM ssh_keys ORDER BY fingerprint"):
            keys[player].append(fingerprint)
        rows = db.execute(
            "SELECT id, created, name, realm, coalesce(alias, handle), user, known_by, banned,"
            " sysop, password FROM accounts"
        )
        shelved = db.execute("SELECT player, created, access FROM shelved_access")
        return cls(
            {(row[0], row[1]): PlayerAccess._make([*row[2:], keys[row[0]]]) for row in rows},
            {(row[0], row[1]): PlayerAccess(**json.loads(row[2])) for row in shelved},
            set(admin.banned_networks(db)),
            {member.tag: member for member in members(db)},
        )

    def is_same_board(self, other: "Access") -> bool:
        """Whether the two share a player or a certificate. A new board shares none."""
        ours = {board.certificate for board in self.boards.values()}
        theirs = {board.certificate for board in other.boards.values()}
        return bool(self.players.keys() & other.players.keys() or ours & theirs)


def members(db: sqlite3.Connection) -> list[Member]:
    query = f"SELECT {', '.join(Member._fields)} FROM member_boards ORDER BY tag"
    return sql.objects(db, Member, query)


def players_of(db: sqlite3.Connection, tag: str) -> int:
    return sql.value(db, "SELECT count(*) FROM players WHERE realm = ?", tag, default=0)


def invite(db: sqlite3.Connection, member: Member) -> None:
    """Store a board's invitation, in place of any earlier one of that tag."""
    db.execute("INSERT OR REPLACE INTO member_boards VALUES (?, ?, ?, ?, ?, ?)", member)


def shut_out(db: sqlite3.Connection, tag: str) -> None:
    db.execute("UPDATE member_boards SET shut_out = 1 WHERE tag = ?", (tag,))


def set_members_last_call(db: sqlite3.Connection, tag: str, now: float) -> None:
    db.execute("UPDATE member_boards SET last_call = ? WHERE tag = ?", (now, tag))


def carry_into(backup: sqlite3.Connection, then: Access, now: Access) -> Changes:
    """Give the backup, which has `then`, the access of `now`. Returns how the two differed."""
    changes: Changes = defaultdict(list)
    is_same_board, latest = now.is_same_board(then), now.shelved | now.players
    for (player, created), old in then.players.items():
        if new := latest.pop((player, created), None):
            _carry_player(backup, player, old, new, changes)
        elif is_same_board:
            admin.set_granted(backup, player, False)
            players.unlink_ssh_keys(backup, player)
            changes["Deleted or merged, and back with no grant or SSH key"].append(old.name)
    for (player, created), new in latest.items():
        stored = json.dumps(new._asdict())
        backup.execute("REPLACE INTO shelved_access VALUES (?, ?, ?)", (player, created, stored))
        if (player, created) in now.players:
            is_kept = new.banned and _ban_newcomer(backup, new, created)
            heading = "Still banned" if is_kept else "Gone, as the backup lacks them"
            changes[heading].append(new.name)
    for network in sorted(now.networks - then.networks):
        admin.ban_network(backup, network)
        changes["Still banned"].append(network)
    for network in sorted(then.networks - now.networks if is_same_board else ()):
        admin.unban_network(backup, network)
        changes["Still unbanned"].append(network)
    for tag, board in now.boards.items():
        invite(backup, board)
        if board.shut_out:
            changes["Still shut out"].append(tag)
        elif tag not in then.boards or then.boards[tag].secret != board.secret:
            changes["Kept the newer invitation of"].append(tag)
    return changes


def _carry_player(
    backup: sqlite3.Connection, player: int, old: PlayerAccess, new: PlayerAccess, changes: Changes
) -> None:
    # A grant is for a player as their board knows them now.
    granted = new.sysop and (old.realm, old.user) == (new.realm, new.user)
    differences = {
        "Still banned": new.banned and not old.banned,
        "Still unbanned": old.banned and not new.banned,
        "Still with the sysop's menu": granted and not old.sysop,
        "Without the sysop's menu": not granted and (old.sysop or new.sysop),
        "Kept the newer password of": new.password != old.password,
        "Kept the linking and unlinking of SSH keys for": new.keys != old.keys,
    }
    for heading in filter(differences.get, differences):
        changes[heading].append(old.name if old.name == new.name else f"{old.name} ({new.name})")
    if any(differences.values()):
        backup.execute(
            "UPDATE players SET banned = ?, sysop = ?, password = ? WHERE id = ?",
            (new.banned, granted, new.password, player),
        )
        players.unlink_ssh_keys(backup, player)
        for fingerprint in new.keys:
            players.link_ssh_key(backup, players.existing(backup, player), fingerprint)


def _ban_newcomer(backup: sqlite3.Connection, banned: PlayerAccess, created: float) -> bool:
    """Add a banned player whom the backup lacks, and who would otherwise come back as a new one.

    Returns False if their handle is now another's.
    """
    name, realm, alias = banned.name, banned.realm, banned.alias
    if realm != OWN_REALM:
        caller = BoardIdentity(realm, alias, banned.user, banned.known_by == KnownBy.KEY)
        home = "" if name.endswith(f" [{realm}]") else realm
        player = identity.admit(backup, caller, home, created).player
    else:
        try:
            player = players.create(backup, realm, alias, [name], banned.password, created)
        except Refused:
            return False
    admin.set_banned(backup, player.id, True)
    return True
