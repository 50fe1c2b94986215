"""The sysop's own welcome art."""

import asyncio
import logging
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from doorserver.session import Session
from doorserver.term import ansi
from doorserver.term.charset import uninverted
from doorserver.term.frame import COLUMNS, ROWS, Frame, Line, Pane

ART_BYTES = 64 * 1024  # the rest of a longer file is not read
TITLE_ROWS = ROWS - 3  # above the note, the prompt and the foot
GLIMPSE_ROWS = ROWS - 1
GLIMPSE_SECONDS = 2
log = logging.getLogger(__name__)


def art(session: Session, rows: int) -> Pane | None:
    """At most `rows` of it, from the top; None if the board has none that can be shown."""
    path = session.hall.config.board.welcome
    if not path:
        return None
    try:
        changed = os.stat(path).st_mtime_ns
    except OSError:
        changed = 0
    return _pane(path, changed, rows)


async def glimpse(session: Session) -> None:
    """For a caller who sees no title screen. A key ends it, and is left for the next screen."""
    pane = art(session, GLIMPSE_ROWS)
    if not pane or session.hall.tables.expects(session.player.id):
        return
    over = asyncio.Event()

    def end() -> None:
        over.set()
        session.wake()

    lines = pane.lines
    if not session.player.options.colour:
        lines = tuple(Line(uninverted(cells), styles) for cells, styles in lines)
    timer = session.hall.clock.later(GLIMPSE_SECONDS, end)
    frame = Frame("Welcome", (Pane(0, 1, lines),))
    try:
        await session.key(lambda: frame, until=lambda: over.is_set() or session.terminal.keys)
    finally:
        timer.cancel()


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


@lru_cache(maxsize=4)
def _pane(path: Path, changed: int, rows: int) -> Pane | None:
    lines = _read(path, changed)[:rows]
    return Pane(0, 0, lines) if lines else None


@lru_cache(maxsize=1)
def _read(path: Path, changed: int) -> tuple[Line, ...]:
    try:
        return _load(path).lines
    except OSError as error:
        log.warning("cannot show the welcome art %s: %s", path, error.strerror)
        return ()


def _load(path: Path) -> ansi.Picture:
    if path.exists() and not path.is_file():  # a pipe would block
        raise OSError(0, "not an ordinary file")
    with path.open("rb") as file:
        return ansi.load(file, ART_BYTES)
