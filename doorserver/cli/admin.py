"""`doorserver admin`: the sysop's tools, through the running server or with none.

The hall's commands come from its own table. The actions here concern the server or its database.
Each action returns what to print.
"""

import argparse
import asyncio
import getpass
import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from doorserver import __version__
from doorserver.cli import add_places, print_names
from doorserver.clock import Clock, in_utc
from doorserver.config.hosts import endpoint
from doorserver.config.loading import load
from doorserver.config.places import Places, locate
from doorserver.errors import Failure, UsageError
from doorserver.hall.admin.arguments import STANDARD_INPUT
from doorserver.hall.admin.commands import COMMANDS
from doorserver.link.client import COMMAND_SECONDS, Client, connect, described, has_joined
from doorserver.model.names import column
from doorserver.store import backups, file, restoring, roster
from doorserver.store.offline import reading
from doorserver.store.opening import holds_database
from doorserver.sysop.claim import claim, is_free, running_server
from doorserver.text import clean, width

_Action = Callable[[argparse.Namespace, Places], str]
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

    def add(name: str, action: _Action, summary: str, *words: str) -> None:
        subparser = parsers.add_parser(name, help=summary, description=summary)
        for word in words if "--json" in words else (*words, "--yes"):
            _declare(subparser, word)
        add_places(subparser)
        subparser.set_defaults(action=action, command=name, words=words)

    add("status", _status, "say whether the server is running; exits 1 if it is not", "--json")
    add("selftest", _selftest, "call each way in as far as the title; exits 1 if one fails")
    add("who", _who, "list the callers who are on", "--json")
    add("players", _players, "list the players, or those who match", "[TEXT]", "--json")
    for command in COMMANDS.values():
        if command.summary:
            words = (word for argument in command.arguments for word in argument.words)
            add(command.name, _hall_command, command.summary, *words)
    add("invite", _invite, "let a board's door join this hub", "TAG", "--address HOST[:PORT]")
    add("uninvite", _uninvite, "shut an invited board out, and keep its players", "TAG")
    add("boards", _boards, "list the invited boards", "--json")
    add("backup", _back_up, "copy the board to one file, or into a directory", "FILE")
    add("restore", _restore, "put a backup in the database's place", "FILE", "--as-it-was")
    add("reload", _reload, "apply a changed config, dropping nobody")
    add("stop", _stop, "stop the server, and send door callers back to their board")


def run(args: argparse.Namespace) -> None:
    places = locate(args.config, args.data)
    if has_joined(places.data):
        print(_JOINED, file=sys.stderr)
    print_names(args.action(args, places))


def _declare(parser: argparse.ArgumentParser, word: str) -> None:
    """Add the argument that one word of a usage line stands for."""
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


def _hall_command(args: argparse.Namespace, places: Places) -> str:
    """Run one of the hall's commands. Terms that change under its question are shown again."""
    values, agreed = list(_values_given(args)), None
    if args.yes or not COMMANDS[args.command].grave:
        return str(_carry_out(places, args.command, *values))
    while (asked := _carry_out(places, "ask", args.command, *values))[1:] != agreed:
        if agreed:
            print("\nThe terms have just changed: read them again.\n", file=sys.stderr)
        question, *agreed = asked
        _confirm(args, question, agreed)
    return str(_carry_out(places, args.command, *values, *agreed)).partition("\n")[0]


def _values_given(args: argparse.Namespace) -> Iterator[object]:
    for word in args.words:
        value = _password() if word == STANDARD_INPUT else getattr(args, _attribute(word))
        value = " ".join(value) if isinstance(value, list) else value
        yield _storable(value) if isinstance(value, str) else value


def _password() -> str:
    try:
        if not sys.stdin.isatty():
            return sys.stdin.buffer.readline(_PASSWORD_BYTES).rstrip(b"\r\n").decode()
        if (password := getpass.getpass("New password: ")) != getpass.getpass("Again: "):
            raise Failure("the two passwords differ, so nothing was changed")
    except (UnicodeError, EOFError):
        raise UsageError("the password must be one line of UTF-8 text") from None
    return password


