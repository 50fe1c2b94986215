"""`doorserver admin`: the sysop's tools, through the running server or with none."""

import argparse
import sys
from collections.abc import Callable

from doorserver.cli import add_places, print_names
from doorserver.cli.admin import copies, hub, people, server
from doorserver.config.places import Places, locate
from doorserver.link.client import has_joined
from doorserver.rules.rulesets import RULESETS

ActionHandler = Callable[[argparse.Namespace, Places], str]  # returns what to print
_JOINED = (
    "note: this board's callers play on a hub, which `admin` does not reach. `doorserver join`"
    " tries it, and % in `doorserver play` lists, kicks and bans your callers there."
)


def arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def add(name: str, action: ActionHandler, summary: str, *words: str) -> argparse.ArgumentParser:
        """A word such as "[NAME]" is optional."""
        command = actions.add_parser(name, help=summary, description=summary)
        for word in words:
            shown = word.strip("[]")
            command.add_argument(shown.lower(), metavar=shown, nargs="?" if shown != word else None)
        if name in ("status", "who", "players", "boards"):
            command.add_argument("--json", action="store_true", help="print JSON")
        else:
            command.add_argument("--yes", action="store_true", help="ask no questions")
        add_places(command)
        command.set_defaults(action=action, command=name, words=words)
        return command

    add("status", server.status, "say whether the server is running; exits 1 if it is not")
    add("selftest", server.selftest, "call each way in as far as the title; exits 1 if one fails")
    add("who", server.who, "list the callers who are on")
    add("players", people.listed, "list the players, or those who match some text", "[TEXT]")
    say = add("say", server.say, "show a message to every caller")
    say.add_argument("text", metavar="TEXT", nargs="+")
    add("kick", server.as_typed, "hang up on a caller", "NAME")
    for name, summary in (
        ("ban", "ban a player, an address or a network; alone, list the bans"),
        ("unban", "lift a ban"),
    ):
        banning = add(name, people.ban, summary, "[TARGET]")
        banning.add_argument("--name", help="a player, even if their name reads as an address")
    add("grant", people.grant, "give a player the sysop's menu; alone, list who has it", "[NAME]")
    add("revoke", people.as_typed, "take the sysop's menu from a player", "NAME")
    add("passwd", people.passwd, "set a password, asked for or read from standard input", "NAME")
    add("rename", people.as_typed, "change a player's name", "OLD", "NEW")
    add("delete", people.delete, "delete a player and their scores", "NAME")
    add("merge", people.merge, "make one player of two; the first is then gone", "FROM", "INTO")
    add("retag", people.retag, "move a board's players to another tag", "OLD", "NEW")
    add(
        "forget-numbers",
        people.forget_numbers,
        "for a board that has renumbered its users",
        "[TAG]",
    )
    invite = add("invite", hub.invite, "let a board's door join this hub", "TAG")
    invite.add_argument(
        "--address", metavar="HOST[:PORT]", required=True, help="where that board is to call"
    )
    add("uninvite", hub.uninvite, "shut an invited board out, and keep its players", "TAG")
    add("boards", hub.boards, "list the invited boards")
    add("remove-score", people.remove_score, "remove one high score", "GAME", "[NAME]")
    reset = add("reset-scores", people.reset_scores, "remove all the high scores")
    reset.add_argument("--rules", choices=RULESETS, help="only this ruleset's")
    reset.add_argument(
        "--keep-champions", action="store_true", help="keep the winners of past days and months"
    )
    add("backup", copies.back_up, "copy the board to one file, or into a directory", "FILE")
    restore = add("restore", copies.restore, "put a backup in the database's place", "FILE")
    restore.add_argument(
        "--as-it-was",
        action="store_true",
        help="also take the backup's bans, grants, passwords, keys and invitations",
    )
    add("reload", server.as_typed, "apply a changed config, dropping nobody")
    add("stop", server.stop, "stop the server, and send door callers back to their board")


def run(args: argparse.Namespace) -> int:
    places = locate(args.config, args.data)
    if has_joined(places.data):
        print(_JOINED, file=sys.stderr)
    print_names(args.action(args, places))
    return 0
