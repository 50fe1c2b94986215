"""`doorserver door`: read the BBS's drop file, and relay its caller to the server."""

import argparse
import json
import os
import sys
from contextlib import suppress

from doorserver.config.places import locate
from doorserver.door import dropfile
from doorserver.errors import Failure, UsageError

# Several BBSes stop relaying the moment the door exits, and would lose its last words.
FAREWELL_SECONDS = 2
FAILURE_SECONDS = 8
_CHECKED = ("handle", "node", "minutes_left", "ansi", "rows", "socket")


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drop", metavar="FILE", nargs="?", help="the drop file or its directory (or $BBSDEV_DRP)"
    )
    parser.add_argument("--check", action="store_true", help="only print what it says, as JSON")
    channel = parser.add_mutually_exclusive_group()
    channel.add_argument("--stdio", action="store_true", help="use stdio, whatever the file says")
    channel.add_argument("--socket", metavar="FD", type=int, help="use this inherited socket")
    parser.add_argument(
        "--charset", choices=("cp437", "utf-8", "ascii"), help="what to send (default: cp437)"
    )


def run(args: argparse.Namespace) -> int:
    if args.check:
        drop = _read(args)
        print(json.dumps({name: getattr(drop, name) for name in _CHECKED}))
        return 0
    if sys.platform == "win32":
        raise UsageError("the door needs Unix; on Windows, run `serve` and call it by RLogin")
    from doorserver.door.line import borrowed
    from doorserver.door.relay import relay

    failure = socket = None
    try:
        socket = _socket(args, args.socket)  # first, so that a bad file is explained on it
        drop = _read(args)
        socket = _socket(args, drop.socket) if socket is None else socket
    except Failure as error:
        failure = error
        _record(args, failure, on_screen=1)
    with borrowed(socket) as line:
        try:
            if not failure:
                charset = (args.charset or drop.charset or "cp437") if drop.ansi else "plain"
                call = {"way": "door", "alias": drop.handle, "charset": charset}
                relay(line, locate(args.config, args.data), dict(call), drop.seconds_left)
        except Failure as error:
            failure = error
            _record(args, failure, on_screen=line.writes)
        if failure:
            line.say(f"doorserver: {failure}")
        line.take()
        line.say("Press a key to return to the board.")
        line.wait(None, FAILURE_SECONDS if failure else FAREWELL_SECONDS, for_key=True)
    return failure.status if failure else 0


def _read(args: argparse.Namespace) -> dropfile.Drop:
    return dropfile.read(dropfile.find(args.drop, os.environ), os.environ)


def _socket(args: argparse.Namespace, claimed: int | None) -> int | None:
    """Asked before the door opens anything, which could take the number that the file gives."""
    from doorserver.door.line import is_socket

    if args.stdio or claimed is None:
        return None
    if is_socket(claimed):
        return claimed
    if args.socket is not None or _same(0, os.devnull):
        raise Failure(f"descriptor {claimed} is not an open socket; check the door's I/O method")
    return None


def _record(args: argparse.Namespace, failure: Failure, on_screen: int) -> None:
    """For the sysop: in the doors' log, and on standard error unless the caller sees that too."""
    from doorserver.door import log

    with suppress(Failure):
        log.note(locate(args.config, args.data).make_data(as_owner=True), str(failure))
    if not _same(2, on_screen):
        with suppress(OSError):
            print(f"doorserver: {failure}", file=sys.stderr)


def _same(descriptor: int, other: int | str) -> bool:
    try:
        return os.path.samestat(os.stat(descriptor), os.stat(other))
    except OSError:
        return False
