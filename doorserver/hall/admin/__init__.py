"""Admin: the sysop's commands, as a shell gives them and as a caller does from the menu."""

import asyncio
import logging
from collections.abc import Sequence
from itertools import islice
from typing import Any

from doorserver.errors import Refused
from doorserver.hall.admin.commands import COMMANDS, Command, Right
from doorserver.hall.admin.handlers import Handlers
from doorserver.hall.players.callers import Caller
from doorserver.hall.players.limits import origin
from doorserver.model.names import short
from doorserver.model.news import WallLine
from doorserver.model.players import Call, Player, way_and_address
from doorserver.model.sysops import OnLine, PlayerDetails, StoredScore, SysopScope, scope_of
from doorserver.store import admin, players, roster, social
from doorserver.text import clean, without_marks

log = logging.getLogger(__name__)


class NotSysop(Exception):
    """The caller has no right to the menu, or has it no longer. It leaves every screen there."""


class SysopSession:
    """One caller's use of the menu. Each list and each command checks their rights afresh."""

    def __init__(self, handlers: Handlers, caller: Caller, call: Call) -> None:
        self._handlers, self._caller, self._call = handlers, caller, call
        self._read = handlers.context.db.read
        self._online, self._limits = handlers.people.online, handlers.people.limits

    async def scope(self) -> SysopScope:
        """Read the caller's rights from the store, as they may have changed since the login."""
        stored = await self._read(players.by_id, self._caller.player.id)
        if stored and (scope := scope_of(self._call, stored)):
            return scope
        raise NotSysop

    async def callers(self, start: int, count: int) -> list[PlayerDetails]:
        scope = await self.scope()
        on = (caller.player for caller in self._online.values() if scope.covers(caller.player))
        return await self._dossiers(list(islice(on, start, start + count)), scope)

    async def players(
        self, text: str, start: int, count: int, *, only_banned: bool = False
    ) -> list[PlayerDetails]:
        """The players whom `text` could mean, or else all; the latest to call first."""
        scope = await self.scope()
        found = await self._read(admin.matching, text, scope.realm, only_banned, start, count)
        return await self._dossiers(found, scope)

    async def named(self, name: str) -> Player | None:
        """The player who is shown under just that name, in any letter case."""
        scope, player = await self.scope(), await self._read(players.by_name, name)
        typed = without_marks(clean(name)).casefold()
        is_exact = player and without_marks(player.name).casefold() == typed
        return player if player and is_exact and scope.covers(player) else None

    async def dossier(self, player: Player) -> PlayerDetails:
        """Load a player by id. One outside this sysop's scope is reported as missing."""
        scope, found = await self.scope(), await self._read(players.by_id, player.id)
        if not (found and scope.covers(found)):
            raise Refused(f"{short(player.name, 30)} is no longer here.")
        return (await self._dossiers([found], scope))[0]

    async def banned_addresses(self, start: int, count: int) -> list[str]:
        await self._check_full()
        return self._limits.banned[start : start + count]

    async def scores(self, player: Player, start: int, count: int) -> list[StoredScore]:
        await self._check_full()
        return await self._read(admin.scores_of, player.id, start, count)

    async def wall(self, start: int, count: int) -> list[WallLine]:
        await self._check_full()
        return await self._read(social.wall_lines, start, count)

    async def address_of(self, guest: Player) -> str:
        """A guest's address, to ban. Raises Refused if that would miss them or hit the sysop."""
        await self._check_full()
        if not ((caller := self._online.get(guest.id)) and caller.address):
            raise Refused(f"{short(guest.name, 30)} has no address to ban.")
        if self._limits.exempt(caller.address):
            raise Refused("Their address is in [limits] exempt, which no ban reaches.")
        if self._call.address and origin(self._call.address) == origin(caller.address):
            raise Refused("Their address is yours too, so the ban would shut you out.")
        return origin(caller.address)

    def objection(self, command: Command, found: PlayerDetails, place: int = 0) -> str:
        """Why this player may not be that argument of the command; empty if they may."""
        if command.right is Right.BOARD and found.player.id == self._caller.player.id:
            return "That is you."
        objection = command.arguments[place].objection
        return f"{found.player.name} {why}." if objection and (why := objection(found)) else ""

    async def checked(self, command: Command, values: Sequence[Any]) -> list[Any]:
        """These arguments, with each player as they are now. Raises Refused."""
        only_players = all(isinstance(value, Player) for value in values)
        if command.right is not Right.BOARD or not only_players:
            await self._check_full()
        current = list(values)
        for place, value in enumerate(values):
            if isinstance(value, Player):
                found = await self.dossier(value)
                if objection := self.objection(command, found, place):
                    raise Refused(objection)
                current[place] = found.player
        return current

    async def ask(self, command: Command, values: Sequence[Any]) -> list[str]:
        return await command.ask(self._handlers, await self.checked(command, values))

    async def start(self, command: Command, values: Sequence[Any]) -> "asyncio.Task[str]":
        """Run a command as the hall's task, so that a hang-up cannot cut it or its log short."""
        current = await self.checked(command, values)
        return self._handlers.context.tasks.start(self._run(command, current))

    async def _run(self, command: Command, values: Sequence[Any]) -> str:
        said, call = await command.run(self._handlers, *values), self._call
        where = way_and_address(call.way, call.address)
        log.info("sysop %r, by %s: %s", self._caller.player.name, where, said.replace("\n", " "))
        return said.partition("\n")[0]

    async def _check_full(self) -> None:
        if not (scope := await self.scope()).is_full:
            raise Refused(f"The sysop of {scope.realm} may only kick and ban its callers.")

    async def _dossiers(self, found: list[Player], scope: SysopScope) -> list[PlayerDetails]:
        games = await self._read(admin.game_counts, [player.id for player in found])
        return [
            PlayerDetails(player, games[player.id], self._call_of(player, scope))
            for player in found
        ]

    def _call_of(self, player: Player, scope: SysopScope) -> OnLine | None:
        if not (caller := self._online.get(player.id)):
            return None
        minutes = int(self._handlers.context.clock.steady() - caller.since) // 60
        address = caller.address if scope.is_full else ""
        return OnLine(caller.way, address, caller.whereabouts, minutes)


class Admin:
    """Runs the commands that a shell gives, and opens the menu's sessions."""

    def __init__(self, handlers: Handlers) -> None:
        self._handlers = handlers
        self.stranded = handlers.context.db.reading(roster.stranded)  # players, by unknown tag

    def session_of(self, caller: Caller, call: Call) -> SysopSession:
        """Open a session. It does nothing for a caller who has no right to the sysop's menu."""
        return SysopSession(self._handlers, caller, call)

    async def ask(self, name: str, *words: object) -> list[str]:
        """The question of one of COMMANDS as a shell gave it, and then any terms."""
        return await COMMANDS[name].ask(self._handlers, await self._read(COMMANDS[name], words))

    async def obey(self, name: str, *words: object) -> str:
        """Run one of COMMANDS. Its words may be followed by the terms that were agreed to."""
        return await COMMANDS[name].run(self._handlers, *await self._read(COMMANDS[name], words))

    async def _read(self, command: Command, words: Sequence[object]) -> list[Any]:
        rest, values = iter(words), []
        for argument in command.arguments:
            own_words = [next(rest, None) for _ in argument.words]
            values.append(await argument.read(self._handlers, *own_words))
        return [*values, *rest]
