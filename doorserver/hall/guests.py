"""A guest takes a handle. It is stored in one transaction, and then memory follows."""

import logging
from contextlib import suppress

from doorserver.hall.accounts import Accounts
from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.leaders import Leaders
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.offers import Offers
from doorserver.hall.refresher import Refresher
from doorserver.hall.tables import Tables
from doorserver.model.players import Player
from doorserver.store import guests
from doorserver.store.database import Unavailable

log = logging.getLogger(__name__)


class Guests:
    def __init__(
        self,
        context: Context,
        online: Online,
        accounts: Accounts,
        tables: Tables,
        offers: Offers,
        refresher: Refresher,
        leaders: Leaders,
        newsroom: Newsroom,
    ) -> None:
        self._context, self._online, self._accounts = context, online, accounts
        self._tables, self._offers, self._refresher = tables, offers, refresher
        self._leaders, self._newsroom = leaders, newsroom

    def games_of(self, caller: Caller) -> int:
        """How many a guest would keep."""
        return len(caller.guest_tables)

    async def enrol(self, caller: Caller, handle: str, password: str) -> None:
        """Raises Refused if they are still a guest. A hang-up does not stop it."""
        await self._context.tasks.shielded(self._enrol(caller, handle, password))

    async def _enrol(self, caller: Caller, handle: str, password: str) -> None:
        context, guest = self._context, caller.player
        # Paused from the start, or a hang-up would resign the games that are about to be kept.
        async with self._tables.paused(guest.id):
            application = await self._accounts.application(handle, password, caller.address)
            zone, kept = context.config.board.timezone, self._belongings(caller)
            enrolled = await context.db.write(guests.enrol, application, kept, zone, context.today)
            self._become(caller, enrolled.player)
        log.info("%r is now the new account %r, from %s", guest.name, handle, caller.address)
        self._newsroom.notify(enrolled.passed)
        await self._leaders.refresh()
        with suppress(Unavailable):
            await self._refresher.load_for(caller)

    def _belongings(self, caller: Caller) -> guests.Belongings:
        setups = tuple(table.state.setup for table in caller.guest_tables)
        ignored_by = tuple(it.player.id for it in self._ignoring(caller.player))
        return guests.Belongings(caller.player, setups, caller.ignored, ignored_by)

    def _become(self, caller: Caller, player: Player) -> None:
        guest, caller.player = caller.player, player
        if self._online.pop(guest.id, None):  # unless they have hung up meanwhile
            self._online[player.id] = caller
        for other in self._ignoring(guest):
            other.ignored |= {player.id}  # the guest's number still hides what was said under it
        self._offers.hand_over(guest.id, player)
        self._tables.adopt(caller.guest_tables, guest, player)
        caller.guest_tables = []
        self._context.lobby.changed()

    def _ignoring(self, guest: Player) -> list[Caller]:
        return [other for other in self._online.values() if guest.id in other.ignored]
