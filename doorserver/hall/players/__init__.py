"""Players: who they are, who is on, whom they ignore, and how much each may do."""

import logging
from collections.abc import Awaitable, Callable

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players.accounts import Accounts
from doorserver.hall.players.callers import Caller, Online
from doorserver.hall.players.guests import Guests
from doorserver.hall.players.limits import Limits
from doorserver.hall.players.members import Members
from doorserver.model.players import Changed, Player, way_and_address
from doorserver.store import players, social

BANNED = "You are banned from this game."
DELETED = "The sysop has deleted your account."
CALLED_AGAIN = "You have called in again elsewhere, so this call is over."
_SLOW_DISK_SECONDS = 2
log = logging.getLogger(__name__)


class Players:
    def __init__(
        self,
        context: Context,
        follow: Callable[[Changed], Awaitable[None]],
        vacate: Callable[[Changed], Awaitable[None]],
    ) -> None:
        """`follow` hears of players who have changed, and `vacate` of guests who are forgotten."""
        self._context = context
        self.online = Online(context, follow)
        self.limits = Limits(context)
        self.members = Members(context, self.limits)
        self.accounts = Accounts(context, self.online, self.limits)
        self.guests = Guests(context, self.online, self.accounts, vacate)

    async def arrive(self, caller: Caller, proved: Player) -> None:
        """Let a caller in, in place of any earlier call of theirs."""
        context, presence = self._context, caller.presence
        await self._still_admitted(proved)  # before it can end the call of the rightful owner
        self.online.hang_up(proved.id, CALLED_AGAIN)
        self.online[proved.id] = presence.caller = caller
        context.lobby.changed()
        log.info("%r is on, by %s", proved.name, way_and_address(caller.way, caller.address))
        # Their last call may have left options, or news that was told, yet to be written.
        await context.db.caught_up(_SLOW_DISK_SECONDS)
        # The sysop may have acted since the login, and found nobody to hang up on.
        presence.player = await self._still_admitted(proved)
        context.write_later(players.set_last_call, proved.id, context.clock.now())
        presence.ignored |= await context.db.read(social.ignored_by, proved.id)

    def depart(self, caller: Caller) -> None:
        del self.online[caller.player.id]
        caller.presence.caller = None
        self.guests.departed(caller.player)
        self._context.lobby.changed()
        log.info("%r has left", caller.player.name)

    def set_doing(self, caller: Caller, doing: str) -> None:
        if caller.doing != doing:
            caller.doing = doing
            self._context.lobby.changed()

    def set_away(self, caller: Caller, away: bool) -> None:
        caller.away = away
        self._context.lobby.changed()

    async def ignore(self, caller: Caller, other: int, ignored: bool) -> None:
        await self._context.db.write(social.set_ignored, caller.player.id, other, ignored)
        before = caller.presence.ignored
        caller.presence.ignored = before | {other} if ignored else before - {other}

    async def _still_admitted(self, player: Player) -> Player:
        """Read the player again, and raise Refused if what let them in no longer would."""
        stored = await self._context.db.read(players.by_id, player.id)
        if stored is None or stored.banned:
            raise Refused(BANNED if stored else DELETED)
        if stored.password != player.password:
            raise Refused(players.PASSWORD_CHANGED)
        return stored
