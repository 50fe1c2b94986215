"""Games: starting one, moving it on, and finding it again."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from doorserver.model.games import Bot, Ghost, Local, Person, Record, Seat, Setup, Terms, Void
from doorserver.model.modes import EVENT, MODES, Lateness
from doorserver.model.players import GUEST_REALM, Rating
from doorserver.model.rows import Summary
from doorserver.rules.dice import Cup
from doorserver.rules.game import Event, Held, Rolled
from doorserver.rules.rulesets import RULESETS
from doorserver.store import moves, sql

_UNDER_WAY = "SELECT game FROM seats WHERE place IS NULL AND source = '' AND player IS ?"
# A player's record is against other accounts, so each result is listed against the best of those.
_CHIEF_RIVAL_FIRST = (
    "void, (kind = 'person' AND EXISTS (SELECT 1 FROM accounts WHERE id = player)) DESC,"
    " place, seat"
)


def create(db: sqlite3.Connection, setup: Setup, deadline: float | None) -> Setup:
    """Store a game. Returns it with its number, and with each player's name as it is now."""
    terms, cup = setup.terms, setup.cup
    number = db.execute(
        "INSERT INTO games (id, kind, rules, clock, public, rated, sheet, dice, seed, started,"
        " day, deadline, logged, table_number) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(setup.id, terms.mode.id, terms.rules.id, terms.clock, terms.public, terms.rated),
            *(terms.sheet, cup.method, cup.seed, setup.started, setup.day, deadline),
            *(terms.logged, setup.table),
        ),
    ).lastrowid
    assert number
    db.executemany(
        "INSERT INTO seats (game, seat, name, player, stream, kind, source)"
        " VALUES (?1, ?2, coalesce((SELECT name FROM players WHERE id = ?4 AND ?6 = 'person'), ?3),"
        " (SELECT id FROM players WHERE id = ?4), ?5, ?6, ?7)",
        [
            (number, place, seat.name, seat.player, seat.stream, *_kind_and_source(seat))
            for place, seat in enumerate(setup.seats)
        ],
    )
    return evolve(setup, number=number, seats=tuple(map(_seat, _seat_rows(db, number))))


def advance(
    db: sqlite3.Connection, number: int, seq: int, events: Sequence[Event], deadline: float | None
) -> None:
    """Log events that hand the turn on, with the new turn's deadline."""
    moves.append(db, number, seq, events)
    db.execute("UPDATE games SET deadline = ? WHERE number = ?", (deadline, number))


def visit(db: sqlite3.Connection, number: int, now: float) -> None:
    db.execute("UPDATE games SET visited = ? WHERE number = ?", (now, number))


def hold(db: sqlite3.Connection, holds: Iterable[tuple[int, int, Held]]) -> None:
    """Store holds. Each is a game's number, its count of events, and the dice held after those."""
    db.executemany(
        "UPDATE games SET held_at = ?, held = ? WHERE number = ?",
        [(seq, moves.bits_of(held), number) for number, seq, held in holds],
    )


def find(db: sqlite3.Connection, game_id: str) -> Record | None:
    return next(_records(db, "id = ?", game_id), None)


def finished(db: sqlite3.Connection) -> Iterator[Record]:
    return _records(db, "finished IS NOT NULL")


def finished_by(db: sqlite3.Connection, player: int) -> list[Record]:
    where = "finished AND number IN (SELECT game FROM seats WHERE player = ?)"
    return list(_records(db, where, player))


def on_sheet(db: sqlite3.Connection, sheet: str) -> list[Record]:
    return list(_records(db, "sheet = ? AND finished IS NOT NULL", sheet))


def of_event(db: sqlite3.Connection, event: str) -> list[Record]:
    """Every card of an event. Each game's sheet is the event's id, a slash and its number."""
    return list(_records(db, "sheet BETWEEN ?1 || '/1' AND ?1 || '/9'", event))


def sheets_in_play(db: sqlite3.Connection) -> set[str]:
    """The sheets of the events' games in which somebody has turns left."""
    query = "SELECT sheet FROM games WHERE kind = ? AND finished IS NULL"
    return set(sql.column(db, query, EVENT.id))


def under_way(db: sqlite3.Connection, player: int) -> list[Record]:
    return list(_records(db, f"number IN ({_UNDER_WAY})", player))


def with_a_vacant_seat(db: sqlite3.Connection, also: Iterable[int] = ()) -> list[Record]:
    """Games under way in which a seat has become nobody's, and those with these numbers."""
    numbers = {*also, *sql.column(db, _UNDER_WAY, None)}
    return [record for number in numbers for record in _records(db, "number = ?", number)]


