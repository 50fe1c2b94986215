"""Players' careers: their badges, their ranks and the figures of their profiles."""

from collections.abc import Collection
from weakref import WeakKeyDictionary, WeakSet

from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.ships_log import ShipsLog
from doorserver.model.careers import Career
from doorserver.model.ranks import rank_for
from doorserver.store import badges, careers, studies


class Careers:
    def __init__(self, context: Context, online: Online, newsroom: Newsroom, log: ShipsLog) -> None:
        self._context, self._online = context, online
        self._newsroom, self._log = newsroom, log
        self._badges: WeakKeyDictionary[Caller, int] = WeakKeyDictionary()
        self._caught_up: WeakSet[Caller] = WeakSet()  # none of their past games is unstudied

    def rank_of(self, caller: Caller) -> str:
        """Empty until they have earned one."""
        earned = self._badges.get(caller, 0)
        return rank_for(earned) if earned else ""

    async def of(self, player: int) -> Career:
        return await self._context.db.read(careers.of_player, player)

    async def load_for(self, caller: Caller) -> None:
        self._caught_up.discard(caller)
        self._badges[caller] = await self._context.db.read(badges.count, caller.player.id)

    async def awaited(self, count: int) -> list[str]:
        """The unstudied games of the caller who has waited for them longest."""
        for caller in [it for it in self._online.values() if it not in self._caught_up]:
            if games := await self._context.db.read(studies.waiting_of, caller.player.id, count):
                return games
            self._caught_up.add(caller)
        return []

    async def tell(self, players: Collection[int]) -> None:
        """News of their badges has been stored."""
        if not players:
            return
        self._log.changed()
        for caller in filter(None, map(self._online.get, players)):
            await self.load_for(caller)
            self._context.lobby.changed()
        self._newsroom.notify(players)
