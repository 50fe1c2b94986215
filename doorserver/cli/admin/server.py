"""The actions that concern the server and its hub, and those that print a list."""

import argparse
import json
import sys
from collections.abc import Sequence

from doorserver.cli import print_names
from doorserver.cli.admin import orders
from doorserver.clock import in_utc
from doorserver.config.hosts import endpoint
from doorserver.config.places import Places
from doorserver.errors import Failure
from doorserver.names import column
from doorserver.store import roster
from doorserver.store.offline import reading
from doorserver.store.opening import holds_database
from doorserver.sysop.claim import running_server
from doorserver.text import clean, width


def status(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        if args.json:
            print_names(json.dumps({"running": False}))
        raise orders.no_server(places)
    found = orders.ask(client, "status")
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
    results = orders.ask(orders.server(places), "selftest")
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
    callers = orders.ask(client, "who") if (client := running_server(places.data)) else []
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
        found, doubts = roster.listed(db, orders.readable(args.text or "")), roster.doubts(db)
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
    made = orders.carry_out(places, "invite", args.tag, args.address)
    advice = "Send this line privately. The other sysop runs `doorserver join` with it."
    print(*made["notes"], advice, sep="\n", file=sys.stderr, flush=True)
    return str(made["invitation"])


def uninvite(args: argparse.Namespace, places: Places) -> str:
    orders.confirm(args, f"Shut {args.tag} out, and hang up on its callers?")
    return str(orders.carry_out(places, "uninvite", orders.readable(args.tag)))


def boards(args: argparse.Namespace, places: Places) -> str:
    invited = orders.carry_out(places, "boards") if holds_database(places.data) else []
    if args.json:
        return json.dumps(invited, indent=2)
    rows = [["Tag", "Status", "Players", "On now", "Last call (UTC)"]]
    for it in invited:
        called = (it["last_call"] or "-")[:10]
        rows.append([it["tag"], it["status"], str(it["players"]), str(it["callers"]), called])
    return _aligned(rows) if invited else "No board has been invited."


def reload(args: argparse.Namespace, places: Places) -> str:
    return str(orders.ask(orders.server(places), "reload"))


def stop(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        return "No server is running."
    said = str(orders.ask(client, "stop"))
    orders.wait_for_end(client, places.data)
    return said


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(width, cells)) for cells in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(column, row, widths)).rstrip() for row in rows)
