"""The actions that make a backup, and restore one."""

import argparse
from pathlib import Path

from doorserver.cli.admin import orders
from doorserver.config.places import Places
from doorserver.errors import Failure, UsageError
from doorserver.link.client import Client, has_joined
from doorserver.store import backups, file, opening, restoring
from doorserver.sysop.claim import claim, running_server


def back_up(args: argparse.Namespace, places: Places) -> str:
    if has_joined(places.data) and not opening.holds_database(places.data):
        # Its doors have only ever called the hub. An empty database carries the invitation.
        file.open_for_writing(places.make_data(as_owner=True) / file.FILE_NAME).close()
    target, database = Path(args.file).absolute(), orders.existing_database(places)
    if target.is_dir() or args.file.endswith("/"):
        target /= f"doorserver-{backups.stamp()}.db"
    if str(target.resolve()).removesuffix("-wal").removesuffix("-shm") == str(database.resolve()):
        raise UsageError(f"{target} is the database itself; name another file")
    if target.exists():
        if not target.is_file():
            raise UsageError(f"{target} is not an ordinary file; name another")
        orders.confirm(args, f"Replace {target}?")
    backups.back_up(database, target)
    return f"Wrote {target}"


def restore(args: argparse.Namespace, places: Places) -> str:
    data = places.make_data(as_owner=True)
    with restoring.staged(Path(args.file).absolute(), data) as copy:
        what = "account, game and score"
        if args.as_it_was:
            what = "account, game, score, ban, grant, password, key and invitation"
        sizes = restoring.compared(copy, data)
        orders.confirm(args, f"Replace every {what} with those in {args.file} ({sizes})?")
        said = restoring.rehearse(copy, data, args.as_it_was)
        if args.as_it_was:
            said.append("Bans, grants, passwords, keys and invitations are as the backup has them.")
        aside = data / restoring.aside_name(data)
        if isinstance(claimed := claim(data), Client):
            orders.ask(claimed, "restore", str(copy.relative_to(data)), aside.name, args.as_it_was)
            orders.wait_for_end(claimed, data)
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
