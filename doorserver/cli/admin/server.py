"""The actions that concern the running server, and those who are on it."""

import argparse
import json

from doorserver.cli import print_names
from doorserver.cli.admin import listing, orders
from doorserver.cli.admin.typed import words_of
from doorserver.config.hosts import endpoint
from doorserver.config.places import Places
from doorserver.errors import Failure
from doorserver.sysop.claim import running_server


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
    report = listing.selftest(results)
    if failed := [it["way"] for it in results if it["fault"]]:
        print_names(report)
        raise Failure(f"callers cannot come by {', '.join(failed)}; the server's log may say why")
    return report


def who(args: argparse.Namespace, places: Places) -> str:
    callers = orders.ask(client, "who") if (client := running_server(places.data)) else []
    if args.json:
        return json.dumps(callers, indent=2)
    return listing.callers(callers) if client else "No server is running."


def say(args: argparse.Namespace, places: Places) -> str:
    return str(orders.ask(orders.server(places), "say", " ".join(args.text)))


def as_typed(args: argparse.Namespace, places: Places) -> str:
    return str(orders.ask(orders.server(places), args.command, *words_of(args)))


def stop(args: argparse.Namespace, places: Places) -> str:
    if not (client := running_server(places.data)):
        return "No server is running."
    said = str(orders.ask(client, "stop"))
    orders.wait_for_end(client, places.data)
    return said
