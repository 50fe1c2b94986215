"""Guests: a player with no handle, who keeps their id and their games if they take one.

A guest whom a browser remembers is kept for a day after their last call. Any other is forgotten
when they hang up. A forgotten guest's seats are nobody's, and so resign.
"""

import logging
from collections.abc import Awaitable, Callable
from itertools import count

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players.accounts import Accounts
from doorserver.hall.players.callers import Caller, Online
from doorserver.hall.tasks import Chore
from doorserver.model.games import DAY_SECONDS
from doorserver.model.players import Changed, Player
from doorserver.store import admin, identity, players

KEPT_SECONDS = DAY_SECONDS
LOOK_SECONDS = 600  # between looks for those whose day is up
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
        self._numbers = count(1)
        self._departed: set[int] = set()
        self._enrolling: set[int] = set()
        self._releasing = Chore(context.tasks, self._release)
        self.look_for_the_expired = Chore(context.tasks, self._expire, every=LOOK_SECONDS).wake

    async def load(self) -> None:
        db, now = self._context.db, self._context.clock.now()
        await db.write(identity.release_guests, await db.read(identity.guests))
        await db.write(identity.expire_guests, (), now, now - KEPT_SECONDS)
        kept = await db.read(identity.guests)
        self._numbers = count(1 + max((int(name.split()[1]) for name in kept.values()), default=0))

    async def admit(self) -> Player:
        if not self._context.config.game.guests:
            raise Refused("This board takes no guests: choose a handle.")
        names = (f"Guest {number}" for number in self._numbers)
        return await self._context.db.write(identity.create_guest, names, self._context.clock.now())

    def departed(self, player: Player) -> None:
        if player.guest:
            self._context.write_later(players.set_last_call, player.id, self._context.clock.now())
            self._departed.add(player.id)
            self._releasing.wake()

    async def games_of(self, player: Player) -> int:
        """How many games this guest would keep by taking a handle."""
        counts = await self._context.db.read(admin.game_counts, [player.id])
        return counts[player.id] if player.guest else 0

    async def enrol(self, caller: Caller, handle: str, password: str) -> None:
        """Give a guest a handle and a password, or raise Refused. A hang-up does not stop it."""
        self._enrolling.add(caller.player.id)
        await self._context.tasks.shielded(self._enrol(caller, handle, password))

    async def _enrol(self, caller: Caller, handle: str, password: str) -> None:
        context, guest = self._context, caller.player
        try:
            application = await self._accounts.application(handle, password, caller.address)
            passed = await context.db.write(identity.enrol, guest.id, application, context.today)
        finally:
            self._enrolling.discard(guest.id)
            self._releasing.wake()
        log.info("%r is now the new account %r, from %s", guest.name, handle, caller.address)
        await self._online.reread(guest.id, *passed)

    async def _expire(self) -> None:
        """Forget the guests whom a browser remembers, once their day is up."""
        on = [guest for guest, caller in self._online.items() if caller.player.guest]
        now = self._context.clock.now()
        kept = KEPT_SECONDS if self._context.config.game.guests else 0
        gone = await self._context.db.write(identity.expire_guests, on, now, now - kept)
        await self._vacate(dict.fromkeys(gone))

    async def _release(self) -> None:
        """Forget the guests who have hung up, unless a browser remembers them."""
        if due := self._departed - self._enrolling:
            gone = await self._context.db.write(identity.release_guests, due - self._online.keys())
            await self._vacate(dict.fromkeys(gone))
            self._departed -= due
