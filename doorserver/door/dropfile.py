"""Finds and reads the drop file in which a BBS says who is calling.

A drop file can hold the caller's password, so no message here quotes any of it.
"""

import os
import time
from pathlib import Path

from doorserver.door.drop_formats import (
    FORMATS,
    Drop,
    DropText,
    Environ,
    bbsdev,
    format_of,
    with_terminal_ini,
)
from doorserver.errors import Failure, UsageError
from doorserver.textfile import encoding_of, utf8_or_cp437

MAX_BYTES = 64 * 1024
_NAMES = "BBSDEV.DRP, DOOR32.SYS, DOOR.SYS, CHAIN.TXT or DORINFOx.DEF"


def find(path: str | None, environ: Environ) -> Path:
    """The file that `path` names in any letter case, or the newest in that directory."""
    given = environ.get("BBSDEV_DRP") if path is None else path
    if not given:
        raise UsageError(f"name the drop file ({_NAMES}) or its directory, or set BBSDEV_DRP")
    try:
        found = _in_any_case(Path(given).absolute())
        if not found.is_dir():
            found.stat()
            return found
        files = [file for file in found.iterdir() if format_of(file) and file.is_file()]
        if not files:
            raise Failure(f"{given}: no drop file in this directory; looked for {_NAMES}")
        return _newest(files)
    except OSError as error:
        raise Failure(f"{given}: {error.strerror}; looked for {_NAMES}") from None


def read(path: Path, environ: Environ, now: float | None = None) -> Drop:
    """The caller in a drop file. `now` is the Unix time from which a logoff time is counted."""
    # The variable says what the format is, so that file may have any name.
    named = environ.get("BBSDEV_DRP")
    parse = format_of(path) or (bbsdev if named and Path(named).absolute() == path else None)
    if not parse:
        raise Failure(f"{path}: not the name of a drop file; looked for {_NAMES}")
    text = _text(path, "utf-8" if parse is bbsdev else None)
    drop = parse(DropText(path, text, environ, time.time() if now is None else now))
    try:
        return with_terminal_ini(drop, _text(path.with_name("terminal.ini"), None))
    except (Failure, OSError):  # only Synchronet writes one
        return drop


def _newest(files: list[Path]) -> Path:
    """Of those written at the same instant, the one that says most."""
    ranked = [file for parse in FORMATS for file in sorted(files) if format_of(file) is parse]
    return max(ranked, key=lambda file: file.stat().st_mtime_ns)


def _in_any_case(path: Path) -> Path:
    if os.path.exists(path) or path.parent == path:
        return path
    directory = _in_any_case(path.parent)
    alike = [file for file in directory.iterdir() if file.name.upper() == path.name.upper()]
    return max(alike, key=lambda file: file.stat().st_mtime_ns, default=path)


def _text(path: Path, encoding: str | None) -> str:
    """With no `encoding`, each line has its own: a board may have its name in another."""
    try:
        if path.exists() and not path.is_file():  # a pipe would block
            raise Failure(f"{path}: not an ordinary file, so not a drop file")
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Failure(f"{path}: cannot read the drop file: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise Failure(f"{path}: over {MAX_BYTES // 1024} KB, so not a drop file")
    # A sysop who tries the door by hand may have saved the file from Notepad.
    if (saved_as := encoding_of(raw)) != "utf-8":
        encoding = saved_as
    if saved_as.startswith("utf-8"):
        raw = raw.partition(b"\x1a")[0]
    try:
        if encoding:
            text = raw.decode(encoding).partition("\x1a")[0]
        else:
            text = "".join(map(utf8_or_cp437, raw.splitlines(keepends=True)))
    except UnicodeDecodeError:
        expected = "UTF-8" if saved_as.startswith("utf-8") else "UTF-16"
        raise Failure(f"{path}: the drop file should be {expected} text, and is not") from None
    if not text.strip():
        raise Failure(f"{path}: the drop file is empty")
    return text
