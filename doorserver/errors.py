"""Failures that are told in one clear line, never with a traceback."""

FAREWELL = "The server is stopping: call again soon."


class Failure(Exception):
    """A command could not do its work. The message says why."""

    status = 1


class UsageError(Failure):
    """The command line or the config is wrong. The message says where, and the fix."""

    status = 2


class Refused(Failure):
    """A caller or sysop asked for what may not be done now. Nothing has changed."""
