"""The move log."""

import sqlite3
from collections.abc import Sequence

from doorserver.errors import Refused
from doorserver.rules.game import Event, Held, Hinted, Left, Rolled, Scored, TimedOut
from doorserver.rules.rulesets import DICE
from doorserver.store import sql

HOLDS = [frozenset(s for s in range(DICE) if bits >> s & 1) for bits in range(1 << DICE)]


class Conflict(Refused):
    """The log has moved on from the state that these events were made against."""


def append(db: sqlite3.Connection, game: int, expected_seq: int, events: Sequence[Event]) -> None:
    rows = [
        (game, seq, event.seat, *_columns(event)) for seq, event in enumerate(events, expected_seq)
    ]
    try:
        db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", rows)
    except sqlite3.IntegrityError:
        raise Conflict("The game has moved on.") from None


def of_game(db: sqlite3.Connection, game: int) -> tuple[Event, ...]:
    query = "SELECT seat, kind, word, amount FROM moves WHERE game = ? ORDER BY seq"
    return tuple(sql.objects(db, _event, query, game))


def bits_of(held: Held) -> int:
    """A hold as it is stored, which is also its index in HOLDS."""
    return sum(1 << slot for slot in held)


def _columns(event: Event) -> tuple[str, str, int]:
    match event:
        case Rolled():
            return "rolled", "".join(map(str, event.dice)), bits_of(event.held)
        case Scored():
            return "scored", event.box, event.points
        case TimedOut():
            return "timed_out", "", 0
        case Hinted():
            return "hinted", "", 0
        case Left():
            return "left", event.why, 0


def _event(seat: int, kind: str, word: str, amount: int) -> Event:
    match kind:
        case "rolled":
            return Rolled(seat, tuple(map(int, word)), HOLDS[amount])
        case "scored":
            return Scored(seat, word, amount)
        case "left":
            return Left(seat, "resigned" if word == "resigned" else "forfeited")
        case "hinted":
            return Hinted(seat)
    return TimedOut(seat)
