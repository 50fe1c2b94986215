"""What the server does for its data unasked: a daily backup, and a watch on the file."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from doorserver.errors import Failure
from doorserver.files import private
from doorserver.hall.context import Context
from doorserver.hall.tasks import Chore
from doorserver.store import backups, file
from doorserver.store.restoring import RESCUE_NOTE

LOOK_SECONDS = 2
RETRY_SECONDS = 3600  # after a backup has failed
log = logging.getLogger(__name__)


class Caretaker:
    def __init__(self, context: Context, data: Path) -> None:
        self._context, self._data = context, data
        self._note = data / RESCUE_NOTE
        self._trouble = ""  # that the log has been told of
        self._backed_up, self._retry_at = "", 0.0  # the first is a day
        if self._note.exists():
            log.warning("this may not be the newest data: read %s, then delete it", self._note)
        Chore(context.tasks, self._look_at_the_file, every=LOOK_SECONDS)
        Chore(context.tasks, self._back_up_daily, every=LOOK_SECONDS)

    async def _look_at_the_file(self) -> None:
        told, self._trouble = self._trouble, await self._context.db.trouble()
        if self._trouble and not told:
            log.error(
                "the database in %s %s, so every move is refused. If it was only renamed,"
                " rename it back; otherwise run `kill %d`, and restore a backup",
                self._data,
                self._trouble,
                os.getpid(),
            )
        elif told and not self._trouble:
            log.warning("the database is back in its place, and play goes on")
        if self._trouble:
            await self._rescue()

    async def _rescue(self) -> None:
        target = self._data / backups.DIRECTORY / f"rescued-{backups.stamp()}.db"
        try:
            if await self._context.db.rescue(target):
                advice = (
                    f"the database was deleted under server process {os.getpid()}, and all that it"
                    f" held is now in {target}; any other copy may lack the latest moves. End that"
                    " process with kill, and give this file to `doorserver admin restore`"
                )
                log.error("%s", advice)
                # The log may have gone with the database.
                with file.explained(self._data), open(self._note, "w", opener=private) as note:
                    note.write(f"{advice}\n")
        except Failure as failure:
            log.error("the database was deleted, and cannot be copied: %s", failure)

    async def _back_up_daily(self) -> None:
        context = self._context
        keep, today = context.config.backup.keep, context.today
        due = keep and today != self._backed_up and context.clock.steady() >= self._retry_at
        if due and not await context.db.trouble():
            try:
                await _off_the_loop(partial(_daily, self._data, today, keep))
                self._backed_up = today
            except Failure as failure:
                log.error("no daily backup was made; the next try is in an hour: %s", failure)
                self._retry_at = context.clock.steady() + RETRY_SECONDS


async def dated_backup(data: Path) -> Path:
    """Make a backup beside the daily ones, which stays until the sysop removes it."""
    target = backups.own_directory(data) / f"doorserver-{backups.stamp()}.db"
    await _off_the_loop(
        partial(backups.back_up, data / file.FILE_NAME, target, backups.SPARE_BYTES)
    )
    return target


async def _off_the_loop(copy: Callable[[threading.Event], None]) -> None:
    stop = threading.Event()
    copying = asyncio.ensure_future(asyncio.to_thread(copy, stop))
    try:
        await asyncio.shield(copying)
    finally:
        stop.set()
        # A restore may be next, and must not find the file still being read.
        await asyncio.gather(copying, return_exceptions=True)


def _daily(data: Path, day: str, keep: int, stop: threading.Event) -> None:
    """Make the day's backup. Older copies go only once the new one is whole."""
    target = backups.own_directory(data) / f"daily-{day}.db"
    with file.explained(target):
        if not target.exists():
            backups.back_up(data / file.FILE_NAME, target, backups.SPARE_BYTES, stop)
            log.debug("wrote the daily backup %s", target)
        others = [copy for copy in target.parent.glob("daily-????-??-??.db") if copy != target]
        # One from the future was made by a wrong clock, and must not outlive the others.
        others.sort(key=lambda copy: (copy < target, copy), reverse=True)
        for old in others[keep - 1 :]:
            old.unlink()
