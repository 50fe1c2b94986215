"""Starts the server for a door that finds none: one server, however many doors ask at once.

A door in mid-call loads this module after an upgrade, and still has the other modules of its older
release. So `reach` must keep its signature, and can count on nothing that is new in those.
"""

import os
import re
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doorserver import __version__
from doorserver.config.places import Places
from doorserver.door import log
from doorserver.door.system import system
from doorserver.errors import Failure
from doorserver.files import private
from doorserver.link.client import Client, connect
from doorserver.link.installation import COMMAND

if TYPE_CHECKING:
    from subprocess import Popen

    from doorserver.door.caller import CallerConnection

LOCK_NAME = "start.lock"
START_SECONDS = 45
_SUCCESSOR_SECONDS = 15  # for a server that starts itself again to do so
_POLL_SECONDS = 0.05


def reach(places: Places, caller: "CallerConnection", patience: float = 0) -> Client:
    """A link to a server of this version, started if none has come up in `patience` seconds."""
    data, began = places.make_data(as_owner=True), time.monotonic()
    server = None
    locked = retired = False
    try:
        with open(data / LOCK_NAME, "ab", opener=private) as turn:
            while (waited := time.monotonic() - began) < START_SECONDS:
                # In this order, so that neither a rival's server nor our own is missed.
                locked = locked or (waited >= patience and system.try_lock(turn.fileno()))
                our_turn = locked and waited >= patience
                ended = server is not None and server.poll() is not None
                client = connect(data, caller.wait)
                if client and client.current:
                    return client
                if ended:
                    raise Failure(f"the game's server did not start: {_why_it_ended(data)}")
                if client and our_turn and not retired:
                    retired = True
                    if _retire(client, data):
                        patience = waited + _SUCCESSOR_SECONDS
                elif client:
                    client.close()
                elif our_turn and not server:
                    server = _start_server(places)
                caller.wait(None, _POLL_SECONDS)
    except OSError as error:
        raise Failure(f"cannot start the game's server in {data}: {error.strerror}") from None
    raise Failure(f"the game's server did not answer in {START_SECONDS} seconds")


def _start_server(places: Places) -> "Popen[bytes]":
    command = [*COMMAND, "serve", "--for-doors", "--data", str(places.data)]
    if places.named:
        command += ["--config", str(places.config)]
    with log.opened(places.data) as output:
        return system.detached(command, places.data, output)


def _why_it_ended(data: Path) -> str:
    """The server's last line, if that is one of its own clear ones."""
    with open(data / log.NAME, "rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 4096))
        last = file.read().decode(errors="replace").strip().rpartition("\n")[2]
    reason = last.removeprefix("doorserver: ")
    return reason if reason != last else f"see {data / log.NAME}"


def _retire(client: Client, data: Path) -> bool:
    """Have a server of another version give way, and return whether it starts again by itself.

    Raises Failure if it is not the older one, has callers, or is a `serve` that cannot do that.
    """
    with closing(client):
        status: Any = client.command("status")
    if _numbers(status["version"]) >= _numbers(__version__):
        raise Failure(
            f"this door is version {__version__}, and the running server is version"
            f" {client.server['version']}; the sysop must upgrade the door"
        )
    if status["callers"]:
        raise Failure(
            f"the game is moving from version {status['version']} to {__version__}, and opens"
            " again once its present callers have left; please try again soon"
        )
    log.note(data, f"replacing the idle server of version {status['version']} with {__version__}")
    # A server that starts itself again keeps its flags, and its place under a service manager.
    if _obeys(data, client, "restart-upgraded"):
        return True
    if not client.server["for_doors"]:
        raise Failure(
            f"this door is version {__version__}, and `doorserver serve` is still version"
            f" {status['version']}; the sysop must upgrade and restart it"
        )
    _obeys(data, client, "hand-over")
    return False


def _obeys(data: Path, old: Client, command: str) -> bool:
    """Whether that server obeys a command. A link carries only one, so this takes a new link."""
    if client := connect(data):
        with closing(client), suppress(Failure):
            if client.server["token"] == old.server["token"]:
                client.command(command)
                return True
    return False


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
