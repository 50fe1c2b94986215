"""`doorserver export`: finished games, a JSON line each, with all that `verify` needs."""

import argparse
import json
from datetime import UTC, datetime

from doorserver.config.places import locate
from doorserver.errors import Failure
from doorserver.rules.record import turns_of
from doorserver.store import games
from doorserver.store.offline import reading
from doorserver.store.records import Record


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", metavar="ID", help="only this game")


def run(args: argparse.Namespace) -> int:
    with reading(locate(args.config, args.data).data) as db:
        if args.game is None:
            for record in games.finished(db):
                print(json.dumps(exported(record)))
            return 0
        found = games.find(db, args.game) if args.game.isascii() else None
    if found is None:
        raise Failure(f"there is no game {args.game!r}; `doorserver scores` lists ids")
    if found.finished is None:
        raise Failure(f"game {args.game} is still being played, so its seed is secret")
    print(json.dumps(exported(found)))
    return 0


def exported(record: Record) -> dict[str, object]:
    setup, game = record.setup, record.replayed()
    return {
        "id": setup.id,
        "rules": game.rules.id,
        "kind": setup.terms.kind,
        "started": _moment(setup.started),
        "finished": _moment(record.finished or 0),
        "dice": setup.cup.method,
        "hash": setup.cup.hash,
        "seed": setup.cup.seed.hex(),
        "players": [
            {"name": seat.name, "total": card.total, "place": place, "stream": seat.stream}
            for seat, card, place in zip(setup.seats, game.cards, game.places, strict=True)
        ],
        **turns_of(record.events),
    }


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
