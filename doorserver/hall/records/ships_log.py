"""The ship's log, with what the lobby shows of it always at hand."""

from doorserver.clock import day_after
from doorserver.hall.context import Context
from doorserver.hall.tasks import Chore
from doorserver.hall.topics import Topic
from doorserver.model.ships_log import LogEntry, LogKind
from doorserver.store import ships_log

_OF_EACH_KIND = 3  # so that results, which are many, do not crowd out the rest
_REST_SECONDS = 0.25  # between readings, however many games end
_WINNERS = (LogKind.DAILY_WON, LogKind.REGATTA_WON)


class ShipsLog:
    def __init__(self, context: Context) -> None:
        self._context = context
        # To be called once an entry, or a name in one, has been written to the store.
        self.changed = Chore(context.tasks, self.load, _REST_SECONDS).wake
        self._winners: tuple[LogEntry, ...] = ()
        self.latest: tuple[LogEntry, ...] = ()  # the newest first, without the winners
        self.topic = Topic()  # it has been read again
        self.entries = context.db.reading(ships_log.newest)
        self.of_kinds = context.db.reading(ships_log.of_kinds)
        self.last_closed_day = context.db.reading(ships_log.last_closed_day)

    @property
    def yesterday(self) -> str:
        return day_after(self._context.today, -1)

    @property
    def winners(self) -> tuple[LogEntry, ...]:
        """The winners of yesterday's game and of the last Regatta, as far as they had any."""
        return tuple(
            entry
            for entry in self._winners
            if entry.kind is LogKind.REGATTA_WON or entry.day == self.yesterday
        )

    async def load(self) -> None:
        read, today = self._context.db.read, self._context.today
        entries = await read(ships_log.newest_of_each, _OF_EACH_KIND)
        winners = [await read(ships_log.latest_by_day, kind, today) for kind in _WINNERS]
        self._winners = tuple(entry for found in winners for entry in found)
        self.latest = tuple(entry for entry in entries if entry.kind not in _WINNERS)
        self._context.lobby.changed()
        self.topic.changed()
