"""Finds the config file and the data directory.

The door runs this for every caller, so what is slow to import is imported only when needed.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from doorserver.errors import Failure, UsageError

FILE_NAME = "doorserver.toml"
SOLVER_DIRECTORY = "solver"  # in the data directory


class Places:
    """The absolute paths of the config and the data. Only a config that was `named` must exist."""

    def __init__(self, config: Path, data: Path, named: bool = False) -> None:
        self.config = config
        self.data = data
        self.named = named

    def make_data(self, *, as_owner: bool = False) -> Path:
        """The data directory, made for its owner alone if it is new.

        `as_owner` keeps root from leaving files in it that its owner could not use.
        """
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            is_root = sys.platform != "win32" and os.geteuid() == 0
            if as_owner and is_root and self.data.stat().st_uid != 0:
                raise Failure(f"{self.data} is another user's; run this as that user, not as root")
        except FileExistsError:
            reason = "it is not a directory"
        except OSError as error:
            reason = str(error.strerror)
        else:
            if os.access(self.data, os.R_OK | os.W_OK | os.X_OK):
                return self.data
            reason = "it is not writable"
        raise Failure(
            f"cannot use the data directory {self.data}: {reason}; choose another with --data"
        )


def locate(config: str | None, data: str | None) -> Places:
    """Find each place by its flag, else the environment, the config or the user's directories."""
    named = _given(config, "DOORSERVER_CONFIG")
    directory = _given(data, "DOORSERVER_DATA")
    if named and not os.path.exists(named):
        from doorserver.config.document import missing

        raise missing(named)
    file = config_file(config, data)
    directory = directory or _data_named_in(file) or _users_own("data")
    if not directory:
        raise _homeless()
    return Places(file, directory, named is not None)


def likely_places(config: str | None, data: str | None) -> Iterator[Places]:
    """Where a sysop would look for the data, the likeliest first, when `locate` may have failed."""
    for flags in ((config, data), (os.devnull, data or None), (None, None), (os.devnull, None)):
        with suppress(Failure):
            yield locate(*flags)
    if default := _users_own("data"):
        yield Places(default / FILE_NAME, default)


def config_file(config: str | None, data: str | None) -> Path:
    """Where the config is, or would be. A user with no home keeps it with the data."""
    if named := _given(config, "DOORSERVER_CONFIG"):
        return named
    if directory := _users_own("config") or _given(data, "DOORSERVER_DATA"):
        return directory / FILE_NAME
    raise _homeless()


def _given(flag: str | None, variable: str) -> Path | None:
    if flag == "":
        # An unset shell variable must not fall through to somebody's real data.
        raise UsageError(f"--{variable.partition('_')[2].lower()} is empty; give it a path")
    value = flag or os.environ.get(variable)
    return Path(os.path.abspath(os.path.expanduser(value))) if value else None


def _data_named_in(file: Path) -> Path | None:
    if not os.path.exists(file):
        return None
    from doorserver.config.document import read, resolve, value_in

    value = value_in(read(file, required=False), "board", "data")
    try:
        return None if value in (None, "") else resolve(value, file)
    except ValueError as error:
        raise UsageError(f"{file}: [board] data: {error}") from None


def _users_own(kind: str) -> Path | None:
    import platformdirs

    find = platformdirs.user_config_path if kind == "config" else platformdirs.user_data_path
    try:
        path = find("doorserver", appauthor=False)
    except RuntimeError:
        return None
    # A relative path would follow the working directory, which a BBS chooses.
    return path if path.is_absolute() else None


def _homeless() -> UsageError:
    return UsageError("this user has no home directory; name a data directory with --data")
