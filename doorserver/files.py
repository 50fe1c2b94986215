"""Opens and decodes files: private ones, busy ones, and text however it was saved."""

import codecs
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

_RETRIES = 50 if sys.platform == "win32" else 0
_RETRY_SECONDS = 0.02
_OR_WINDOWS_1252 = "doorserver.cp1252"  # the name of an error handler for `decode`

T = TypeVar("T")
encoding_of = json.detect_encoding  # UTF-8, -16 or -32, by the first bytes


def private(path: str, flags: int) -> int:
    """An `opener` for `open`, by which a new file is its owner's alone."""
    return os.open(path, flags, 0o600)


def patiently(action: Callable[[], T]) -> T:
    """Do something to a file, and on Windows try again for a moment after a PermissionError.

    There a file cannot be replaced while it is being read, nor read while it is replaced.
    """
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


def decoded(raw: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252. A byte that fits none becomes a lone surrogate."""
    return raw.decode(encoding_of(raw), _OR_WINDOWS_1252)


def utf8_or_cp437(raw: bytes) -> str:
    """Read UTF-8, or else CP437, whose words are next to never valid UTF-8."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp437")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "surrogateescape"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)
