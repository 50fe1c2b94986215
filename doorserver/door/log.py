"""The doors' log, for their failures and the output of a server that one of them starts."""

import time
from contextlib import suppress
from io import BufferedWriter
from pathlib import Path

from doorserver.config.places import likely_places
from doorserver.door.system import system
from doorserver.errors import Failure

NAME = "door.log"
KEPT_BYTES = 1024 * 1024  # a longer log is put aside as door.log.old


def opened(data: Path) -> BufferedWriter:
    path = data / NAME
    with suppress(OSError):
        if path.stat().st_size > KEPT_BYTES:
            path.replace(f"{path}.old")
    return open(path, "ab", opener=system.appending)


def note(data: Path, text: str) -> bool:
    """Add a line to the log, and return whether it could be written."""
    line = "".join(char if char.isprintable() else " " for char in text)
    try:
        with opened(data) as file:
            file.write(f"{time.strftime('%F %T')} door: {line}\n".encode(errors="replace"))
    except OSError:
        return False
    return True


def failed(config: str | None, data: str | None, text: str) -> None:
    """`note`, in the likeliest data directory that can be written, although the flags be wrong."""
    for places in likely_places(config, data):
        with suppress(Failure):
            if note(places.make_data(as_owner=True), text):
                return
