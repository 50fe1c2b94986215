"""The sysop's own welcome art."""

import asyncio
import logging
import os
from functools import lru_cache
from pathlib import Path

from doorserver.session import Session
from doorserver.store.records import Kind
from doorserver.term import ansi
from doorserver.term.frame import ROWS, Frame, Line, Pane

ART_BYTES = 64 * 1024  # the rest of a longer file is not read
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
    pane = art(session, ROWS - 1)
    if not pane or session.hall.tables.playing(session.player.id, Kind.LIVE):
        return
    over = asyncio.Event()

    def end() -> None:
        over.set()
        session.wake()

    timer = session.hall.clock.later(GLIMPSE_SECONDS, end)
    frame = Frame("Welcome", (Pane(0, 1, pane.lines),))
    try:
        await session.key(lambda: frame, until=lambda: over.is_set() or session.terminal.keys)
    finally:
        timer.cancel()


@lru_cache(maxsize=4)
def _pane(path: Path, changed: int, rows: int) -> Pane | None:
    lines = _read(path, changed)[:rows]
    return Pane(0, 0, lines) if lines else None


@lru_cache(maxsize=1)
def _read(path: Path, changed: int) -> tuple[Line, ...]:
    try:
        if path.exists() and not path.is_file():  # a pipe would block
            raise OSError(0, "not an ordinary file")
        with path.open("rb") as file:
            return tuple(ansi.read(file.read(ART_BYTES)))
    except OSError as error:
        log.warning("cannot show the welcome art %s: %s", path, error.strerror)
        return ()
