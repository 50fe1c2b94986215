"""Games: starting one, moving it on, ending it, and finding it again."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from doorserver.rules.dice import Cup
from doorserver.rules.events import Event
from doorserver.rules.game import Game
from doorserver.rules.rulesets import RULESETS
from doorserver.store import moves, scores
from doorserver.store.records import Kind, Record, Seat, Setup, Sitter, Terms

_UNDER_WAY = "SELECT game FROM seats WHERE place IS NULL AND source = '' AND player IS ?"


class Summary(NamedTuple):
    """A finished game, as one of its players lists it."""

    id: str
    day: str
    kind: Kind
    rules: str
    total: int
    place: int
    others: tuple[tuple[str, int, int], ...]  # name, total and place


def create(db: sqlite3.Connection, setup: Setup, deadline: float | None) -> Setup:
    terms, cup = setup.terms, setup.cup
    number = db.execute(
        "INSERT INTO games (id, kind, rules, clock, public, rated, sheet, dice, seed, started,"
        " day, deadline) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(setup.id, terms.kind, terms.rules.id, terms.clock, terms.public, terms.rated),
            *(terms.sheet, cup.method, cup.seed, setup.started, setup.day, deadline),
        ),
    ).lastrowid
    db.executemany(
        "INSERT INTO seats (game, seat, kind, name, player, stream, source)"
        " VALUES (?, ?, ?, ?, (SELECT id FROM players WHERE id = ?), ?, ?)",
        [
            (number, place, seat.kind, seat.name, seat.player, seat.stream, seat.source)
            for place, seat in enumerate(setup.seats)
        ],
    )
    return evolve(setup, number=number or 0)


def advance(
    db: sqlite3.Connection, number: int, seq: int, events: Sequence[Event], deadline: float | None
) -> None:
    """Log events that hand the turn on, with the new turn's deadline."""
    moves.append(db, number, seq, events)
    db.execute("UPDATE games SET deadline = ? WHERE number = ?", (deadline, number))


def finish(
    db: sqlite3.Connection,
    setup: Setup,
    seq: int,
    events: Sequence[Event],
    game: Game,
    now: float,
    today: str,
) -> None:
    """Log the last events together with all that follows from the result."""
    moves.append(db, setup.number, seq, events)
    db.execute(
        "UPDATE games SET finished = ?, deadline = NULL WHERE number = ?", (now, setup.number)
    )
    for seat, (card, place) in enumerate(zip(game.cards, game.places, strict=True)):
        db.execute(
            "UPDATE seats SET total = ?, place = ? WHERE game = ? AND seat = ?",
            (card.total, place, setup.number, seat),
        )
        player = setup.seats[seat].account
        if player and card.complete and seat not in game.hinted:
            scores.add(db, game.rules.id, setup.number, seat, player, card.total, today)


def find(db: sqlite3.Connection, game_id: str) -> Record | None:
    return next(_records(db, "id = ?", game_id), None)


def finished(db: sqlite3.Connection) -> Iterator[Record]:
    return _records(db, "finished IS NOT NULL")


def on_sheet(db: sqlite3.Connection, sheet: str) -> list[Record]:
    return list(_records(db, "sheet = ? AND finished IS NOT NULL", sheet))


def under_way(db: sqlite3.Connection, player: int) -> list[Record]:
    return list(_records(db, f"number IN ({_UNDER_WAY})", player))


def unattended(db: sqlite3.Connection) -> list[Record]:
    """Games that cannot wait for a player to call: live ones, and those of departed guests."""
    live = "SELECT number FROM games WHERE kind = 'live' AND finished IS NULL"
    return list(_records(db, f"number IN ({live} UNION {_UNDER_WAY})", None))


def has_started(db: sqlite3.Connection, player: int, count: int, day: str) -> bool:
    """Whether the player has started `count` games on that day."""
    row = db.execute(
        "SELECT day FROM games WHERE number ="
        " (SELECT DISTINCT game FROM seats WHERE player = ? ORDER BY game DESC LIMIT 1 OFFSET ?)",
        (player, count - 1),
    ).fetchone()
    return bool(row and row[0] == day)


def of_player(db: sqlite3.Connection, player: int, start: int, count: int) -> list[Summary]:
    """Finished games, the newest first."""
    summaries = []
    for game in db.execute(
        "SELECT number, id, day, kind, rules FROM games WHERE number IN (SELECT DISTINCT game"
        " FROM seats WHERE player = ? AND place IS NOT NULL ORDER BY game DESC LIMIT ? OFFSET ?)"
        " ORDER BY number DESC",
        (player, count, start),
    ).fetchall():
        (_, total, place), *others = db.execute(
            "SELECT name, total, place FROM seats WHERE game = ? ORDER BY player IS NOT ?, seat",
            (game["number"], player),
        ).fetchall()
        about = (game["id"], game["day"], Kind(game["kind"]), game["rules"])
        summaries.append(Summary(*about, total, place, tuple(map(tuple, others))))
    return summaries


def _records(db: sqlite3.Connection, where: str, *values: object) -> Iterator[Record]:
    for row in db.execute(f"SELECT * FROM games WHERE {where} ORDER BY number", values):
        number = row["number"]
        seats = tuple(
            Seat(Sitter(kind), *rest)
            for kind, *rest in db.execute(
                "SELECT kind, name, player, source, stream FROM seats WHERE game = ? ORDER BY seat",
                (number,),
            )
        )
        flags = bool(row["public"]), bool(row["rated"])
        terms = Terms(Kind(row["kind"]), RULESETS[row["rules"]], row["clock"], *flags, row["sheet"])
        cup = Cup(row["seed"], row["dice"])
        setup = Setup(row["id"], terms, seats, cup, row["started"], row["day"], number)
        yield Record(setup, moves.of_game(db, number), row["deadline"], row["finished"])
