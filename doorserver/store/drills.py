"""Each player's costliest choices, kept until they get them right."""

import sqlite3
from collections.abc import Collection, Iterable

from doorserver.model.coaching import WORTH_DRILLING, Habit, Slip
from doorserver.model.study import Lapse, Study

OF_A_CARD = 3
UNTRIED = 100  # the costliest that a player keeps; those that they have missed are kept besides

_ONE = "game = (SELECT number FROM games WHERE id = ?) AND event = ?"


def collect(db: sqlite3.Connection, player: int, study: Study) -> None:
    costliest = sorted(study.lapses, key=lambda lapse: -lapse.cost)[:OF_A_CARD]
    db.executemany(
        "INSERT OR IGNORE INTO drills (game, event, player, cost) VALUES (?, ?, ?, ?)",
        [
            (study.record.setup.number, lapse.event, player, lapse.cost)
            for lapse in costliest
            if lapse.cost >= WORTH_DRILLING
        ],
    )
    db.execute(
        "DELETE FROM drills WHERE player = ?1 AND NOT missed AND cost < (SELECT cost FROM drills"
        " WHERE player = ?1 AND NOT missed ORDER BY cost DESC LIMIT 1 OFFSET ?2)",
        (player, UNTRIED - 1),
    )


def grade(db: sqlite3.Connection, game: int, lapses: Iterable[Lapse]) -> None:
    """Give a game's drills their habits. One that is no lapse, as a good gamble is not, goes."""
    db.executemany(
        "UPDATE drills SET habit = ? WHERE game = ? AND event = ?",
        [(lapse.habit.name, game, lapse.event) for lapse in lapses],
    )
    db.execute("DELETE FROM drills WHERE game = ? AND habit IS NULL", (game,))


def of_player(
    db: sqlite3.Connection,
    player: int,
    open_from: str,
    seeds: Collection[bytes],
    habit: Habit | None = None,
) -> list[Slip]:
    """A player's drills, the costliest first, less those of an open daily game or these seeds."""
    rows = db.execute(
        "SELECT id, event, coalesce(dated, day), cost, missed, seed"
        " FROM drills JOIN games ON number = game"
        " WHERE player = ? AND NOT (kind = 'daily' AND day >= ?) AND habit = coalesce(?, habit)"
        " ORDER BY cost DESC",
        (player, open_from, habit and habit.name),
    )
    return [Slip(*slip) for *slip, seed in rows.fetchall() if seed not in seeds]


def retire(db: sqlite3.Connection, slip: Slip) -> None:
    db.execute(f"DELETE FROM drills WHERE {_ONE}", (slip.game, slip.event))


def miss(db: sqlite3.Connection, slip: Slip) -> None:
    db.execute(f"UPDATE drills SET missed = missed + 1 WHERE {_ONE}", (slip.game, slip.event))
