"""Picks the records and winners that are announced, from the ship's log."""

import asyncio
import logging
from functools import partial
from pathlib import Path

from doorserver.announce import ledger, wording
from doorserver.announce.ledger import Ledger
from doorserver.announce.service import Post
from doorserver.clock import day_after, day_of
from doorserver.config.settings import AnnouncedEvent
from doorserver.errors import Failure
from doorserver.hall.hall import Hall
from doorserver.hall.limits import Window
from doorserver.hall.rounds import Rounds
from doorserver.model.ships_log import LogEntry, LogKind

RECORDS_AN_HOUR = 6
NEWS_DAYS = 7  # after which a winner is history, however lately the day was closed
REST_SECONDS = 1.0  # between readings, however many games end
_EVENTS = {
    LogKind.RECORD: AnnouncedEvent.RECORD,
    LogKind.DAILY_WON: AnnouncedEvent.DAILY,
    LogKind.REGATTA_WON: AnnouncedEvent.REGATTA,
}
log = logging.getLogger(__name__)


class Results:
    """A record is news if this server saw it set. A winner is news until the ledger has them."""

    def __init__(self, hall: Hall, data: Path, post: Post) -> None:
        self._hall, self._data, self._post = hall, data, post
        self._allowance = Window(hall.clock, 3600)
        self._records: set[tuple[object, ...]] = set()  # in the log at the last reading
        self._ledger = Ledger("")

    async def mark_the_past(self) -> None:
        """Call before the hall opens, so that a day which it closes as it opens is news."""
        ships_log, today = self._hall.ships_log, self._today()
        self._records = set(map(_identity, await ships_log.of_kinds([LogKind.RECORD])))
        closed = await ships_log.last_closed_day(today)
        if kept := await asyncio.to_thread(ledger.read, self._data):
            # The server that closed the last day may have stopped before it could name the winner.
            since = max(min(kept.since, today), day_after(closed, -1) if closed else "")
            self._ledger = kept._replace(since=since)
        else:
            await self._keep(Ledger(closed))

    async def follow(self) -> None:
        rounds = Rounds()
        with self._hall.ships_log.topic.watched_by(rounds.wake):
            await rounds.run(self._tell_the_new, REST_SECONDS)

    async def _tell_the_new(self) -> None:
        entries = await self._hall.ships_log.of_kinds(_EVENTS)
        await self._tell_winners([it for it in entries if it.kind != LogKind.RECORD])
        self._tell_records([it for it in entries if it.kind == LogKind.RECORD])

    async def _tell_winners(self, winners: list[LogEntry]) -> None:
        """They are written down first, as silence is better than a repeat at every start."""
        oldest = day_after(self._today(), -NEWS_DAYS)
        fresh = [it for it in winners if it.day >= oldest and self._ledger.is_news(it)]
        if fresh and await self._keep(self._ledger.with_told(fresh)):
            for winner in fresh:
                self._tell(winner)

    def _tell_records(self, records: list[LogEntry]) -> None:
        before, self._records = self._records, set(map(_identity, records))
        for record in records:
            if _identity(record) not in before and self._allowance.count(None) < RECORDS_AN_HOUR:
                self._allowance.add(None)
                self._tell(record)

    def _tell(self, entry: LogEntry) -> None:
        self._post(_EVENTS[entry.kind], partial(wording.of_entry, entry))

    async def _keep(self, changed: Ledger) -> bool:
        self._ledger = changed
        try:
            await asyncio.to_thread(ledger.write, self._data, changed)
        except Failure as failure:
            log.error("[announce]: %s; no winner is announced until it can be written", failure)
            return False
        return True

    def _today(self) -> str:
        """By the wall clock, as the hall has no calendar until it is open."""
        return day_of(self._hall.clock.now(), self._hall.config.board.timezone)


def _identity(record: LogEntry) -> tuple[object, ...]:
    """The id of an entry that was removed is given out again, and a name may change."""
    return record.id, record.day, record.facts["rules"], record.facts["score"]
