"""The ship's log, with what the lobby shows of it always at hand."""

from collections.abc import Collection

from doorserver.clock import day_after
from doorserver.hall.context import Context
from doorserver.hall.rounds import Rounds
from doorserver.hall.topics import Topic
from doorserver.model.ships_log import LogEntry, LogKind
from doorserver.store import ships_log

_OF_EACH_KIND = 3  # so that results, which are many, do not crowd out the rest
_REST_SECONDS = 0.25  # between readings, however many games end
_WINNERS = (LogKind.DAILY_WON, LogKind.REGATTA_WON)


class ShipsLog:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rounds = Rounds()
        self._winners: tuple[LogEntry, ...] = ()
        self.latest: tuple[LogEntry, ...] = ()  # the newest first, without the winners
        self.topic = Topic()  # it has been read again

    @property
    def yesterday(self) -> str:
        return day_after(self._context.today, -1)

    @property
    def winners(self) -> tuple[LogEntry, ...]:
        """Of yesterday's game and of the last Regatta, as far as they had any."""
        return tuple(
            it for it in self._winners if it.kind is LogKind.REGATTA_WON or it.day == self.yesterday
        )

    async def entries(self, start: int, count: int) -> list[LogEntry]:
        return await self._context.db.read(ships_log.newest, start, count)

    async def of_kinds(self, kinds: Collection[LogKind]) -> list[LogEntry]:
        """All that are kept, the oldest first."""
        return await self._context.db.read(ships_log.of_kinds, kinds)

    async def last_closed_day(self, today: str) -> str:
        """Whose winner, if it had one, is known. Empty if there is none."""
        return await self._context.db.read(ships_log.last_closed_day, today)

    def changed(self) -> None:
        """An entry, or a name in one, has been written to the store."""
        self._rounds.wake()

    async def load(self) -> None:
        entries = await self._context.db.read(ships_log.newest_of_each, _OF_EACH_KIND)
        newest = {it.kind: it for it in reversed(entries)}
        self._winners = tuple(newest[kind] for kind in _WINNERS if kind in newest)
        self.latest = tuple(it for it in entries if it.kind not in _WINNERS)
        self._context.lobby.changed()
        self.topic.changed()

    async def keep_fresh(self) -> None:
        await self._rounds.run(self.load, _REST_SECONDS)
