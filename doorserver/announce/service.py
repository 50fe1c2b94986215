"""One URL's queue, and its sending: a message at a time, apart from every other URL's."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path

from doorserver.announce import sending
from doorserver.announce.threads import in_a_daemon_thread
from doorserver.config.settings import AnnouncedEvent
from doorserver.hall.tasks import Chore, Tasks

QUEUED = 8  # of each event; beyond that its oldest is dropped
PAUSE_SECONDS = 2.0  # after each message
STUCK_SECONDS = 60.0
_WINNERS_FIRST = (
    AnnouncedEvent.DAILY,
    AnnouncedEvent.REGATTA,
    AnnouncedEvent.EVENT,
    AnnouncedEvent.RECORD,
    AnnouncedEvent.WAITING,
)
log = logging.getLogger(__name__)

# Given the URL, its words at the moment of sending; none if they are no longer to be sent there.
Message = Callable[[str], Awaitable[str]]
Post = Callable[[AnnouncedEvent, Message], None]


class Service:
    def __init__(self, url: str, label: str, data: Path, tasks: Tasks) -> None:
        self._url, self._data, self._clock = url, data, tasks.clock
        self.label = label  # stands for the URL in the log
        self._queues = {event: deque[Message](maxlen=QUEUED) for event in _WINNERS_FIRST}
        self._sending = Chore(tasks, self._send_all)
        self._retired = False
        self._failing = False

    def post(self, event: AnnouncedEvent, message: Message) -> None:
        self._queues[event].append(message)
        self._sending.wake()

    def retire(self) -> None:
        self._retired = True

    def forget_failure(self) -> None:
        """So that a sysop who has tried a cure is told if it fails again."""
        self._failing = False

    async def _send_all(self) -> None:
        while not self._retired and (text := await self._next()):
            await self._send(text)
            await self._clock.sleep(PAUSE_SECONDS)

    async def _next(self) -> str:
        for queue in self._queues.values():
            while queue:
                if text := await queue.popleft()(self._url):
                    return text
        return ""

    async def _send(self, text: str) -> None:
        """It is never tried again, as a message that seems to have failed may have arrived."""
        why = f"it has not finished answering in {STUCK_SECONDS:g} seconds"
        stuck = asyncio.get_running_loop().call_later(STUCK_SECONDS, self._failed, why)
        try:
            cause = await in_a_daemon_thread(sending.send, self._url, text, self._data)
        finally:
            stuck.cancel()
        if cause:
            self._failed(cause)
            return
        if self._failing:
            self._failing = False
            log.info("%s works again", self.label)
        log.debug("%s was told: %s", self.label, text)

    def _failed(self, cause: str) -> None:
        if not self._failing:
            self._failing = True
            log.error(
                "%s failed: %s; check the URL and the service (not logged again until it works)",
                self.label,
                cause,
            )
