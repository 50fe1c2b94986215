"""The sysop's own welcome art."""

import logging
import os
from collections.abc import Hashable, Iterator
from functools import lru_cache
from pathlib import Path

from doorserver.term.art import Picture, load_art
from doorserver.term.caps import TerminalCaps
from doorserver.term.charset import uninverted
from doorserver.term.frame import COLUMNS, ROWS, Line

ART_BYTES = 64 * 1024  # the rest of a longer file is not read
TITLE_ROWS = ROWS - 3  # above the note, the prompt and the foot
GLIMPSE_ROWS = ROWS - 1
log = logging.getLogger(__name__)


def art(path: Path) -> tuple[Line, ...]:
    """The art's lines, of which there are none if nothing of it can be shown."""
    return _read(path, _version(path))


def as_seen(lines: tuple[Line, ...], caps: TerminalCaps) -> tuple[Line, ...]:
    if caps.colour:
        return lines
    return tuple(Line(uninverted(cells), styles) for cells, styles in lines)


def doubts(path: Path) -> Iterator[str]:
    """A sentence for each way in which this art will be cut, or cannot be shown."""
    try:
        picture = _load(path)
    except OSError as error:
        yield f"cannot read {path}: {error.strerror}"
        return
    if picture.foreign:
        yield f"the SAUCE of {path} says that it is not ANSI or ASCII art; save it as ANSI"
    if picture.unread:
        size = ART_BYTES + picture.unread
        yield f"the art is {size:,} bytes long, and only the first {ART_BYTES:,} are read"
    if picture.width > COLUMNS:
        yield f"the art is {picture.width} columns wide, and only the first {COLUMNS} are shown"
    if not picture.lines:
        yield f"nothing in {path} is visible, so callers see no welcome art"
        return
    rows = len(picture.lines)
    height = f"more than {rows}" if picture.taller else str(rows)
    if rows > TITLE_ROWS or picture.taller:
        shown = min(rows, TITLE_ROWS)
        yield f"the art is {height} rows tall, and the title screen shows the first {shown}"
    if rows > GLIMPSE_ROWS or picture.taller:
        shown = min(rows, GLIMPSE_ROWS)
        yield f"the art is {height} rows tall, and door and RLogin callers see the first {shown}"


def _version(path: Path) -> Hashable:
    """The file's version. Each drawing asks, in microseconds, so that new art needs no reload."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    # A copy may keep its date, and mended permissions move only the time of the last change.
    return found.st_ino, found.st_mtime_ns, found.st_ctime_ns


@lru_cache(maxsize=1)
def _read(path: Path, version: Hashable) -> tuple[Line, ...]:
    try:
        return _load(path).lines
    except OSError as error:
        log.warning("cannot show the welcome art %s: %s", path, error.strerror)
        return ()


def _load(path: Path) -> Picture:
    if path.exists() and not path.is_file():  # a pipe would block
        raise OSError(0, "not an ordinary file")
    with path.open("rb") as file:
        return load_art(file, ART_BYTES)