def _status(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        if args.json:
            print(json.dumps({"running": False}))
        raise _no_server(places)
    status = _send(client, "status")
    if args.json:
        return json.dumps(status, indent=2)
    hours, minutes = divmod(status["uptime_seconds"] // 60, 60)
    rows = [
        f"doorserver {status['version']} is running as process {status['pid']},"
        f" up {hours} h {minutes} min",
        f"callers: {status['callers']}, tables: {status['tables']}",
    ]
    for place in status["listeners"]:
        rows.append(f"{place['way']} listening on {endpoint(place['host'], place['port'])}")
    return "\n".join(rows)


def _selftest(args: argparse.Namespace, places: Places) -> str:
    calls = ask_server(places, "selftest")
    rows = [
        [call["way"], call["address"], f"FAILED: {call['fault']}" if call["fault"] else "ok"]
        for call in calls
    ]
    if failed := [call["way"] for call in calls if call["fault"]]:
        print_names(_aligned(rows))
        raise Failure(f"callers cannot come by {', '.join(failed)}; the server's log may say why")
    return _aligned(rows)


def _who(args: argparse.Namespace, places: Places) -> str:
    calls = _send(client, "who") if (client := running_server(places.data)) else []
    if args.json:
        return json.dumps(calls, indent=2)
    rows = []
    for call in calls:
        minutes = f"{call['minutes']:3} min"
        rows.append([call["name"], call["way"], call["doing"], minutes, call["address"] or ""])
    return _aligned(rows) or ("Nobody is on." if client else "No server is running.")


def _players(args: argparse.Namespace, places: Places) -> str:
    """List the players, and then the doubts about any of them."""
    with reading(places.data) as db:
        players, doubts = roster.listed(db, _storable(args.text or "")), roster.doubts(db)
    listed = [
        player._asdict() | {"last_call": player.last_call and in_utc(player.last_call)}
        for player in players
    ]
    if args.json:
        return json.dumps(listed, indent=2)
    rows = [["Name", "Tag", "Alias", "User", "Games", "Last call (UTC)"]]
    for player in players:
        called = in_utc(player.last_call)[:10] if player.last_call else ""
        rows.append([clean(cell or "-") for cell in (*player[:4], str(player.games), called)])
    names = {player.name for player in players}
    notes = [f"\n{doubt}" for doubt in doubts if names & {doubt.older, doubt.newer}]
    return "\n".join([_aligned(rows), *notes]) if players else "No players."


def _invite(args: argparse.Namespace, places: Places) -> str:
    """Invite a board. Only the invitation goes to standard output, so that it can be piped."""
    made = _carry_out(places, "invite", args.tag, args.address)
    advice = "Send this line privately. The other sysop runs `doorserver join` with it."
    print(*made["notes"], advice, sep="\n", file=sys.stderr, flush=True)
    return str(made["invitation"])


def _uninvite(args: argparse.Namespace, places: Places) -> str:
    _confirm(args, f"Shut {args.tag} out, and hang up on its callers?")
    return str(_carry_out(places, "uninvite", _storable(args.tag)))


def _boards(args: argparse.Namespace, places: Places) -> str:
    boards = _carry_out(places, "boards") if holds_database(places.data) else []
    if args.json:
        return json.dumps(boards, indent=2)
    rows = [["Tag", "Status", "Players", "On now", "Last call (UTC)"]]
    for board in boards:
        cells = [str(board[key]) for key in ("tag", "status", "players", "callers")]
        rows.append([*cells, (board["last_call"] or "-")[:10]])
    return _aligned(rows) if boards else "No board has been invited."


def _back_up(args: argparse.Namespace, places: Places) -> str:
    target, database = Path(args.file).absolute(), places.data / file.FILE_NAME
    if has_joined(places.data) and not holds_database(places.data):
        # Its doors have only ever called the hub. An empty database carries the invitation.
        places.make_data(as_owner=True)
        file.open_for_writing(database).close()
    _require_database(places)
    if target.is_dir() or args.file.endswith("/"):
        target /= f"doorserver-{backups.stamp()}.db"
    if str(target.resolve()).removesuffix("-wal").removesuffix("-shm") == str(database.resolve()):
        raise UsageError(f"{target} is the database itself; name another file")
    if target.exists():
        if not target.is_file():
            raise UsageError(f"{target} is not an ordinary file; name another")
        _confirm(args, f"Replace {target}?")
    backups.back_up(database, target)
    return f"Wrote {target}"


def _restore(args: argparse.Namespace, places: Places) -> str:
    data = places.make_data(as_owner=True)
    with restoring.staged(Path(args.file).absolute(), data) as copy:
        what = "account, game and score"
        if args.as_it_was:
            what = "account, game, score, ban, grant, password, key and invitation"
        sizes = restoring.compared(copy, data)
        _confirm(args, f"Replace every {what} with those in {args.file} ({sizes})?")
        said = restoring.rehearse(copy, data, args.as_it_was)
        if args.as_it_was:
            said.append("Bans, grants, passwords, keys and invitations are as the backup has them.")
        aside = data / restoring.aside_name(data)
        if isinstance(claimed := claim(data), Client):
            _send(claimed, "restore", str(copy.relative_to(data)), aside.name, args.as_it_was)
            _wait_for_end(claimed, data)
            if copy.exists():
                raise Failure("the server did not restore the backup; its log says why")
            if not (client := running_server(data)):
                raise Failure("the backup is restored, but the server has ended; start it again")
            client.close()
        else:
            try:
                restoring.swap(copy, aside, args.as_it_was)
            finally:
                claimed.release()
    old = f" To undo it, restore the old database, which is {aside}" if aside.exists() else ""
    return "\n".join([*said, f"Restored {args.file}.{old}"])


def _reload(args: argparse.Namespace, places: Places) -> str:
    return str(ask_server(places, "reload"))


def _stop(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        return "No server is running."
    said = str(_send(client, "stop"))
    _wait_for_end(client, places.data)
    return said


def ask_server(places: Places, name: str, *values: object) -> Any:
    """Have the running server carry out a command. Raises Failure if there is none."""
    if not (client := running_server(places.data)):
        raise _no_server(places)
    return _send(client, name, *values)


def _carry_out(places: Places, name: str, *values: object) -> Any:
    """Carry out a command: by the server if one runs, and else by the same code in this process."""
    if name in ("say", "kick"):
        return ask_server(places, name, *values)
    if client := connect(places.data):
        return _send(client, name, *values)
    config = load(places)
    if name not in ("ban", "invite"):  # these may come before the first call
        _require_database(places)
    if isinstance(claimed := claim(places.make_data(as_owner=True)), Client):
        return _send(claimed, name, *values)

    async def here() -> object:
        from doorserver.app import assembled  # slow, and not needed beside a running server

        async with assembled(config, places.data, Clock()) as app:
            return await app.obey(name, list(values))

    try:
        return asyncio.run(here())
    finally:
        claimed.release()


def _send(client: Client, name: str, *values: object) -> Any:
    with closing(client):
        if not client.current and name not in ("status", "stop"):  # these work across an upgrade
            raise Failure(
                f"this is version {__version__}, and the running server is version"
                f" {client.server['version']}; stop it with `doorserver admin stop`"
            )
        return client.command(name, *values)


def _no_server(places: Places) -> Failure:
    return Failure(f"no server is running on the data in {places.data}")


def _require_database(places: Places) -> None:
    if not holds_database(places.data):
        raise Failure(f"there is no database in {places.data}; name another place with --data")


def _wait_for_end(client: Client, data: Path) -> None:
    """Wait for that server to finish with the database."""
    ends = time.monotonic() + COMMAND_SECONDS
    while described(data).get("token") == client.server["token"] and not is_free(data):
        if time.monotonic() > ends:
            raise Failure(f"the server, process {client.server.get('pid')}, has not stopped")
        time.sleep(0.02)


def _confirm(args: argparse.Namespace, question: str, terms: Sequence[str] = ()) -> None:
    """Ask the sysop, unless --yes was given. Raises Failure unless they agree."""
    if args.yes:
        return
    for term in terms:
        print(term, file=sys.stderr)
    if not sys.stdin.isatty():
        raise UsageError(f"{question} With no terminal to ask at, it needs --yes")
    print(f"Really {question[0].lower()}{question[1:]} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline(80).strip().lower() not in (b"y", b"yes"):
        raise Failure("nothing was changed")


def _storable(word: str) -> str:
    # Bytes that the locale cannot read reach Python as halves of characters, which SQLite refuses.
    return word.encode(errors="surrogateescape").decode(errors="replace")


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(column, row, widths)).rstrip() for row in rows)
