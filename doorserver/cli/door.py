"""`doorserver door`: read the BBS's drop file, and relay its caller to the server."""

import argparse
import json
import os
import sys
from contextlib import suppress

from doorserver.config.places import locate
from doorserver.door import dropfile, log
from doorserver.door.caller import CallerConnection, borrowed
from doorserver.door.dropfile import DropFile
from doorserver.door.relay import relay
from doorserver.door.system import system
from doorserver.errors import Failure
from doorserver.link import wire

# Several BBSes stop relaying the moment the door exits, and would lose its last words.
FAREWELL_SECONDS = 2
FAILURE_SECONDS = 8
_NO_CONNECTION = (
    "the door has no line: its standard input or output leads nowhere, and it was given no socket."
    " In the BBS's settings for the door, make the I/O method Standard (stdio); or, for Socket,"
    " make the drop file type DOOR32.SYS and leave out --stdio, or pass --socket FD"
)
_CHECKED = ("handle", "node", "minutes_left", "ansi", "rows", "socket", "user")


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "drop", metavar="FILE", nargs="?", help="the drop file or its directory (or $BBSDEV_DRP)"
    )
    parser.add_argument("--check", action="store_true", help="only print what it says, as JSON")
    channel = parser.add_mutually_exclusive_group()
    channel.add_argument("--stdio", action="store_true", help="use stdio, whatever the file says")
    channel.add_argument("--socket", metavar="FD", type=int, help="use this inherited socket")
    parser.add_argument(
        "--charset",
        choices=("cp437", "utf-8", "ascii", "petscii"),
        help="what to send (default: cp437, unless the terminal shows that it takes utf-8)",
    )


def misused(argv: list[str], complaint: str) -> None:
    """Log a wrong command line, as a BBS seldom shows its sysop what a door has printed."""
    lenient = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--config", "--data"):
        lenient.add_argument(flag, nargs="?")
    places = lenient.parse_known_args(argv)[0]
    log.failed(places.config, places.data, f"wrong command line: {complaint}")


def run(args: argparse.Namespace) -> int:
    if args.check:
        drop = _read(args)
        print(json.dumps({name: getattr(drop, name) for name in _CHECKED}))
        return 0
    try:
        return _play(args)
    except Exception as error:
        log.failed(args.config, args.data, f"fault: {error!r}")
        raise


def _play(args: argparse.Namespace) -> int:
    failure = socket = drop = None
    try:
        socket = _socket(args, args.socket)  # first, so that a bad file is explained on it
        drop = _read(args)
        socket = _socket(args, drop.socket) if socket is None else socket
        if socket is None and _no_stdio():
            raise Failure(_NO_CONNECTION)
    except Failure as error:
        failure = error
        _tell_the_sysop(args, failure, on_screen=1)
        if socket is None and _no_stdio():
            return failure.status
    with borrowed(socket) as caller:
        synchronet_commodore = drop is not None and drop.charset == "petscii"
        caller.petscii = args.charset == "petscii" or (
            synchronet_commodore and not args.charset and _is_untranslated(args)
        )
        caller.synchronet_keys = caller.petscii and synchronet_commodore
        try:
            if drop and not failure:
                _relay(args, drop, caller)
        except Failure as error:
            failure = error
            _tell_the_sysop(args, failure, on_screen=caller.screen)
        if failure:
            caller.say(f"doorserver: {failure}")
        caller.say("Press a key to return to the board.")
        caller.pause(FAILURE_SECONDS if failure else FAREWELL_SECONDS)
    return failure.status if failure else 0


def _relay(args: argparse.Namespace, drop: DropFile, caller: CallerConnection) -> None:
    if drop.seconds_left == 0:
        log.failed(args.config, args.data, "the drop file gives the caller no time")
    charset = args.charset or system.charset_of(caller.screen) or drop.charset or ""
    call: wire.Fields = {
        "way": "door",
        "alias": drop.handle,
        "user": drop.user or "",
        "stable": drop.stable,
        "level": drop.level or 0,
        "charset": "petscii" if caller.petscii else charset if drop.ansi else "plain",
    }
    # Rows alone are DOOR.SYS's page length, which says when to pause and not what fits.
    if drop.columns and drop.rows:
        call |= {"columns": drop.columns, "rows": drop.rows}
    relay(caller, locate(args.config, args.data), call, drop.seconds_left)


def _is_untranslated(args: argparse.Namespace) -> bool:
    """Whether Synchronet leaves PETSCII alone. On Unix it sets $TERM only if it does not."""
    if os.environ.get("TERM") != "dumb":
        return True
    advice = "in the door's I/O method, set Translate Character Set to No (Synchronet 3.22)"
    log.failed(args.config, args.data, f"a Commodore got plain text; for PETSCII, {advice}")
    return False


def _read(args: argparse.Namespace) -> DropFile:
    return dropfile.read(dropfile.find(args.drop, os.environ), os.environ)


def _socket(args: argparse.Namespace, claimed: int | None) -> int | None:
    """The socket to use, or None for stdio. Ask before opening what could take its number."""
    if args.stdio or claimed is None:
        return None
    if system.is_socket(claimed):
        return claimed
    if args.socket is not None or _no_stdio() or not system.stdio_may_be_the_socket():
        raise Failure(f"descriptor {claimed} is not an open socket; check the door's I/O method")
    return None


def _no_stdio() -> bool:
    return sys.stdin is None or sys.stdout is None or any(map(system.leads_nowhere, (0, 1)))


def _tell_the_sysop(args: argparse.Namespace, failure: Failure, on_screen: int) -> None:
    """Log a failure, and print it on standard error unless the caller sees that too."""
    log.failed(args.config, args.data, str(failure))
    if not _is_same_file(2, on_screen):
        with suppress(OSError):
            print(f"doorserver: {failure}", file=sys.stderr)


def _is_same_file(descriptor: int, other: int) -> bool:
    try:
        return os.path.samestat(os.stat(descriptor), os.stat(other))
    except OSError:
        return False
