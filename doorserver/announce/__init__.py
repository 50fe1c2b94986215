"""Announcements: keeps a service for each of the config's URLs, and hands each the news."""

import asyncio
import logging
from pathlib import Path

from doorserver.announce import results, sending, wording
from doorserver.announce.open_tables import Events, OpenTables
from doorserver.announce.results import Results
from doorserver.announce.sending import Message, Service, in_a_daemon_thread
from doorserver.config.settings import AnnouncedEvent
from doorserver.hall.hall import Hall
from doorserver.hall.tasks import Tasks

log = logging.getLogger(__name__)


class Announcements:
    """All of a server's announcing. It does nothing until the config first has a URL."""

    def __init__(self, hall: Hall, tasks: Tasks, data: Path) -> None:
        self._hall, self._tasks, self._data = hall, tasks, data
        self._results = Results(hall, data, self._post)
        self._services: dict[str, Service] = {}  # by URL
        self._sending = Tasks(hall.clock)  # apart from the hall's, as a service may never answer
        self._sending.begin()
        self._followers: tuple[OpenTables, Events] | None = None  # until there is a URL
        self._changing = asyncio.Lock()
        self._past_is_marked = False

    async def start(self) -> None:
        """Begin, before the hall opens. apprise loads in the background, so no caller waits."""
        if self._hall.config.announce.urls:
            await self._mark_the_past()
            self._tasks.start(self.reload())
        else:
            # Or those who won in between would be news when announcements begin again.
            results.remove_ledger(self._data)

    async def reload(self) -> list[str]:
        """Take up the config's URLs. Logs, and returns, what is wrong with them."""
        async with self._changing:
            urls = self._hall.config.announce.urls
            if not urls and not self._followers:
                return []
            await self._mark_the_past()
            usable, complaints = await in_a_daemon_thread(sending.examine, urls)
            self._use(usable)
            if not self._followers:
                tables = OpenTables(self._hall, self._tasks, self._post)
                self._followers = tables, Events(self._hall, self._tasks, self._post)
                self._results.follow(self._tasks)
            for complaint in complaints:
                log.error("%s", complaint)
            return complaints

    async def idle(self) -> None:
        """Wait until all that has been posted is sent."""
        await self._sending.idle()

    async def close(self) -> None:
        await self._sending.close()

    async def _mark_the_past(self) -> None:
        if not self._past_is_marked:
            await self._results.mark_the_past()
            self._past_is_marked = True

    def _use(self, usable: dict[str, str]) -> None:
        for url in self._services.keys() - usable.keys():
            self._services.pop(url).retire()
        for url, label in usable.items():
            if service := self._services.get(url):
                service.label = label
                service.forget_failure()
            else:
                self._services[url] = Service(url, label, self._data, self._sending)
            log.info("%s is in use", label)

    def _post(self, event: AnnouncedEvent, message: Message) -> None:
        async def as_configured(url: str) -> str:
            config = self._hall.config
            sentence = await message(url) if event in config.announce.events else ""
            return wording.signed(sentence, config.board.name) if sentence else ""

        if event in self._hall.config.announce.events:
            for service in self._services.values():
                service.post(event, as_configured)
