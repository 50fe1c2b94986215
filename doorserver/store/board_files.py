"""The files by which a board is known to others. A backup carries them in a table of its own."""

import sqlite3
from pathlib import Path

from doorserver.link.hub_wire import CERTIFICATE_NAME
from doorserver.link.wire import INVITATION_NAME

HOST_KEY, ECDSA_HOST_KEY = "ssh_host_key", "ssh_host_key_ecdsa"
LEDGER_NAME = "announced.json"
NAMES = (CERTIFICATE_NAME, HOST_KEY, ECDSA_HOST_KEY, INVITATION_NAME, LEDGER_NAME)
_TABLE = "carried_files"


def found_in(data: Path) -> dict[str, bytes]:
    return {name: (data / name).read_bytes() for name in NAMES if (data / name).is_file()}


def pack(copy: sqlite3.Connection, files: dict[str, bytes]) -> None:
    """In place of any that it has, as a backup may have been made the database by hand."""
    copy.execute(f"DROP TABLE IF EXISTS {_TABLE}")
    if files:
        copy.execute(f"CREATE TABLE {_TABLE} (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
        copy.executemany(f"INSERT INTO {_TABLE} VALUES (?, ?)", files.items())


def unpack(copy: sqlite3.Connection) -> dict[str, bytes]:
    """Take them out of it. Other names are passed over, so a backup chooses no path."""
    if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (_TABLE,)).fetchall():
        return {}
    rows = copy.execute(f"SELECT name, CAST(content AS BLOB) FROM {_TABLE}").fetchall()
    pack(copy, {})
    return {name: content for name, content in rows if name in NAMES}
