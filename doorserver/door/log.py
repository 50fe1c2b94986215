"""The doors' log, for their failures and the output of a server that one of them starts."""

import os
import time
from contextlib import suppress
from io import BufferedWriter
from pathlib import Path

NAME = "door.log"
KEPT_BYTES = 1024 * 1024  # a longer log is put aside as door.log.old


def private(path: str, flags: int) -> int:
    """An `opener` for files that are their owner's alone."""
    return os.open(path, flags, 0o600)


def opened(data: Path) -> BufferedWriter:
    path = data / NAME
    with suppress(OSError):
        if path.stat().st_size > KEPT_BYTES:
            path.replace(f"{path}.old")
    return open(path, "ab", opener=private)


def note(data: Path, text: str) -> None:
    with suppress(OSError), opened(data) as file:
        file.write(f"{time.strftime('%F %T')} door: {text}\n".encode(errors="replace"))