def unattended(db: sqlite3.Connection) -> list[Record]:
    """Games that cannot wait for a player to call: live ones, and those with a vacant seat."""
    live = [
        f"SELECT number FROM games WHERE kind = '{mode.id}' AND finished IS NULL"
        for mode in MODES.values()
        if mode.lateness is Lateness.TURN_IS_PLAYED
    ]
    return list(_records(db, f"number IN ({' UNION '.join([*live, _UNDER_WAY])})", None))


def has_started(db: sqlite3.Connection, player: int, count: int, day: str) -> bool:
    """Whether the player has started `count` games on that day."""
    query = (
        "SELECT count(*) FROM games WHERE day = ? AND number IN"
        " (SELECT game FROM seats WHERE player = ? GROUP BY game ORDER BY game DESC LIMIT ?)"
    )
    return sql.value(db, query, day, player, count, default=0) >= count


def of_player(db: sqlite3.Connection, player: int, start: int, count: int) -> list[Summary]:
    """A player's finished games, the newest first."""
    summaries = []
    for game in db.execute(
        "SELECT number, id, coalesce(dated, day) AS day, kind, rules FROM games"
        " WHERE number IN (SELECT DISTINCT game"
        " FROM seats WHERE player = ? AND place IS NOT NULL ORDER BY game DESC LIMIT ? OFFSET ?)"
        " ORDER BY number DESC",
        (player, count, start),
    ).fetchall():
        own, *others = db.execute(
            "SELECT name, total, place, seat, void FROM seats WHERE game = ?1"
            " ORDER BY seat != (SELECT min(seat) FROM seats WHERE game = ?1 AND player = ?2),"
            f" {_CHIEF_RIVAL_FIRST}",
            (game["number"], player),
        ).fetchall()
        about = (game["id"], game["day"], game["kind"], game["rules"])
        result = (own["seat"], own["total"], own["place"])
        rival = others[0][:3] if others else None
        query = "SELECT seat FROM moves WHERE game = ? AND kind = 'left'"
        gone = sql.column(db, query, game["number"])
        forfeit = any(row["seat"] in gone for row in (own, *others[:1]))
        void = Void(own["void"])
        summaries.append(Summary(*about, *result, void, 1 + len(others), rival, forfeit))
    return summaries


def _records(db: sqlite3.Connection, where: str, *values: object) -> Iterator[Record]:
    for row in db.execute(f"SELECT * FROM games WHERE {where} ORDER BY number", values):
        number = row["number"]
        seat_rows = _seat_rows(db, number)
        seats = tuple(map(_seat, seat_rows))
        flags = bool(row["public"]), bool(row["rated"]), row["sheet"], bool(row["logged"])
        terms = Terms(MODES[row["kind"]], RULESETS[row["rules"]], row["clock"], *flags)
        cup, began = Cup(row["seed"], row["dice"]), (row["started"], row["day"])
        setup = Setup(row["id"], terms, seats, cup, *began, number, row["table_number"])
        events = moves.of_game(db, number)
        rolled_since = any(isinstance(event, Rolled) for event in events[row["held_at"] :])
        yield Record(
            setup,
            events,
            row["deadline"],
            row["finished"],
            row["visited"] or setup.started,
            tuple((seat["place"], Void(seat["void"])) for seat in seat_rows if seat["place"]),
            row["dated"] or "",
            None if row["held"] is None or rolled_since else moves.HOLDS[row["held"]],
        )


def _seat_rows(db: sqlite3.Connection, game: int) -> list[sqlite3.Row]:
    return db.execute(
        "SELECT kind, seats.name, player, source, stream, rating, rated, realm, place, void"
        " FROM seats LEFT JOIN players ON id = player WHERE game = ? ORDER BY seat",
        (game,),
    ).fetchall()


def _kind_and_source(seat: Seat) -> tuple[str, str]:
    match seat:
        case Person():
            return "person", ""
        case Local():
            return "local", ""
        case Bot():
            return "bot", seat.level
        case Ghost():
            return "ghost", f"{seat.game}:{seat.seat}"


def _seat(row: sqlite3.Row) -> Seat:
    kind, name, player, source, stream, rating, rated, realm, *_ = row
    match kind:
        case "person":
            return Person(name, player, stream, str(Rating(rating, rated)), realm == GUEST_REALM)
        case "local":
            return Local(name, player, stream)
        case "bot":
            return Bot(name, source, stream)
    game, _, seat = source.partition(":")
    return Ghost(name, game, int(seat), stream)
