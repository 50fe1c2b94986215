"""Gets each item of news to its reader once: at their table, in a banner, or in their lobby."""

from collections.abc import Collection, Iterable
from itertools import count

from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.table import Table
from doorserver.model.news import NewsItem
from doorserver.store import news


class Newsroom:
    """An item waits in the store until the reader's terminal is known to have shown it."""

    def __init__(self, context: Context, online: Online) -> None:
        self._context, self._online = context, online
        self._guests_items = count(1)

    async def fetch(self, caller: Caller, *, quietly: bool = False) -> None:
        """Read again what waits for this caller."""
        if caller.player.guest:
            return
        listed = [item.id for item in caller.news]
        stored = await self._context.db.read(news.waiting, caller.player.id, listed)
        known = {item.id for item in caller.news}
        elsewhere = (caller.told - known) | {item.id for item in caller.table_news}
        caller.news = tuple(item for item in stored if item.id not in elsewhere)
        caller.connection.wake()
        if not quietly:
            self.mention(caller, [item for item in caller.news if item.id not in known])

    def notify(self, players: Iterable[int]) -> None:
        for caller in filter(None, map(self._online.get, players)):
            self._context.tasks.start(self.fetch(caller))

    def from_table(self, table: Table, items: Iterable[tuple[int, NewsItem]]) -> None:
        """Each is a reader, and an item that has just been stored if they have an account."""
        for player, item in items:
            if not (caller := self._online.get(player)):
                continue
            if caller.player.guest:
                item = item._replace(id=-next(self._guests_items))
            if player in table.sitting:
                caller.table_news += (item,)
            else:
                self._to_lobby(caller, [item])

    def stood_up(self, caller: Caller) -> None:
        """What their table has not shown them by now, their lobby will."""
        items, caller.table_news = caller.table_news, ()
        if items:
            self._to_lobby(caller, items[::-1])

    def mention(self, caller: Caller, items: Iterable[NewsItem], also: str = "") -> None:
        """Put the first that is pressing in a banner, followed by `also`."""
        pressing = [item for item in items if item.pressing and item.id not in caller.told]
        if pressing:
            more = also or ("The lobby has more news." if len(pressing) > 1 else "")
            caller.connection.mention(f"{pressing[0].banner} {more}".strip(), pressing[0].id)
        elif also:
            caller.connection.mention(also)

    def mark_told(self, caller: Caller, items: Collection[int]) -> None:
        if fresh := set(items) - caller.told:
            caller.told |= fresh
            caller.table_news = tuple(it for it in caller.table_news if it.id not in fresh)
            self._context.write_later(news.mark_told, fresh)

    def _to_lobby(self, caller: Caller, items: Collection[NewsItem]) -> None:
        if caller.player.guest:
            caller.news = (*items, *caller.news)[: news.WAITING]
            self.mention(caller, items)
        else:
            self.notify([caller.player.id])
