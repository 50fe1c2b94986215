"""Keeps the bulletins of this server's own board up to date."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path

from doorserver.bulletins import files, pages
from doorserver.errors import Refused
from doorserver.hall.hall import Hall
from doorserver.hall.tasks import Chore, Tasks
from doorserver.link.client import has_joined

_REST_SECONDS = 1
log = logging.getLogger(__name__)


class Bulletins:
    """Follows the scores, the Regatta, the events, the config and the turn of the day.

    While the board has joined a hub, the bulletins are the hub's, and its doors write them.
    """

    def __init__(self, hall: Hall, tasks: Tasks, data: Path) -> None:
        self._hall, self._tasks, self._data = hall, tasks, data
        self._stale = self._following = False
        self._last_seen = ("", False)  # the day, and whether the board had joined a hub
        self._writing = Chore(tasks, self._write_if_stale, _REST_SECONDS)
        for topic in (
            hall.records.topic,
            hall.records.regatta.topic,
            hall.matchmaking.gatherings.topic,
        ):
            topic.watchers.add(self._changed)

    def follow(self) -> None:
        self._following = True
        self._tasks.start(self._tick())

    async def close(self) -> None:
        """Write any last change. Call once the hall's tasks have ended."""
        with suppress(Refused):
            await self._write_if_stale()

    def _changed(self) -> None:
        self._stale = True
        self._writing.wake()

    async def _tick(self) -> None:
        self._tasks.start_in(60 - self._hall.clock.now() % 60, self._tick)
        if self._last_seen != (now := (self._hall.today, has_joined(self._data))):
            self._last_seen = now
            self._changed()

    async def _write_if_stale(self) -> None:
        hall, directory = self._hall, self._hall.config.bulletins.directory
        if not self._stale or not directory or has_joined(self._data):
            return
        self._stale = False
        try:
            if not self._following:  # a sysop's command, with no server to follow it up
                await hall.records.regatta.score()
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
