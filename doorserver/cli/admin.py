"""`doorserver admin`: the sysop's tools, through the running server or with none."""

import argparse
import getpass
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from doorserver.cli import add_places, admin_hub, listing, orders, print_names
from doorserver.config.hosts import endpoint
from doorserver.config.places import Places, locate
from doorserver.errors import Failure, UsageError
from doorserver.link.client import Client, has_joined
from doorserver.rules.rulesets import RULESETS
from doorserver.store import backups, members, merging, players, restoring, roster
from doorserver.store.offline import reading
from doorserver.sysop.claim import claim, running_server

ActionHandler = Callable[[argparse.Namespace, Places], str]
_PASSWORD_BYTES = 4096  # read from standard input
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

    add("status", _status, "say whether the server is running; exits 1 if it is not")
    add("who", _who, "list the callers who are on")
    add("players", _players, "list the players, or those who match some text", "[TEXT]")
    add("say", _say, "show a message to every caller").add_argument(
        "text", metavar="TEXT", nargs="+"
    )
    add("kick", _live, "hang up on a caller", "NAME")
    for banning in (
        add("ban", _ban, "ban a player, an address or a network; alone, list the bans", "[TARGET]"),
        add("unban", _ban, "lift a ban", "[TARGET]"),
    ):
        banning.add_argument("--name", help="a player, even if their name reads as an address")
    add("grant", _grant, "give a player the sysop's menu; alone, list who has it", "[NAME]")
    add("revoke", _change, "take the sysop's menu from a player", "NAME")
    add("passwd", _passwd, "set a password, asked for or read from standard input", "NAME")
    add("rename", _change, "change a player's name", "OLD", "NEW")
    add("delete", _delete, "delete a player and their scores", "NAME")
    add("merge", _merge, "make one player of two; the first is then gone", "FROM", "INTO")
    add("retag", _retag, "move a board's players to another tag", "OLD", "NEW")
    add("forget-numbers", _forget_numbers, "for a board that has renumbered its users", "[TAG]")
    add("invite", admin_hub.invite, "let a board's door join this hub", "TAG").add_argument(
        "--address", metavar="HOST[:PORT]", required=True, help="where that board is to call"
    )
    add("uninvite", _uninvite, "shut an invited board out, and keep its players", "TAG")
    add("boards", admin_hub.boards, "list the invited boards")
    add("remove-score", _remove_score, "remove one high score", "GAME", "[NAME]")
    reset = add("reset-scores", _reset_scores, "remove all the high scores")
    reset.add_argument("--rules", choices=RULESETS, help="only this ruleset's")
    reset.add_argument(
        "--keep-champions", action="store_true", help="keep the winners of past days and months"
    )
    add("backup", _backup, "copy the database to a file, or into a directory", "FILE")
    add("restore", _restore, "put a backup in the database's place", "FILE")
    add("reload", _live, "apply a changed config, dropping nobody")
    add("stop", _stop, "stop the server, and send door callers back to their board")


def run(args: argparse.Namespace) -> int:
    places = locate(args.config, args.data)
    if has_joined(places.data):
        print(_JOINED, file=sys.stderr)
    print_names(args.action(args, places))
    return 0


