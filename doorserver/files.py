"""Opens and decodes files: private ones, busy ones, and text however it was saved."""

import codecs
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from json import detect_encoding as encoding_of
from typing import TypeVar

_RETRIES = 50 if sys.platform == "win32" else 0
_RETRY_SECONDS = 0.02

T = TypeVar("T")


def private(path: str, flags: int) -> int:
    """An `opener` for `open`."""
    return os.open(path, flags, 0o600)


def patiently(action: Callable[[], T]) -> T:
    """On Windows a file cannot be replaced while it is being read, nor read while it is replaced.

    Either is over in a moment, so there this tries again before it lets PermissionError by.
    """
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(_RETRY_SECONDS)
    return action()


__all__ = ["decoded", "encoding_of", "utf8_or_cp437"]

_OR_WINDOWS_1252 = "doorserver.cp1252"


def decoded(raw: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows-1252. A byte that fits none becomes a lone surrogate."""
    return raw.decode(encoding_of(raw), _OR_WINDOWS_1252)


def utf8_or_cp437(raw: bytes) -> str:
    """Words in CP437 are next to never valid UTF-8."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp437")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "surrogateescape"), error.end


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)
