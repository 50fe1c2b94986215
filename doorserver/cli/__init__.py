"""The `doorserver` command. Each subcommand is a module, imported only when it is asked for.

A module has `arguments(parser)` and `run(args)`, which returns the exit status, or None for 0.
"""

import argparse
import gc
import os
import sys
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from doorserver import __version__
from doorserver.errors import Failure

COMMANDS = {
    "serve": "run the server",
    "play": "play in this terminal",
    "door": "run as a BBS door",
    "join": "send this board's callers to a hub, by its invitation",
    "scores": "print the high scores",
    "export": "print finished games, a JSON line each",
    "verify": "check exported games: the seed, every die, every score",
    "dice-audit": "test the dice for bias",
    "solve": "build the solver's tables",
    "advise": "rank every legal choice in a position",
    "review": "review a finished game: luck, mistakes and the chance to win",
    "config": "write, check or show the config",
    "admin": "the sysop's tools",
}
_USE_NUMPY = ("solve", "advise", "review")


def add_places(parser: argparse.ArgumentParser) -> None:
    """Give a command, or one of its actions, the two options that all of them take."""
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--config", metavar="FILE", help="the config file (or $DOORSERVER_CONFIG)")
    add("--data", metavar="DIR", help="the data directory (or $DOORSERVER_DATA)")


def print_names(text: str) -> None:
    """Print text that has players' names in it, which the locale may not be able to spell."""
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def _replace_closed_streams() -> None:
    """Open the null device for each closed stream: in order, so that it takes the same number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, errors="replace"))  # noqa: SIM115


def _module_of(command: str) -> ModuleType:
    """Import a command. The collector would spend a third of its time on what is never garbage."""
    gc.disable()
    if command in _USE_NUMPY:
        from doorserver.solver.build import use_one_thread

        use_one_thread()  # before the module imports numpy
    module = import_module(f"doorserver.cli.{command.replace('-', '_')}")
    gc.freeze()
    gc.enable()
    return module


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    chosen = [name for name in argv[:1] if name in COMMANDS]
    for_a_door = "door" in (chosen or argv)  # also if a sysop has put the options before it
    if not for_a_door:  # a door looks at what its BBS has left open
        _replace_closed_streams()

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            if for_a_door:
                import_module("doorserver.cli.door").misused(argv, message)
            super().error(message)

    parser = Parser(prog="doorserver", description="Yacht-Zee!, the BBS door.")
    parser.add_argument("--version", action="version", version=f"doorserver {__version__}")
    parser.set_defaults(config=None, data=None)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in chosen or COMMANDS:
        command = commands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
        if chosen:
            module = _module_of(name)
            module.arguments(command)
            add_places(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        status: int = args.run(args) or 0
        if sys.stdout:  # a door's BBS may have closed it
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
