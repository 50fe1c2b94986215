"""The actions of `admin` that concern the server or its database, not the hall."""

import argparse
import asyncio
import json
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from doorserver.app import assembled
from doorserver.cli import print_names
from doorserver.clock import Clock, in_utc
from doorserver.config.hosts import endpoint
from doorserver.config.loading import load
from doorserver.config.places import Places
from doorserver.errors import Failure, UsageError
from doorserver.link.client import COMMAND_SECONDS, Client, connect, described, has_joined
from doorserver.model.names import column
from doorserver.store import backups, file, opening, restoring, roster
from doorserver.store.offline import reading
from doorserver.store.opening import holds_database
from doorserver.sysop.claim import claim, is_free, running_server
from doorserver.text import clean, width


def ask(client: Client, name: str, *words: object) -> Any:
    with closing(client):
        if name not in ("status", "stop"):  # these two must work across an upgrade
            client.check_version()
        return client.command(name, *words)


def carry_out(places: Places, name: str, *words: object) -> Any:
    """By the server if one is running, and otherwise by the same code in this process."""
    if client := server(places) if name in ("say", "kick") else connect(places.data):
        return ask(client, name, *words)

    async def here() -> object:
        async with assembled(config, places.data, Clock()) as app:
            return await app.obey(name, list(words))

    config = load(places)
    if name not in ("ban", "invite"):  # these may come before the first call
        existing_database(places)
    if isinstance(claimed := claim(places.make_data(as_owner=True)), Client):
        return ask(claimed, name, *words)
    try:
        return asyncio.run(here())
    finally:
        claimed.release()


def server(places: Places) -> Client:
    if client := running_server(places.data):
        return client
    raise no_server(places)


def no_server(places: Places) -> Failure:
    return Failure(f"no server is running on the data in {places.data}")


def existing_database(places: Places) -> Path:
    path = places.data / file.FILE_NAME
    if not opening.holds_database(places.data):
        raise Failure(f"there is no database in {places.data}; name another place with --data")
    return path


def wait_for_end(client: Client, data: Path) -> None:
    """Wait for that server to finish with the database."""
    ends = time.monotonic() + COMMAND_SECONDS
    while described(data).get("token") == client.server["token"] and not is_free(data):
        if time.monotonic() > ends:
            raise Failure(f"the server, process {client.server.get('pid')}, has not stopped")
        time.sleep(0.02)


def readable(word: str) -> str:
    # Bytes that the locale cannot read reach Python as halves of characters, which SQLite refuses.
    return word.encode(errors="surrogateescape").decode(errors="replace")


