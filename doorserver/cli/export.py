"""`doorserver export`: finished games, a JSON line each, with all that `verify` needs."""

import argparse
import json
import sqlite3
from collections.abc import Callable

from doorserver.clock import Clock, in_utc
from doorserver.config.loading import load
from doorserver.config.places import Places, locate
from doorserver.errors import Failure
from doorserver.model.games import Record
from doorserver.model.modes import Seed
from doorserver.rules.record import turns_of
from doorserver.store import daily, games
from doorserver.store.offline import reading


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", metavar="ID", help="only this game")


def run(args: argparse.Namespace) -> None:
    places = locate(args.config, args.data)
    if args.game is not None:
        print(json.dumps(exported(public_game(places, args.game))))
        return
    with reading(places.data) as db:
        secrecy = _secrecy(db, places)
        for record in games.finished(db):
            if not secrecy(record):
                print(json.dumps(exported(record)))


def public_game(places: Places, game_id: str) -> Record:
    """Load a game. Raises Failure, with the reason, unless it is over and its dice are public."""
    with reading(places.data) as db:
        found = games.find(db, game_id) if game_id.isascii() else None
        if found is None:
            raise Failure(f"there is no game {game_id!r}; `doorserver scores` lists ids")
        if secret := _secrecy(db, places)(found):
            raise Failure(f"game {game_id} {secret}")
    return found


def _secrecy(db: sqlite3.Connection, places: Places) -> Callable[[Record], str]:
    """A function that says why a game is secret, or "" if it is not."""
    open_from = daily.first_open_day(Clock().now(), load(places).board.timezone)
    closed, in_play = daily.closed_days(db), games.sheets_in_play(db)

    def why(record: Record) -> str:
        setup = record.setup
        if record.finished is None or setup.terms.sheet in in_play:
            return "is still being played, so its seed is secret"
        is_open = setup.day >= open_from and setup.day not in closed
        if setup.terms.mode.seed is Seed.THE_DAYS and is_open:
            return "is a daily game, secret until an hour after its day ends"
        return ""

    return why


def exported(record: Record) -> dict[str, object]:
    setup, game = record.setup, record.replayed()
    return {
        "id": setup.id,
        "rules": game.rules.id,
        "kind": setup.terms.mode.id,
        **({"event": setup.terms.sheet} if setup.terms.mode.in_rounds else {}),
        "started": in_utc(setup.started),
        "finished": in_utc(record.finished or 0),
        "dice": setup.cup.method,
        "hash": setup.cup.hash,
        "seed": setup.cup.seed.hex(),
        "players": [
            {"name": seat.name, "total": card.total, "place": place, "stream": seat.stream}
            | ({"void": void} if void else {})
            for seat, card, (place, void) in zip(
                setup.seats, game.cards, record.results, strict=True
            )
        ],
        **turns_of(record.events),
    }
