"""The actions that concern players: their accounts, their rights and their scores."""

import argparse
import getpass
import sys

from doorserver.cli.admin import listing, orders
from doorserver.cli.admin.typed import confirm, readable, words_of
from doorserver.config.places import Places
from doorserver.errors import Failure, UsageError
from doorserver.store import members, merging, players, roster
from doorserver.store.offline import reading

_PASSWORD_BYTES = 4096  # read from standard input


def listed(args: argparse.Namespace, places: Places) -> str:
    with reading(places.data) as db:
        found = roster.listed(db, words_of(args)[0])
        if args.json:
            return listing.players_as_json(found)
        return listing.players(found, roster.doubts(db))


def as_typed(args: argparse.Namespace, places: Places) -> str:
    return orders.order(places, args.command, *words_of(args))


def ban(args: argparse.Namespace, places: Places) -> str:
    if args.name is not None:
        if args.target is not None:
            raise UsageError("give a TARGET or --name, and not both")
        return orders.order(places, f"{args.command}-player", readable(args.name))
    if args.target is not None:
        return as_typed(args, places)
    if args.command == "unban":
        raise UsageError(
            "name a player, an address or a network; `doorserver admin ban` lists them"
        )
    return orders.order(places, "bans")


def grant(args: argparse.Namespace, places: Places) -> str:
    return orders.order(places, "grants") if args.name is None else as_typed(args, places)


def passwd(args: argparse.Namespace, places: Places) -> str:
    try:
        if not sys.stdin.isatty():
            password = sys.stdin.buffer.readline(_PASSWORD_BYTES).rstrip(b"\r\n").decode()
        elif (password := getpass.getpass("New password: ")) != getpass.getpass("Again: "):
            raise Failure("the two passwords differ, so nothing was changed")
    except (UnicodeError, EOFError):
        raise UsageError("the password must be one line of UTF-8 text") from None
    return orders.order(places, "passwd", args.name, password)


def delete(args: argparse.Namespace, places: Places) -> str:
    confirm(args, f"delete {args.name} and their scores")
    return as_typed(args, places)


def merge(args: argparse.Namespace, places: Places) -> str:
    if args.yes:
        return as_typed(args, places)
    orders.existing_database(places)
    agreed: list[str] = []
    while True:
        with reading(places.data) as db:
            plan = merging.plan(db, *(players.named(db, name).id for name in words_of(args)))
            pair = [it for it in roster.listed(db) if it.name in (plan.gone.name, plan.kept.name)]
        if plan.terms() == agreed:
            return orders.order(places, "merge", *words_of(args), *agreed).partition("\n")[0]
        if agreed:
            print("\nThe terms have just changed: read them again.\n", file=sys.stderr)
        agreed = plan.terms()
        terms = [listing.players(pair, ()), "", *agreed, "Only a restore can undo it."]
        confirm(args, f"merge {plan.gone.name} into {plan.kept.name}", terms)


def retag(args: argparse.Namespace, places: Places) -> str:
    from doorserver.config.loading import load
    from doorserver.config.tags import tags_of
    from doorserver.sysop.mending import unknown_tag

    if args.yes:
        return as_typed(args, places)
    with reading(places.data) as db:
        known = [*tags_of(load(places)), *(it.tag for it in members.listed(db))]
    terms = unknown_tag(known, args.new)
    confirm(args, f"move every player of {args.old} to {args.new}", terms)
    return as_typed(args, places)


def forget_numbers(args: argparse.Namespace, places: Places) -> str:
    board = args.tag or "this board"
    confirm(args, f"forget the user numbers of {board}, and know each caller by alias again")
    return as_typed(args, places)


def remove_score(args: argparse.Namespace, places: Places) -> str:
    confirm(args, f"remove the score of game {args.game}")
    return as_typed(args, places)


def reset_scores(args: argparse.Namespace, places: Places) -> str:
    champions = (
        "but keep the past champions" if args.keep_champions else "and the past champions too"
    )
    confirm(args, f"remove every {args.rules or 'high'} score, {champions}")
    keep = "keep" if args.keep_champions else ""
    return orders.order(places, "reset-scores", args.rules or "", keep)
