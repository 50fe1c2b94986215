"""Brings what the hall holds in memory into line with the store."""

from contextlib import suppress

from attrs import evolve

from doorserver.hall.callers import Caller, Online
from doorserver.hall.careers import Careers
from doorserver.hall.context import Context
from doorserver.hall.leaders import Leaders
from doorserver.hall.lobby import Lobby
from doorserver.hall.mail import Mail
from doorserver.hall.offers import Offers
from doorserver.hall.tables import Tables
from doorserver.model.players import Player
from doorserver.store import daily, social
from doorserver.store.database import Unavailable


class Refresher:
    def __init__(
        self,
        context: Context,
        online: Online,
        tables: Tables,
        offers: Offers,
        mail: Mail,
        lobby: Lobby,
        leaders: Leaders,
        careers: Careers,
    ) -> None:
        self._context, self._online, self._tables, self._offers = context, online, tables, offers
        self._mail, self._lobby, self._leaders, self._careers = mail, lobby, leaders, careers

    async def load_for(self, caller: Caller) -> None:
        """Read a caller's games, and all that waits for them."""
        me = caller.player.id
        await self._tables.load_for(me)
        ignored = await self._context.db.read(social.ignored_by, me)
        caller.ignored = ignored | {other for other in caller.ignored if other < 0}  # and guests
        caller.last_daily = await self._context.db.read(daily.last_tried, me)
        await self._careers.load_for(caller)
        await self._mail.deliver(caller, quietly=True)

    def show_as(self, before: Player, after: Player) -> None:
        """Change every copy of a player's name and realm. Follow it with `reread_names`."""
        if caller := self._online.get(before.id):
            caller.player = evolve(caller.player, name=after.name, realm=after.realm)
        self._tables.rename(before.id, before.name, after.name)
        self._offers.rename(before.id, after.name)

    async def reread_names(self) -> None:
        self._mail.notify(
            player
            for player, caller in self._online.items()
            if caller.news or caller.challenges or caller.challenged  # which name other players
        )
        with suppress(Unavailable):
            await self._lobby.load_wall()
        await self.reread_scores()

    async def reread_scores(self) -> None:
        await self._leaders.refresh()
        await self._leaders.refresh_daily(self._context.today)
