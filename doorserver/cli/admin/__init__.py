"""`doorserver admin`: the sysop's tools, through the running server or with none."""

import argparse
import getpass
import sys
from collections.abc import Callable, Iterable

from doorserver.cli import add_places, print_names
from doorserver.cli.admin import actions
from doorserver.config.places import Places, locate
from doorserver.errors import Failure, UsageError
from doorserver.hall.admin.arguments import STANDARD_INPUT
from doorserver.hall.admin.commands import COMMANDS
from doorserver.link.client import has_joined

ActionHandler = Callable[[argparse.Namespace, Places], str]  # returns what to print
_PASSWORD_BYTES = 4096  # read from standard input
_JOINED = (
    "note: this board's callers play on a hub, which `admin` does not reach. `doorserver join`"
    " tries it, and % in `doorserver play` lists, kicks and bans your callers there."
)
_OPTIONS = {
    "--json": "print JSON",
    "--yes": "ask no questions",
    "--name": "a player, even if their name reads as an address",
    "--rules": "only this ruleset's",
    "--keep-champions": "keep the winners of past days and months",
    "--address": "where that board is to call",
    "--as-it-was": "also take the backup's bans, grants, passwords, keys and invitations",
}


def arguments(parser: argparse.ArgumentParser) -> None:
    parsers = parser.add_subparsers(required=True, metavar="ACTION")

    def add(name: str, action: ActionHandler, summary: str, *words: str) -> None:
        subparser = parsers.add_parser(name, help=summary, description=summary)
        for word in words if "--json" in words else (*words, "--yes"):
            _declare(subparser, word)
        add_places(subparser)
        subparser.set_defaults(action=action, command=name, words=words)

    add(
        "status",
        actions.status,
        "say whether the server is running; exits 1 if it is not",
        "--json",
    )
    add("selftest", actions.selftest, "call each way in as far as the title; exits 1 if one fails")
    add("who", actions.who, "list the callers who are on", "--json")
    add("players", actions.players, "list the players, or those who match", "[TEXT]", "--json")
    for command in COMMANDS.values():
        if command.summary:
            words = (word for argument in command.arguments for word in argument.words)
            add(command.name, _from_the_table, command.summary, *words)
    add(
        "invite", actions.invite, "let a board's door join this hub", "TAG", "--address HOST[:PORT]"
    )
    add("uninvite", actions.uninvite, "shut an invited board out, and keep its players", "TAG")
    add("boards", actions.boards, "list the invited boards", "--json")
    add("backup", actions.back_up, "copy the board to one file, or into a directory", "FILE")
    add("restore", actions.restore, "put a backup in the database's place", "FILE", "--as-it-was")
    add("reload", actions.reload, "apply a changed config, dropping nobody")
    add("stop", actions.stop, "stop the server, and send door callers back to their board")


def run(args: argparse.Namespace) -> int:
    places = locate(args.config, args.data)
    if has_joined(places.data):
        print(_JOINED, file=sys.stderr)
    print_names(args.action(args, places))
    return 0


def _declare(parser: argparse.ArgumentParser, word: str) -> None:
    option, _, value = word.partition(" ")
    if value:
        required = option == "--address"
        parser.add_argument(option, metavar=value, required=required, help=_OPTIONS[option])
    elif option in _OPTIONS:
        parser.add_argument(option, action="store_true", help=_OPTIONS[option])
    elif word != STANDARD_INPUT:
        count = {"]": "?", ".": "+"}.get(word[-1])
        parser.add_argument(_attribute(word), metavar=word.strip("[]."), nargs=count)


def _attribute(word: str) -> str:
    return word.partition(" ")[0].strip("-[].").lower().replace("-", "_")


def _from_the_table(args: argparse.Namespace, places: Places) -> str:
    """Terms that change under the question are shown again."""
    words, agreed = list(_typed(args)), None
    if args.yes or not COMMANDS[args.command].grave:
        return str(actions.carry_out(places, args.command, *words))
    while (asked := actions.carry_out(places, "ask", args.command, *words))[1:] != agreed:
        if agreed:
            print("\nThe terms have just changed: read them again.\n", file=sys.stderr)
        question, *agreed = asked
        actions.confirm(args, question, agreed)
    return str(actions.carry_out(places, args.command, *words, *agreed)).partition("\n")[0]


def _typed(args: argparse.Namespace) -> Iterable[object]:
    for word in args.words:
        value = _password() if word == STANDARD_INPUT else getattr(args, _attribute(word))
        value = " ".join(value) if isinstance(value, list) else value
        yield actions.readable(value) if isinstance(value, str) else value


def _password() -> str:
    try:
        if not sys.stdin.isatty():
            return sys.stdin.buffer.readline(_PASSWORD_BYTES).rstrip(b"\r\n").decode()
        if (password := getpass.getpass("New password: ")) != getpass.getpass("Again: "):
            raise Failure("the two passwords differ, so nothing was changed")
    except (UnicodeError, EOFError):
        raise UsageError("the password must be one line of UTF-8 text") from None
    return password
