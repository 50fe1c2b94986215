"""`doorserver play`: the sysop's local mode, which reaches the hall as a door does."""

import argparse
import os

from doorserver.config.places import locate
from doorserver.door.caller import borrowed
from doorserver.door.relay import relay
from doorserver.door.system import system
from doorserver.errors import UsageError
from doorserver.link.wire import NAME_LIMIT


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="play as this caller of the board, with no login")


def run(args: argparse.Namespace) -> None:
    if args.name is not None and not 1 <= len(args.name.strip()) <= NAME_LIMIT:
        raise UsageError(f"--name has 1 to {NAME_LIMIT} characters")
    places = locate(args.config, args.data)
    alias, terminal = (args.name or "").strip(), os.environ.get("TERM", system.TERMINAL_TYPE)[:40]
    with borrowed(None) as caller:
        relay(caller, places, {"way": "local", "alias": alias, "type": terminal}, None, local=True)
