"""`doorserver join`: send this board's callers to a hub, or bring them home again."""

import argparse
import os
import sys
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from doorserver.cli import print_names
from doorserver.config.loading import load
from doorserver.config.places import Places, locate
from doorserver.errors import Failure, UsageError
from doorserver.files import decoded
from doorserver.link import invitation
from doorserver.link.client import has_joined
from doorserver.link.hub_client import dial, printable
from doorserver.link.invitation import HubInvitation
from doorserver.link.tunnel import fingerprint_in
from doorserver.link.wire import CERTIFICATE_NAME, INVITATION_NAME, LEFT_HUB_NAME
from doorserver.store import drafts

_REPLACED_NAME = f"{INVITATION_NAME}.old"
_PASTE_SECONDS = 0.5  # of silence, after which a paste has ended


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "invitation",
        metavar="INVITATION",
        nargs="*",  # mail may have broken it in pieces
        help="the line from the hub's sysop, or - to read it from standard input;"
        " with none, try the hub that has been joined",
    )
    parser.add_argument("--leave", action="store_true", help="go back to this board's own games")


def run(args: argparse.Namespace) -> None:
    places = locate(args.config, args.data)
    if args.leave and args.invitation:
        raise UsageError("give an invitation or --leave, not both")
    if args.leave:
        print_names(_leave(places))
    elif args.invitation:
        text = _from_standard_input() if args.invitation == ["-"] else " ".join(args.invitation)
        print_names(_join(places, invitation.parse(text[: invitation.MAX_BYTES])))
    else:
        print_names(_check(places))


def _join(places: Places, invited: HubInvitation) -> str:
    load(places, for_doors=True)  # a joined door reads too little of it to notice a mistake
    data = places.make_data(as_owner=True)
    with suppress(OSError):
        if fingerprint_in(data / CERTIFICATE_NAME) == invited.certificate:
            raise Failure(
                f"{data} is that hub's own data, and its door plays there already; the other"
                " board's sysop runs `join`, with their own data directory"
            )
    try:
        hub = _call_hub(invited)
    except Failure as failure:
        raise Failure(f"{failure}. Nothing was changed") from None
    said = [
        f"Joined {hub}.",
        f"Doors that use the data in {data} now send their callers there, as Name [{invited.tag}].",
    ]
    if before := _other_membership(data, invited):
        _keep(before, data / _REPLACED_NAME)
        said.append(
            f"Until now this board was {before.tag} at {before.address}, whose players its callers"
            f" no longer are. To go back: doorserver join - < {data / _REPLACED_NAME}"
        )
    _keep(invited, data / INVITATION_NAME)
    return "\n".join(said)


def _other_membership(data: Path, invited: HubInvitation) -> HubInvitation | None:
    """The invitation that is kept now, unless it is of the same hub and tag."""
    with suppress(Failure):
        kept = invitation.kept_in(data)
        if (kept.tag, kept.certificate) != (invited.tag, invited.certificate):
            return kept
    return None


def _keep(invited: HubInvitation, path: Path) -> None:
    drafts.write(path, f"{invited.line}\n".encode("ascii"))


def _check(places: Places) -> str:
    if not has_joined(places.data):
        raise UsageError(
            f"the data in {places.data} has joined no hub; give the invitation from its sysop"
        )
    invited = invitation.kept_in(places.data)
    return f"This board is {invited.tag} on {_call_hub(invited)}, which answers."


def _leave(places: Places) -> str:
    path = places.data / INVITATION_NAME
    if not has_joined(places.data):
        return f"The data in {places.data} has joined no hub, so nothing was changed."
    try:
        path.with_name(LEFT_HUB_NAME).touch(0o600)
        path.with_name(_REPLACED_NAME).unlink(missing_ok=True)
        path.unlink()
    except OSError as error:
        raise Failure(f"cannot remove {path}: {error.strerror}") from None
    return "Left the hub. From their next call, callers have this board's own games again."


def _call_hub(invited: HubInvitation) -> str:
    """Call the hub, and return its name and address."""
    with closing(dial(invited)) as client:
        return f"{printable(client.server.get('board', 'the hub'))} at {invited.address}"


def _from_standard_input() -> str:
    if sys.stdin.isatty():
        return _pasted()
    return decoded(sys.stdin.buffer.read(invitation.MAX_BYTES))


def _pasted() -> str:
    """Read a paste to its end, as the shell would run any rest of it.

    Ask for more until the invitation is whole, or the last line is empty.
    """
    lines = SimpleQueue[bytes]()

    def read() -> None:
        while line := os.read(0, invitation.MAX_BYTES):
            lines.put(line)
        lines.put(b"")

    Thread(target=read, daemon=True).start()
    pasted, prompt = b"", "Invitation: "
    while len(pasted) < invitation.MAX_BYTES:
        print(prompt, end="", file=sys.stderr, flush=True)
        pasted += (last := lines.get())
        with suppress(Empty):
            while last:
                pasted += (last := lines.get(timeout=_PASTE_SECONDS))
        with suppress(UsageError):
            return invitation.parse(decoded(pasted)).line
        if not last.strip():
            break
        prompt = "The rest of it, or Enter: "
    return decoded(pasted)