def _status(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        if args.json:
            print_names(json.dumps({"running": False}))
        raise orders.no_server(places)
    status = orders.ask(client, "status")
    if args.json:
        return json.dumps(status, indent=2)
    minutes = status["uptime_seconds"] // 60
    return "\n".join(
        [
            f"doorserver {status['version']} is running as process {status['pid']},"
            f" up {minutes // 60} h {minutes % 60} min",
            f"callers: {status['callers']}, tables: {status['tables']}",
            *(
                f"{it['way']} listening on {endpoint(it['host'], it['port'])}"
                for it in status["listeners"]
            ),
        ]
    )


def _who(args: argparse.Namespace, places: Places) -> str:
    callers = orders.ask(client, "who") if (client := running_server(places.data)) else []
    if args.json:
        return json.dumps(callers, indent=2)
    return listing.callers(callers) if client else "No server is running."


def _players(args: argparse.Namespace, places: Places) -> str:
    with reading(places.data) as db:
        found = roster.listed(db, _words(args)[0])
        if args.json:
            return listing.players_as_json(found)
        return listing.players(found, roster.doubts(db))


def _say(args: argparse.Namespace, places: Places) -> str:
    return str(orders.ask(orders.server(places), "say", " ".join(args.text)))


def _live(args: argparse.Namespace, places: Places) -> str:
    return str(orders.ask(orders.server(places), args.command, *_words(args)))


def _change(args: argparse.Namespace, places: Places) -> str:
    return orders.order(places, args.command, *_words(args))


def _ban(args: argparse.Namespace, places: Places) -> str:
    if args.name is not None:
        if args.target is not None:
            raise UsageError("give a TARGET or --name, and not both")
        return orders.order(places, f"{args.command}-player", _readable(args.name))
    if args.target is not None:
        return _change(args, places)
    if args.command == "unban":
        raise UsageError(
            "name a player, an address or a network; `doorserver admin ban` lists them"
        )
    return orders.order(places, "bans")


def _grant(args: argparse.Namespace, places: Places) -> str:
    return orders.order(places, "grants") if args.name is None else _change(args, places)


def _passwd(args: argparse.Namespace, places: Places) -> str:
    try:
        if not sys.stdin.isatty():
            password = sys.stdin.buffer.readline(_PASSWORD_BYTES).rstrip(b"\r\n").decode()
        elif (password := getpass.getpass("New password: ")) != getpass.getpass("Again: "):
            raise Failure("the two passwords differ, so nothing was changed")
    except (UnicodeError, EOFError):
        raise UsageError("the password must be one line of UTF-8 text") from None
    return orders.order(places, "passwd", args.name, password)


def _delete(args: argparse.Namespace, places: Places) -> str:
    _confirm(args, f"delete {args.name} and their scores")
    return _change(args, places)


def _merge(args: argparse.Namespace, places: Places) -> str:
    if args.yes:
        return _change(args, places)
    with reading(orders.database(places).parent) as db:
        plan = merging.plan(db, *(players.named(db, name).id for name in _words(args)))
        pair = [it for it in roster.listed(db) if it.name in (plan.gone.name, plan.kept.name)]
    terms = [listing.players(pair, ()), "", *plan.terms(), "Only a restore can undo it."]
    _confirm(args, f"merge {plan.gone.name} into {plan.kept.name}", terms)
    return _change(args, places).partition("\n")[0]  # the rest is the terms again


def _retag(args: argparse.Namespace, places: Places) -> str:
    from doorserver.config.loading import load
    from doorserver.config.tags import tags_of
    from doorserver.sysop.mending import unknown_tag

    if args.yes:
        return _change(args, places)
    with reading(places.data) as db:
        known = [*tags_of(load(places)), *(it.tag for it in members.listed(db))]
    terms = unknown_tag(known, args.new)
    _confirm(args, f"move every player of {args.old} to {args.new}", terms)
    return _change(args, places)


def _forget_numbers(args: argparse.Namespace, places: Places) -> str:
    board = args.tag or "this board"
    _confirm(args, f"forget the user numbers of {board}, and know each caller by alias again")
    return _change(args, places)


def _uninvite(args: argparse.Namespace, places: Places) -> str:
    _confirm(args, f"shut {args.tag} out, and hang up on its callers")
    return _change(args, places)


def _remove_score(args: argparse.Namespace, places: Places) -> str:
    _confirm(args, f"remove the score of game {args.game}")
    return _change(args, places)


def _reset_scores(args: argparse.Namespace, places: Places) -> str:
    champions = (
        "but keep the past champions" if args.keep_champions else "and the past champions too"
    )
    _confirm(args, f"remove every {args.rules or 'high'} score, {champions}")
    keep = "keep" if args.keep_champions else ""
    return orders.order(places, "reset-scores", args.rules or "", keep)


def _backup(args: argparse.Namespace, places: Places) -> str:
    target, database = Path(args.file).absolute(), orders.database(places)
    if target.is_dir() or args.file.endswith("/"):
        target /= f"doorserver-{backups.stamp()}.db"
    if str(target.resolve()).removesuffix("-wal").removesuffix("-shm") == str(database.resolve()):
        raise UsageError(f"{target} is the database itself; name another file")
    if target.exists():
        if not target.is_file():
            raise UsageError(f"{target} is not an ordinary file; name another")
        _confirm(args, f"replace {target}")
    backups.back_up(database, target)
    return f"Wrote {target}"


def _restore(args: argparse.Namespace, places: Places) -> str:
    data = places.make_data(as_owner=True)
    with restoring.staged(Path(args.file).absolute(), data) as copy:
        _confirm(args, f"replace every account, game and score with those in {args.file}")
        aside = data / restoring.aside_name(data)
        if isinstance(claimed := claim(data), Client):
            orders.ask(claimed, "restore", str(copy.relative_to(data)), aside.name)
            orders.outlast(claimed, data)
            if copy.exists():
                raise Failure("the server did not restore the backup; its log says why")
            if not (client := running_server(data)):
                raise Failure("the backup is restored, but the server has ended; start it again")
            client.close()
        else:
            try:
                restoring.swap(copy, aside)
            finally:
                claimed.release()
    if aside.exists():
        return f"Restored {args.file}. The old database is {aside}"
    return f"Restored {args.file}."


def _stop(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        return "No server is running."
    said = str(orders.ask(client, "stop"))
    orders.outlast(client, places.data)
    return said


def _words(args: argparse.Namespace) -> list[str]:
    return [_readable(getattr(args, word.strip("[]").lower()) or "") for word in args.words]


def _readable(word: str) -> str:
    # Bytes that the locale cannot read reach Python as halves of characters, which SQLite refuses.
    return word.encode(errors="surrogateescape").decode(errors="replace")


def _confirm(args: argparse.Namespace, deed: str, terms: Sequence[str] = ()) -> None:
    if args.yes:
        return
    for term in terms:
        print(term, file=sys.stderr)
    if not sys.stdin.isatty():
        raise UsageError(f"this would {deed}; with no terminal to ask at, it needs --yes")
    print(f"Really {deed}? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline(80).strip().lower() not in (b"y", b"yes"):
        raise Failure("nothing was changed")
