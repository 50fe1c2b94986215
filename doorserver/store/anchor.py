"""Tells whether the database that is open is still the file at its path."""

import os
from pathlib import Path

_FORMAT_BYTES_AT = 18  # in SQLite's header: two 2s in WAL mode, which a backup is not in
OVERWRITTEN = "has been overwritten"


class Anchor:
    """Make it once the file is open in WAL mode, and close it last.

    Closing any descriptor of a file drops all of this process's SQLite locks on it.
    """

    def __init__(self, path: Path) -> None:
        self._file = open(path, "rb", buffering=0)  # noqa: SIM115
        self._parts = {part: os.stat(part) for part in (path, Path(f"{path}-wal"))}

    @property
    def nameless(self) -> bool:
        """Whether the data will be gone when it is closed."""
        return not os.fstat(self._file.fileno()).st_nlink

    def trouble(self) -> str:
        """What has happened to the file; empty if nothing has."""
        self._file.seek(_FORMAT_BYTES_AT)
        if self._file.read(2) != b"\2\2":
            return OVERWRITTEN
        for part, opened in self._parts.items():
            try:
                if not os.path.samestat(os.stat(part), opened):
                    return f"has had {part.name} replaced"
            except OSError as error:
                return f"has lost {part.name} ({error.strerror})"
        return ""

    def close(self) -> None:
        self._file.close()
