"""Writes the bulletins' files. A door does that too, so nothing here may be slow to import."""

import os
from collections.abc import Mapping
from pathlib import Path

from doorserver.files import patiently

# Boards expand |07, @CODE@, %UN and control codes. This goes over the finished bytes, as a
# charset's nearest letter can be one of these where the name had none.
_DEFUSED = bytes.maketrans(b"|@%", b"!a/")
_CONTROLS = bytes(code for code in range(32) if code not in b"\r\n\x1b")


def save(directory: Path, files: Mapping[str, bytes]) -> None:
    """Write these files, with no code left that a board would expand. Raises OSError."""
    directory.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        _replace(directory / name, content.translate(_DEFUSED, _CONTROLS))


def _replace(path: Path, content: bytes) -> None:
    """Write a file unless it is the same, as boards announce a bulletin as new by its date."""
    if path.is_file() and path.read_bytes() == content:
        return
    draft = path.with_name(f".{path.name}.{os.getpid()}")  # two doors may be writing at once
    try:
        draft.write_bytes(content)
        draft.chmod(0o644)  # the board may run as another user
        patiently(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)
