"""Score bulletins for the board to show, as .ans and .asc files."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.model.charsets import ASCII, CP437
from doorserver.sysop import bulletin_pages
from doorserver.term.charset import encode
from doorserver.term.frame import Line
from doorserver.term.look import Look
from doorserver.term.painter import as_ansi

_REST_SECONDS = 1
# Boards expand |07, @CODE@ and %UN. This goes over the finished bytes, as a charset's nearest
# letter can be one of these where the name had none.
_DEFUSED = bytes.maketrans(b"|@%", b"!a/")
log = logging.getLogger(__name__)


class Bulletins:
    """Follows the scores, the Regatta, the config and the turn of the day."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._due = asyncio.Event()
        self._day = ""
        self._timer: Timer | None = None
        self._writing = asyncio.Lock()
        for topic in (hall.records.topic, hall.regatta.topic):
            topic.watchers.add(self._due.set)

    async def follow(self) -> None:
        if not self._timer:
            self._tick()
        self._due.set()
        while await self._due.wait():
            await self._write_if_due()
            await asyncio.sleep(_REST_SECONDS)

    async def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        await self._write_if_due()

    def _tick(self) -> None:
        clock = self._hall.clock
        self._timer = clock.later(60 - clock.now() % 60, self._tick)
        if self._day != (today := self._hall.today):
            self._day = today
            self._due.set()

    async def _write_if_due(self) -> None:
        async with self._writing:
            hall, due = self._hall, self._due.is_set()
            self._due.clear()
            if due and (directory := hall.config.bulletins.directory):
                with suppress(Refused):
                    if not self._timer:  # a sysop's command, with no server to follow it up
                        await hall.regatta.score_now()
                    pages = await bulletin_pages.pages(hall)
                    await asyncio.to_thread(_save, directory, pages)


def _save(directory: Path, pages: dict[str, list[Line]]) -> None:
    try:
        directory.mkdir(parents=True, exist_ok=True)
        for name, lines in pages.items():
            plain = b"".join(encode(it.cells, ASCII).rstrip() + b"\r\n" for it in lines)
            for suffix, content in ((".ans", as_ansi(lines, Look.of(CP437))), (".asc", plain)):
                _replace(directory / f"yachtzee-{name}{suffix}", content.translate(_DEFUSED))
    except OSError as error:
        log.error("cannot write the bulletins in %s: %s", directory, error.strerror)


def _replace(path: Path, content: bytes) -> None:
    """Boards announce a bulletin as new by its date, so one that is the same is left alone."""
    if path.is_file() and path.read_bytes() == content:
        return
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(content)
    draft.chmod(0o644)  # the board may run as another user
    draft.replace(path)