def confirm(args: argparse.Namespace, question: str, terms: Sequence[str] = ()) -> None:
    if args.yes:
        return
    for term in terms:
        print(term, file=sys.stderr)
    if not sys.stdin.isatty():
        raise UsageError(f"{question} With no terminal to ask at, it needs --yes")
    print(f"Really {question[0].lower()}{question[1:]} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.buffer.readline(80).strip().lower() not in (b"y", b"yes"):
        raise Failure("nothing was changed")


def back_up(args: argparse.Namespace, places: Places) -> str:
    if has_joined(places.data) and not opening.holds_database(places.data):
        # Its doors have only ever called the hub. An empty database carries the invitation.
        file.open_for_writing(places.make_data(as_owner=True) / file.FILE_NAME).close()
    target, database = Path(args.file).absolute(), existing_database(places)
    if target.is_dir() or args.file.endswith("/"):
        target /= f"doorserver-{backups.stamp()}.db"
    if str(target.resolve()).removesuffix("-wal").removesuffix("-shm") == str(database.resolve()):
        raise UsageError(f"{target} is the database itself; name another file")
    if target.exists():
        if not target.is_file():
            raise UsageError(f"{target} is not an ordinary file; name another")
        confirm(args, f"Replace {target}?")
    backups.back_up(database, target)
    return f"Wrote {target}"


def restore(args: argparse.Namespace, places: Places) -> str:
    data = places.make_data(as_owner=True)
    with restoring.staged(Path(args.file).absolute(), data) as copy:
        what = "account, game and score"
        if args.as_it_was:
            what = "account, game, score, ban, grant, password, key and invitation"
        sizes = restoring.compared(copy, data)
        confirm(args, f"Replace every {what} with those in {args.file} ({sizes})?")
        said = restoring.rehearse(copy, data, args.as_it_was)
        if args.as_it_was:
            said.append("Bans, grants, passwords, keys and invitations are as the backup has them.")
        aside = data / restoring.aside_name(data)
        if isinstance(claimed := claim(data), Client):
            ask(claimed, "restore", str(copy.relative_to(data)), aside.name, args.as_it_was)
            wait_for_end(claimed, data)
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


def status(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        if args.json:
            print_names(json.dumps({"running": False}))
        raise no_server(places)
    found = ask(client, "status")
    if args.json:
        return json.dumps(found, indent=2)
    minutes = found["uptime_seconds"] // 60
    return "\n".join(
        [
            f"doorserver {found['version']} is running as process {found['pid']},"
            f" up {minutes // 60} h {minutes % 60} min",
            f"callers: {found['callers']}, tables: {found['tables']}",
            *(
                f"{it['way']} listening on {endpoint(it['host'], it['port'])}"
                for it in found["listeners"]
            ),
        ]
    )


def selftest(args: argparse.Namespace, places: Places) -> str:
    results = ask(server(places), "selftest")
    report = _aligned(
        [
            [it["way"], it["address"], f"FAILED: {it['fault']}" if it["fault"] else "ok"]
            for it in results
        ]
    )
    if failed := [it["way"] for it in results if it["fault"]]:
        print_names(report)
        raise Failure(f"callers cannot come by {', '.join(failed)}; the server's log may say why")
    return report


def who(args: argparse.Namespace, places: Places) -> str:
    callers = ask(client, "who") if (client := running_server(places.data)) else []
    if args.json:
        return json.dumps(callers, indent=2)
    rows = [
        [it["name"], it["way"], it["doing"], f"{it['minutes']:3} min", it["address"] or ""]
        for it in callers
    ]
    return _aligned(rows) or ("Nobody is on." if client else "No server is running.")


def players(args: argparse.Namespace, places: Places) -> str:
    """A table, and then the doubts about anyone in it."""
    with reading(places.data) as db:
        found, doubts = roster.listed(db, readable(args.text or "")), roster.doubts(db)
    listed = [it._asdict() | {"last_call": it.last_call and in_utc(it.last_call)} for it in found]
    if args.json:
        return json.dumps(listed, indent=2)
    rows = [["Name", "Tag", "Alias", "User", "Games", "Last call (UTC)"]]
    for it in found:
        called = it.last_call and in_utc(it.last_call)[:10]
        rows.append([clean(cell or "-") for cell in (*it[:4], str(it.games), called or "")])
    names = {it.name for it in found}
    notes = [f"\n{doubt}" for doubt in doubts if names & {doubt.older, doubt.newer}]
    return "\n".join([_aligned(rows), *notes]) if found else "No players."


def invite(args: argparse.Namespace, places: Places) -> str:
    """Only the invitation goes to standard output, so that it can be piped."""
    made = carry_out(places, "invite", args.tag, args.address)
    advice = "Send this line privately. The other sysop runs `doorserver join` with it."
    print(*made["notes"], advice, sep="\n", file=sys.stderr, flush=True)
    return str(made["invitation"])


def uninvite(args: argparse.Namespace, places: Places) -> str:
    confirm(args, f"Shut {args.tag} out, and hang up on its callers?")
    return str(carry_out(places, "uninvite", readable(args.tag)))


def boards(args: argparse.Namespace, places: Places) -> str:
    invited = carry_out(places, "boards") if holds_database(places.data) else []
    if args.json:
        return json.dumps(invited, indent=2)
    rows = [["Tag", "Status", "Players", "On now", "Last call (UTC)"]]
    for it in invited:
        called = (it["last_call"] or "-")[:10]
        rows.append([it["tag"], it["status"], str(it["players"]), str(it["callers"]), called])
    return _aligned(rows) if invited else "No board has been invited."


def reload(args: argparse.Namespace, places: Places) -> str:
    return str(ask(server(places), "reload"))


def stop(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        return "No server is running."
    said = str(ask(client, "stop"))
    wait_for_end(client, places.data)
    return said


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(column, row, widths)).rstrip() for row in rows)
