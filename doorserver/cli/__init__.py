"""The `doorserver` command. Each subcommand is a module, imported only when it is asked for.

A module has `arguments(parser)` and `run(args)`, which returns the exit status.
"""

import argparse
import os
import sys
from importlib import import_module
from typing import NoReturn

from doorserver import __version__
from doorserver.errors import Failure

COMMANDS = {
    "serve": "run the server",
    "play": "play in this terminal",
    "door": "run as a BBS door",
    "scores": "print the high scores",
    "export": "print finished games, a JSON line each",
    "verify": "check exported games: the seed, every die, every score",
    "dice-audit": "test the dice for bias",
    "solve": "build the solver's tables",
    "advise": "rank every legal choice in a position",
    "config": "write, check or show the config",
    "admin": "the sysop's tools",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _Misuse(self, message)


class _Misuse(Exception):
    def __init__(self, parser: argparse.ArgumentParser, complaint: str) -> None:
        self.parser, self.complaint = parser, complaint


def add_places(parser: argparse.ArgumentParser) -> None:
    """Give a command, or one of its actions, the two options that all of them take."""
    for flag, kind, what in (
        ("--config", "FILE", "config file"),
        ("--data", "DIR", "data directory"),
    ):
        variable = f"DOORSERVER_{flag[2:].upper()}"
        parser.add_argument(
            flag, metavar=kind, default=argparse.SUPPRESS, help=f"the {what} (or ${variable})"
        )


def endpoint(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def print_names(text: str) -> None:
    """For text with players' names in it, which the locale may not be able to spell."""
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = _Parser(prog="doorserver", description="Yacht-Zee!, the BBS door.")
    parser.add_argument("--version", action="version", version=f"doorserver {__version__}")
    parser.set_defaults(config=None, data=None)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    chosen = [name for name in argv[:1] if name in COMMANDS]
    for name in chosen or COMMANDS:
        command = commands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
        if chosen:
            module = import_module(f"doorserver.cli.{name.replace('-', '_')}")
            module.arguments(command)
            add_places(command)
            command.set_defaults(run=module.run)
    try:
        args = parser.parse_args(argv)
    except _Misuse as misuse:
        if "door" in (chosen or argv):
            import_module("doorserver.cli.door").misused(argv, misuse.complaint)
        argparse.ArgumentParser.error(misuse.parser, misuse.complaint)
    try:
        status: int = args.run(args)
        if sys.stdout:  # a BBS may have closed it
            sys.stdout.flush()
    except Failure as failure:
        print(f"doorserver: {failure}", file=sys.stderr)
        return failure.status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
