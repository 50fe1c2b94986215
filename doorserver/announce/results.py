"""Picks the records and winners that are announced, from the ship's log."""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from doorserver.announce import wording
from doorserver.announce.sending import Post
from doorserver.clock import day_after, day_of
from doorserver.config.settings import AnnouncedEvent
from doorserver.errors import Failure
from doorserver.hall.hall import Hall
from doorserver.hall.players.accounts import hashed
from doorserver.hall.players.limits import Window
from doorserver.hall.tasks import Chore, Tasks
from doorserver.model.ships_log import LogEntry, LogKind
from doorserver.store import drafts
from doorserver.store.backups import LEDGER_NAME

RECORDS_AN_HOUR = 6
NEWS_DAYS = 7  # after which a winner is history, however lately the day was closed
REST_SECONDS = 1.0  # between readings, however many games end
_KEPT = 200  # entries of the ledger; far more than are ever recent
_EVENTS = {
    LogKind.RECORD: AnnouncedEvent.RECORD,
    LogKind.DAILY_WON: AnnouncedEvent.DAILY,
    LogKind.REGATTA_WON: AnnouncedEvent.REGATTA,
}
log = logging.getLogger(__name__)


class Ledger(NamedTuple):
    """Which winners have been announced. It is kept in a file, from one server to the next."""

    since: str  # the winners of this day, and of earlier ones, are history
    told: tuple[str, ...] = ()  # contests whose winner has been queued for sending
    unsent: tuple[str, ...] = ()  # each such contest and URL, until its turn has come

    def is_news(self, winner: LogEntry) -> bool:
        return winner.day > self.since and _contest(winner) not in self.told

    def is_unsent(self, winner: LogEntry, url: str) -> bool:
        return _delivery(winner, url) in self.unsent

    def with_told(self, winners: list[LogEntry], urls: Sequence[str]) -> "Ledger":
        unsent = (*self.unsent, *(_delivery(winner, url) for winner in winners for url in urls))
        told = (*self.told, *map(_contest, winners))
        return self._replace(told=told[-_KEPT:], unsent=unsent[-_KEPT:])

    def with_sent(self, winner: LogEntry, url: str) -> "Ledger":
        sent = _delivery(winner, url)
        return self._replace(unsent=tuple(other for other in self.unsent if other != sent))


def _read_ledger(data: Path) -> Ledger | None:
    """The stored ledger; None if there is none, or if it is damaged."""
    with suppress(OSError, ValueError, TypeError):
        match {"unsent": []} | json.loads((data / LEDGER_NAME).read_bytes()):
            case {"since": str(since), "told": list(told), "unsent": list(unsent)}:
                return Ledger(since, tuple(told), tuple(unsent))
    return None


def remove_ledger(data: Path) -> None:
    with suppress(OSError):
        (data / LEDGER_NAME).unlink()


class Results:
    """Announces each record that this server saw set, and each winner that the ledger lacks."""

    def __init__(self, hall: Hall, data: Path, post: Post) -> None:
        self._hall, self._data, self._post = hall, data, post
        self._allowance = Window(hall.clock, 3600)
        self._records: set[tuple[object, ...]] = set()  # in the log at the last reading
        self._ledger = Ledger("")
        self._writing = asyncio.Lock()
        self._has_read = False

    async def mark_the_past(self) -> None:
        """Note what is history. Call before the hall opens, so a day it then closes is news."""
        ships_log, today = self._hall.records.ships_log, self._today()
        self._records = set(map(_identity, await ships_log.of_kinds([LogKind.RECORD])))
        closed = await ships_log.last_closed_day(today)
        if kept := await asyncio.to_thread(_read_ledger, self._data):
            # The server that closed the last day may have stopped before it could name the winner.
            since = max(min(kept.since, today), day_after(closed, -1) if closed else "")
            self._ledger = kept._replace(since=since)
        else:
            await self._keep(Ledger(closed))

    def follow(self, tasks: Tasks) -> None:
        telling = Chore(tasks, self._tell_the_new, REST_SECONDS)
        self._hall.records.ships_log.topic.watchers.add(telling.wake)

    async def _tell_the_new(self) -> None:
        entries = await self._hall.records.ships_log.of_kinds(_EVENTS)
        await self._tell_winners([entry for entry in entries if entry.kind != LogKind.RECORD])
        self._tell_records([entry for entry in entries if entry.kind == LogKind.RECORD])

    async def _tell_winners(self, winners: list[LogEntry]) -> None:
        """Post the new winners; and the first time, those whom the last server left unsent."""
        announce, oldest = self._hall.config.announce, day_after(self._today(), -NEWS_DAYS)
        recent = [winner for winner in winners if winner.day >= oldest]
        fresh = [winner for winner in recent if self._ledger.is_news(winner)]
        if fresh:
            await self._keep(self._ledger.with_told(fresh, announce.urls))
        for winner in fresh if self._has_read else recent:
            if any(self._ledger.is_unsent(winner, url) for url in announce.urls):
                self._post(_EVENTS[winner.kind], partial(self._winner_words, winner))
        self._has_read = True

    async def _winner_words(self, winner: LogEntry, url: str) -> str:
        """The message, once it is noted as sent: silence is better than a repeat at every start."""
        is_due = self._ledger.is_unsent(winner, url)
        if is_due and await self._keep(self._ledger.with_sent(winner, url)):
            return wording.of_entry(winner)
        return ""

    def _tell_records(self, records: list[LogEntry]) -> None:
        before, self._records = self._records, set(map(_identity, records))
        for record in records:
            if _identity(record) not in before and self._allowance.count(None) < RECORDS_AN_HOUR:
                self._allowance.add(None)
                self._post(AnnouncedEvent.RECORD, partial(_record_words, record))

    async def _keep(self, changed: Ledger) -> bool:
        self._ledger = changed
        try:
            async with self._writing:
                content = json.dumps(self._ledger._asdict()).encode()
                await asyncio.to_thread(drafts.write, self._data / LEDGER_NAME, content)
        except Failure as failure:
            log.error("[announce]: %s; no winner is announced until it can be written", failure)
            return False
        return True

    def _today(self) -> str:
        """The date by the wall clock, as the hall has no calendar until it is open."""
        return day_of(self._hall.clock.now(), self._hall.config.board.timezone)


async def _record_words(record: LogEntry, url: str) -> str:
    return wording.of_entry(record)


def _identity(record: LogEntry) -> tuple[object, ...]:
    """What tells records apart. A removed entry's id is given out again, and a name may change."""
    return record.id, record.day, record.facts["rules"], record.facts["score"]


def _delivery(winner: LogEntry, url: str) -> str:
    """The ledger's key for one sending. The URL is secret, so only a bit of its hash is kept."""
    return f"{_contest(winner)} {hashed(url)[:6]}"


def _contest(winner: LogEntry) -> str:
    """The ledger's key for a contest. Not the entry's id, as a sysop may have it decided again."""
    return f"{winner.kind} {winner.day}"
