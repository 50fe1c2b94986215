"""Keeps the bulletins of this server's own board up to date."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from doorserver.bulletins import files, pages
from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.hall.rounds import Rounds
from doorserver.link.client import has_joined

_REST_SECONDS = 1
log = logging.getLogger(__name__)


class Bulletins:
    """Follows the scores, the Regatta, the config and the turn of the day.

    While the board has joined a hub, the bulletins are the hub's, and its doors write them.
    """

    def __init__(self, hall: Hall, data: Path) -> None:
        self._hall, self._data = hall, data
        self._rounds = Rounds()
        self._stale = False
        self._last_seen = ("", False)  # the day, and whether the board had joined a hub
        self._timer: Timer | None = None
        for topic in (hall.records.topic, hall.regatta.topic):
            topic.watchers.add(self._changed)

    async def follow(self) -> None:
        if not self._timer:
            self._tick()
        self._changed()
        await self._rounds.run(self._write_if_stale, _REST_SECONDS)

    async def close(self) -> None:
        """Call once `follow` has ended."""
        if self._timer:
            self._timer.cancel()
        with suppress(Refused):
            await self._write_if_stale()

    def _changed(self) -> None:
        self._stale = True
        self._rounds.wake()

    def _tick(self) -> None:
        clock = self._hall.clock
        self._timer = clock.later(60 - clock.now() % 60, self._tick)
        if self._last_seen != (now := (self._hall.today, has_joined(self._data))):
            self._last_seen = now
            self._changed()

    async def _write_if_stale(self) -> None:
        hall, directory = self._hall, self._hall.config.bulletins.directory
        if not self._stale or not directory or has_joined(self._data):
            return
        self._stale = False
        try:
            if not self._timer:  # a sysop's command, with no server to follow it up
                await hall.regatta.score_now()
            bulletins = await pages.as_files(hall)
        except BaseException:  # the store has failed, or the server is stopping
            self._stale = True
            raise
        await asyncio.to_thread(_save, directory, bulletins)


def _save(directory: Path, bulletins: dict[str, bytes]) -> None:
    try:
        files.save(directory, bulletins)
    except OSError as error:
        log.error("cannot write the bulletins in %s: %s", directory, error.strerror)
