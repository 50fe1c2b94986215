"""Opens files that are their owner's alone, or that another process may be using."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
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
