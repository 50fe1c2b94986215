"""Gets an older server out of an upgraded door's way, once nobody is on it."""

import re
from contextlib import closing
from pathlib import Path
from typing import Any

from doorserver import __version__
from doorserver.door import log
from doorserver.errors import Failure
from doorserver.link.client import Client, connect


def retire(client: Client, data: Path) -> bool:
    """Returns whether the server starts again by itself.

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
    """A link carries one command, so this takes a new one."""
    if not (client := connect(data)):
        return False
    with closing(client):
        if client.server["token"] != old.server["token"]:
            return False
        try:
            client.command(command)
        except Failure:
            return False
    return True


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
