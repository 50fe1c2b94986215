"""The sysop's desk: what a caller may see and do from the menu. Each use checks their rights."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice

from doorserver.errors import Refused
from doorserver.hall.accounts import Accounts
from doorserver.hall.admin import Admin
from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits, origin
from doorserver.model.calls import Call, way_and_address
from doorserver.model.messages import WallLine
from doorserver.model.players import Player
from doorserver.model.sysops import Dossier, Presence, Reach, Scorer, reach_of
from doorserver.names import fold, short
from doorserver.store import admin, players, social
from doorserver.text import clean

log = logging.getLogger(__name__)


class NotSysop(Exception):
    """The caller has no right to the menu, or has it no longer. It leaves every screen there."""


class Desk:
    """A deed returns what to tell the sysop, and logs it. Its player is found again by id."""

    def __init__(
        self,
        context: Context,
        online: Online,
        limits: Limits,
        accounts: Accounts,
        deeds: Admin,
        caller: Caller,
        call: Call,
    ) -> None:
        self._context, self._read, self._online = context, context.db.read, online
        self._limits, self._accounts, self._admin = limits, accounts, deeds
        self._caller, self._call = caller, call

    async def reach(self) -> Reach:
        """By the store, and not by what was true at the login."""
        me = self._caller.player
        stored = me if me.guest else await self._read(players.by_id, me.id)
        if stored and (reach := reach_of(self._call, stored)):
            return reach
        raise NotSysop

    async def callers(self, start: int, count: int) -> list[Dossier]:
        reach = await self.reach()
        on = (it.player for it in self._online.values() if reach.covers(it.player))
        return await self._dossiers(list(islice(on, start, start + count)), reach)

    async def players(
        self, text: str, start: int, count: int, *, only_banned: bool = False
    ) -> list[Dossier]:
        """Those whom `text` could mean, or else all: guests, and then the latest to call."""
        reach = await self.reach()
        guests = [] if only_banned else self._guests(text, reach)
        found = guests[start : start + count]
        skip, wanted = max(0, start - len(guests)), count - len(found)
        found += await self._read(admin.matching, text, reach.realm, only_banned, skip, wanted)
        return await self._dossiers(found, reach)

    async def named(self, name: str) -> Player | None:
        """The one who is shown under just that name, in any letter case."""
        reach = await self.reach()
        for player in (*self._guests(name, reach), await self._read(players.by_name, name)):
            if player and reach.covers(player) and player.name.casefold() == clean(name).casefold():
                return player
        return None

    async def dossier(self, player: Player) -> Dossier:
        return (await self._dossiers([await self._found(player)], await self.reach()))[0]

    async def banned_addresses(self, start: int, count: int) -> list[str]:
        await self._check_full()
        return sorted(self._limits.banned)[start : start + count]

    async def scores(self, player: Player, start: int, count: int) -> list[Scorer]:
        await self._check_full()
        return await self._read(admin.scores_of, player.id, start, count)

    async def wall(self, start: int, count: int) -> list[WallLine]:
        await self._check_full()
        return await self._read(social.wall_lines, start, count)

    async def merge_terms(self, gone: Player, kept: Player) -> list[str]:
        await self._check_full()
        return await self._admin.merge_terms(await self._account(gone), await self._account(kept))

    async def kick(self, player: Player) -> str:
        return self._logged(self._admin.kick(await self._another(player)))

    async def ban(self, player: Player) -> str:
        await self._another(player)
        return await self._do(partial(self._admin.ban, await self._account(player)))

    async def address_to_ban(self, player: Player) -> str:
        """Raises Refused if a ban on it would miss them, or would hit the sysop."""
        await self._check_full()
        caller = self._online.get((await self._another(player)).id)
        if not (caller and caller.address):
            raise Refused(f"{short(player.name, 30)} has no address to ban.")
        if self._limits.exempt(caller.address):
            raise Refused("Their address is in [limits] exempt, which no ban reaches.")
        if self._call.address and origin(self._call.address) == origin(caller.address):
            raise Refused("Their address is yours too, so the ban would shut you out.")
        return origin(caller.address)

    async def ban_address(self, network: str) -> str:
        await self._check_full()
        return await self._do(partial(self._admin.ban_network, network))

    async def unban(self, player: Player) -> str:
        await self._check_full()
        return await self._do(partial(self._admin.unban, await self._account(player)))

    async def unban_address(self, network: str) -> str:
        await self._check_full()
        return await self._do(partial(self._admin.unban_network, network))

    async def new_name(self, player: Player, handle: str) -> str:
        """As `rename` would show it. Raises Refused if that would."""
        await self._check_full()
        return await self._admin.new_name(await self._account(player), handle)

    async def rename(self, player: Player, handle: str) -> str:
        await self._check_full()
        return await self._do(partial(self._admin.rename, await self._account(player), handle))

    async def merge(self, gone: Player, kept: Player, agreed: list[str]) -> str:
        await self._check_full()
        pair = await self._account(gone), await self._account(kept)
        return await self._do(partial(self._admin.merge, *pair, agreed))

    async def reset_password(self, player: Player, password: str) -> str:
        await self._check_full()
        account = await self._account(player)
        return await self._do(partial(self._accounts.reset_password, account, password))

    async def remove_score(self, scorer: Scorer) -> str:
        await self._check_full()
        return await self._do(partial(self._admin.remove_score, scorer))

    async def remove_line(self, line: WallLine) -> str:
        await self._check_full()
        return await self._do(partial(self._admin.remove_line, line), line.remark.text)

    async def say(self, text: str) -> str:
        await self._check_full()
        return self._logged(self._admin.say(text), clean(text))

    async def start_backup(self) -> "asyncio.Task[str]":
        await self._check_full()
        return self._context.tasks.start(self._done(self._admin.back_up))

    async def _check_full(self) -> None:
        if not (reach := await self.reach()).is_full:
            raise Refused(f"The sysop of {reach.realm} may only kick and ban its callers.")

    async def _found(self, player: Player) -> Player:
        """As they are now. One who is out of reach is told from no other who is missing."""
        reach = await self.reach()
        if player.guest:
            found = caller.player if (caller := self._online.get(player.id)) else None
        else:
            found = await self._read(players.by_id, player.id)
        if not (found and reach.covers(found)):
            raise Refused(f"{short(player.name, 30)} is no longer here.")
        return found

    async def _another(self, player: Player) -> Player:
        found = await self._found(player)
        if found.id == self._caller.player.id:
            raise Refused("That is you.")
        return found

    async def _account(self, player: Player) -> Player:
        found = await self._found(player)
        if found.guest:
            raise Refused(f"{found.name} is a guest, and has no account.")
        return found

    def _guests(self, text: str, reach: Reach) -> list[Player]:
        on = (caller.player for caller in self._online.values())
        return [it for it in on if it.guest and reach.covers(it) and fold(text) in fold(it.name)]

    async def _dossiers(self, found: list[Player], reach: Reach) -> list[Dossier]:
        games = await self._read(admin.game_counts, [it.id for it in found])
        return [Dossier(it, games[it.id], self._presence(it, reach)) for it in found]

    def _presence(self, player: Player, reach: Reach) -> Presence | None:
        if not (caller := self._online.get(player.id)):
            return None
        minutes = int(self._context.clock.steady() - caller.since) // 60
        address = caller.address if reach.is_full else ""
        return Presence(caller.way, address, caller.whereabouts, minutes)

    async def _do(self, deed: Callable[[], Awaitable[str]], words: str = "") -> str:
        """The hall does it, so that a hang-up cannot leave it half done, or not logged."""
        return await self._context.tasks.shielded(self._done(deed, words))

    async def _done(self, deed: Callable[[], Awaitable[str]], words: str = "") -> str:
        return self._logged(await deed(), words)

    def _logged(self, said: str, words: str = "") -> str:
        """Returns the first line, as any others only give details."""
        where = way_and_address(self._call.way, self._call.address)
        what = said.replace("\n", " ") + (f" The words: {words!r}" if words else "")
        log.info("sysop %r, by %s: %s", self._caller.player.name, where, what)
        return said.partition("\n")[0]
