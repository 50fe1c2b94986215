"""`doorserver export`: finished games, a JSON line each, with all that `verify` needs."""

import argparse
import json

from doorserver.clock import Clock, in_utc
from doorserver.config.loading import load
from doorserver.config.places import locate
from doorserver.errors import Failure
from doorserver.model.games import Record, Setup
from doorserver.model.modes import Seed
from doorserver.rules.record import turns_of
from doorserver.store import daily, games
from doorserver.store.offline import reading


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", metavar="ID", help="only this game")


def run(args: argparse.Namespace) -> int:
    places = locate(args.config, args.data)
    open_from = daily.first_open_day(Clock().now(), load(places).board.timezone)
    with reading(places.data) as db:
        closed, in_play = daily.closed_days(db), games.sheets_in_play(db)

        def is_sealed(setup: Setup) -> bool:
            is_open = setup.day >= open_from and setup.day not in closed
            return setup.terms.mode.seed is Seed.THE_DAYS and is_open

        if args.game is None:
            for record in games.finished(db):
                if not (is_sealed(record.setup) or record.setup.terms.sheet in in_play):
                    print(json.dumps(exported(record)))
            return 0
        found = games.find(db, args.game) if args.game.isascii() else None
    if found is None:
        raise Failure(f"there is no game {args.game!r}; `doorserver scores` lists ids")
    if found.finished is None or found.setup.terms.sheet in in_play:
        raise Failure(f"game {args.game} is still being played, so its seed is secret")
    if is_sealed(found.setup):
        raise Failure(f"game {args.game} is a daily game, secret until an hour after its day ends")
    print(json.dumps(exported(found)))
    return 0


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
