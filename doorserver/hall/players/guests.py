"""Guests: a player with no handle, who keeps their id and their games if they take one."""

import logging
from collections.abc import Awaitable, Callable
from itertools import count

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players.accounts import Accounts
from doorserver.hall.players.callers import Caller, Online
from doorserver.hall.tasks import Chore
from doorserver.model.players import Changed, Player
from doorserver.store import admin, guests

log = logging.getLogger(__name__)


class Guests:
    def __init__(
        self,
        context: Context,
        online: Online,
        accounts: Accounts,
        vacate: Callable[[Changed], Awaitable[None]],
    ) -> None:
        self._context, self._online, self._accounts = context, online, accounts
        self._vacate = vacate
        self._names = (f"Guest {number}" for number in count(1))
        self._departed: set[int] = set()
        self._enrolling: set[int] = set()
        self._forgetting = Chore(context.tasks, self._forget_the_departed)

    async def load(self) -> None:
        await self._context.db.write(lambda db: guests.forget(db, guests.listed(db)))

    async def admit(self) -> Player:
        if not self._context.config.game.guests:
            raise Refused("This board takes no guests: choose a handle.")
        return await self._context.db.write(guests.create, self._names, self._context.clock.now())

    def departed(self, player: Player) -> None:
        if player.guest:
            self._departed.add(player.id)
            self._forgetting.wake()

    async def games_of(self, player: Player) -> int:
        """How many a handle would keep."""
        counts = await self._context.db.read(admin.game_counts, [player.id])
        return counts[player.id] if player.guest else 0

    async def enrol(self, caller: Caller, handle: str, password: str) -> None:
        """Raises Refused if they are still a guest. A hang-up does not stop it."""
        self._enrolling.add(caller.player.id)
        await self._context.tasks.shielded(self._enrol(caller, handle, password))

    async def _enrol(self, caller: Caller, handle: str, password: str) -> None:
        context, guest = self._context, caller.player
        try:
            application = await self._accounts.application(handle, password, caller.address)
            zone = context.config.board.timezone
            passed = await context.db.write(
                guests.enrol, guest.id, application, zone, context.today
            )
        finally:
            self._enrolling.discard(guest.id)
            self._forgetting.wake()
        log.info("%r is now the new account %r, from %s", guest.name, handle, caller.address)
        await self._online.reread(guest.id, *passed)

    async def _forget_the_departed(self) -> None:
        if due := self._departed - self._enrolling:
            await self._vacate(dict.fromkeys(await self._context.db.write(guests.forget, due)))
            self._departed -= due
