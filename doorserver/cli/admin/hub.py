"""The actions that concern the hub's member boards."""

import argparse
import json
import sys

from doorserver.cli.admin import listing, orders
from doorserver.cli.admin.typed import confirm, words_of
from doorserver.config.places import Places
from doorserver.store.opening import holds_database


def invite(args: argparse.Namespace, places: Places) -> str:
    """Only the invitation goes to standard output, so that it can be piped."""
    made = orders.carry_out(places, "invite", args.tag, args.address)
    advice = "Send this line privately. The other sysop runs `doorserver join` with it."
    print(*made["notes"], advice, sep="\n", file=sys.stderr, flush=True)
    return str(made["invitation"])


def uninvite(args: argparse.Namespace, places: Places) -> str:
    confirm(args, f"shut {args.tag} out, and hang up on its callers")
    return orders.order(places, "uninvite", *words_of(args))


def boards(args: argparse.Namespace, places: Places) -> str:
    invited = orders.carry_out(places, "boards") if holds_database(places.data) else []
    return json.dumps(invited, indent=2) if args.json else listing.boards(invited)
