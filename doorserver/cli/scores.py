"""`doorserver scores`: the high scores, whether or not a server is running."""

import argparse
import json
import sys

from doorserver.cli import print_names
from doorserver.clock import Clock, day_of
from doorserver.config.loading import load
from doorserver.config.places import locate
from doorserver.errors import UsageError
from doorserver.link.client import has_joined
from doorserver.model.names import column
from doorserver.model.rows import PERIODS
from doorserver.rules.rulesets import RULESETS
from doorserver.store import daily, scores
from doorserver.store.file import FILE_NAME
from doorserver.store.offline import reading
from doorserver.text import width

_JOINED = (
    "This board's callers play on a hub, which keeps their scores: L in `doorserver play` shows"
    " them. This command lists only the games of this board's own server."
)


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", choices=RULESETS, help="the ruleset (default: the config's)")
    parser.add_argument("--period", choices=PERIODS, default="all")
    parser.add_argument("--top", metavar="N", type=int, help="how many (default: game.top_scores)")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    if args.top is not None and not 1 <= args.top <= scores.LONGEST:
        raise UsageError(f"--top must be from 1 to {scores.LONGEST}")
    places = locate(args.config, args.data)
    config = load(places)
    rules = args.rules or config.game.rules
    with reading(places.data) as db:
        closed = daily.closed_days(db)
        today = daily.first_not_closed(day_of(Clock().now(), config.board.timezone), closed)
        within = scores.span(args.period, today)
        entries = scores.top(db, rules, within, 0, args.top or config.game.top_scores)
    if is_member := has_joined(places.data):
        print(_JOINED, file=sys.stderr if args.json else sys.stdout)
    if args.json:
        print(json.dumps([entry.public() for entry in entries], indent=2))
        return
    if is_member and not entries:
        return
    widest = max((width(entry.name) for entry in entries), default=0)
    rows = [
        f"{entry.rank:3}  {column(entry.name, widest)}  {entry.score:4}  {entry.day}  {entry.game}"
        for entry in entries
    ] or ["None yet."]
    if not (places.data / FILE_NAME).exists():
        rows.append(f"There is no database in {places.data}")
    print_names("\n".join([f"High scores, {rules} rules {within}".rstrip(), *rows]))
