"""When the server was last up, so that the next one can carry on its clocks."""

import sqlite3
from typing import NamedTuple


class Beat(NamedTuple):
    steady: float
    wall: float
    on_demand: bool  # every caller comes by a door, which starts the server when it is wanted
    zone: str


def beat(db: sqlite3.Connection, now: Beat) -> None:
    db.execute("UPDATE pulse SET alive = ?, wall = ?, on_demand = ?, zone = ?", now)


def stop_clocks(db: sqlite3.Connection) -> None:
    """Let no time count from the last beat until the next start."""
    db.execute("UPDATE pulse SET on_demand = 0")


def resume(db: sqlite3.Connection, now: Beat, uptime: float) -> str:
    """Move every deadline to this server's clock. Returns the last server's time zone.

    Only time in which the board could be called has passed, so downtime is given back. If the
    machine has been started since the last beat, it may have been off for all the time before.
    """
    last = db.execute("SELECT * FROM pulse").fetchone()
    if last["alive"] is None:  # an older format's deadlines, which are by the wall clock
        shift = now.steady - now.wall
    else:
        passed = min(max(0, now.wall - last["wall"]), uptime) if last["on_demand"] else 0
        shift = now.steady - last["alive"] - passed
    db.execute(
        "UPDATE games SET deadline = deadline + ? WHERE kind = 'post' AND finished IS NULL",
        (shift,),
    )
    db.execute("UPDATE challenges SET expires = expires + ?", (shift,))
    beat(db, now)
    return last["zone"] or now.zone
