"""Failures that are told in one clear line, never with a traceback."""

import sys

FAREWELL = "The server is stopping: call again soon."


class Failure(Exception):
    """A command could not do its work. The message says why."""

    status = 1


class UsageError(Failure):
    """The command line or the config is wrong. The message says where, and the fix."""

    status = 2


class Refused(Failure):
    """A caller or sysop asked for what may not be done now. Nothing has changed."""


def how_to_install(extra: str) -> str:
    """The advice to give when an optional set of libraries is missing."""
    command = f"{sys.executable} -m pip install '.[{extra}]'"
    return f"in doorserver's checkout, as the user who installed it, run: {command}"
