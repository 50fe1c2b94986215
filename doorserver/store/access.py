"""Who may come in: bans, grants, passwords, SSH keys and invited boards.

A restore takes games back in time, and carries these forward into the backup.
"""

import sqlite3
from collections import defaultdict
from typing import NamedTuple

from doorserver.model.members import Member
from doorserver.model.players import OWN_REALM, KnownBy, Voucher
from doorserver.store import admin, grants, identity, members, players

Changes = defaultdict[str, list[str]]  # under each heading, whom it concerns


class Access(NamedTuple):
    """As one database has it."""

    # By id and by when they were made, as a restore or another board gives out the same ids.
    players: dict[tuple[int, float], sqlite3.Row]
    keys: defaultdict[int, set[str]]  # by player
    networks: set[str]
    boards: dict[str, Member]  # by tag

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "Access":
        keys = defaultdict[int, set[str]](set)
        for fingerprint, player in db.execute("SELECT fingerprint, player FROM ssh_keys"):
            keys[player].add(fingerprint)
        return cls(
            {(row["id"], row["created"]): row for row in db.execute("SELECT * FROM players")},
            keys,
            set(admin.banned_networks(db)),
            {member.tag: member for member in members.listed(db)},
        )

    def is_same_board(self, other: "Access") -> bool:
        """False for a new board, into which another is being moved."""
        ours, theirs = ({it.certificate for it in side.boards.values()} for side in (self, other))
        return bool(self.players.keys() & other.players.keys() or ours & theirs)


def carry_into(backup: sqlite3.Connection, then: Access, now: Access) -> Changes:
    """Give the backup, which has `then`, the access of `now`. Returns how the two differed."""
    changes: Changes = defaultdict(list)
    is_same_board = now.is_same_board(then)
    for who, old in then.players.items():
        if new := now.players.get(who):
            _carry_player(backup, old, new, changes)
            _carry_keys(backup, old, then.keys[old["id"]], now.keys[old["id"]], changes)
        elif is_same_board:
            grants.set_granted(backup, old["id"], False)
            players.unlink_ssh_keys(backup, old["id"])
            changes["Back with their old password, but no grant or SSH key"].append(old["name"])
    for who, new in now.players.items():
        if new["banned"] and who not in then.players and _ban_newcomer(backup, new):
            changes["Still banned"].append(new["name"])
    for network in sorted(now.networks - then.networks):
        admin.ban_network(backup, network)
        changes["Still banned"].append(network)
    for network in sorted(then.networks - now.networks if is_same_board else ()):
        admin.unban_network(backup, network)
        changes["Not banned again"].append(network)
    for tag, board in now.boards.items():
        members.invite(backup, board)
        if board.shut_out:
            changes["Still shut out"].append(tag)
        elif tag not in then.boards or then.boards[tag].secret != board.secret:
            changes["Only the newest invitation works for"].append(tag)
    return changes


def _carry_player(
    backup: sqlite3.Connection, old: sqlite3.Row, new: sqlite3.Row, changes: Changes
) -> None:
    # A grant is for a player as their board knows them now.
    granted = new["sysop"] and (old["realm"], old["user"]) == (new["realm"], new["user"])
    differences = {
        "Still banned": new["banned"] and not old["banned"],
        "Not banned again": old["banned"] and not new["banned"],
        "Still granted the sysop's menu": granted and not old["sysop"],
        "Not granted the sysop's menu": not granted and (old["sysop"] or new["sysop"]),
        "Only the newest password works for": new["password"] != old["password"],
    }
    for heading in filter(differences.get, differences):
        changes[heading].append(old["name"])
    if any(differences.values()):
        backup.execute(
            "UPDATE players SET banned = ?, sysop = ?, password = ? WHERE id = ?",
            (new["banned"], granted, new["password"], old["id"]),
        )


def _carry_keys(
    backup: sqlite3.Connection, player: sqlite3.Row, then: set[str], now: set[str], changes: Changes
) -> None:
    if then != now:
        players.unlink_ssh_keys(backup, player["id"])
        for fingerprint in now:
            players.link_ssh_key(backup, players.existing(backup, player["id"]), fingerprint)
        changes["Only the SSH keys that are linked now work for"].append(player["name"])


def _ban_newcomer(backup: sqlite3.Connection, row: sqlite3.Row) -> bool:
    """They would otherwise come back as a new player. False if their handle is now another's."""
    realm, handle, name, created = row["realm"], row["handle"], row["name"], row["created"]
    if realm != OWN_REALM:
        voucher = Voucher(
            realm, row["alias"] or handle, row["user"], row["known_by"] == KnownBy.KEY
        )
        home = "" if name.endswith(f" [{realm}]") else realm
        player = identity.admit(backup, voucher, home, created).player
    elif players.by_handle(backup, handle) or players.by_name(backup, name):
        return False
    else:
        player = players.create(backup, realm, handle, [name], row["password"], created)
    admin.set_banned(backup, player.id, True)
    return True
