"""The changes that only a sysop may make. Each is stored first, and then memory follows."""

from collections.abc import Container

from attrs import evolve

from doorserver.hall.callers import Online
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.lobby import Lobby
from doorserver.hall.refresher import Refresher
from doorserver.hall.tables import Tables
from doorserver.model.messages import Remark
from doorserver.model.players import OWN_REALM, Player
from doorserver.names import DELETED_NAME
from doorserver.store import admin, merging, players, realms, roster

BANNED = "You are banned from this board."
DELETED = "The sysop has deleted your account."


class Admin:
    def __init__(
        self,
        context: Context,
        online: Online,
        limits: Limits,
        tables: Tables,
        lobby: Lobby,
        refresher: Refresher,
    ) -> None:
        self._context = context
        self._db, self._online, self._limits = context.db, online, limits
        self._tables, self._lobby, self._refresher = tables, lobby, refresher

    async def player(self, name: str) -> Player:
        """Raises Refused if there is none of that name, or it could mean two."""
        return await self._db.read(players.named, name)

    def announce(self, text: str) -> None:
        # With no name it is shown as the game's own words, which no caller's talk can pass for.
        self._lobby.post(Remark(text))
        for caller in self._online.values():
            caller.connection.tell(text)

    def hang_up(self, player: Player, farewell: str) -> None:
        if caller := self._online.get(player.id):
            caller.connection.end(farewell)

    async def bans(self) -> list[str]:
        """Names, and then networks."""
        names = await self._db.read(admin.banned_names)
        return [*names, *await self._db.read(players.banned_networks)]

    async def ban(self, player: Player) -> None:
        await self._db.write(admin.set_banned, player.id, True)
        self.hang_up(player, BANNED)

    async def unban(self, player: Player) -> None:
        await self._db.write(admin.set_banned, player.id, False)

    async def ban_network(self, network: str) -> None:
        await self._db.write(admin.ban_network, network)
        self._limits.banned = [*{*self._limits.banned, network}]

    async def unban_network(self, network: str) -> bool:
        """False if it had no ban."""
        lifted = await self._db.write(admin.unban_network, network)
        self._limits.banned = [it for it in self._limits.banned if it != network]
        return lifted

    async def rename(self, player: Player, name: str) -> None:
        """A board goes on vouching for its caller by the alias that it knows."""
        await self._db.write(admin.rename, player.id, name, player.realm == OWN_REALM)
        if caller := self._online.get(player.id):
            caller.connection.tell(f"The sysop has changed your name to {name}.")
        self._refresher.show_as(player, evolve(player, name=name))
        await self._refresher.reread_names()

    async def delete(self, player: Player) -> None:
        async with self._tables.paused(player.id):
            await self._db.write(admin.delete, player.id, DELETED_NAME)
            self.hang_up(player, DELETED)
            self._refresher.show_as(player, evolve(player, name=DELETED_NAME))
            self._tables.hand_over(player.id, None)
        await self._refresher.reread_names()

    async def merge(self, gone: Player, kept: Player) -> list[str]:
        """Returns what it did, in sentences."""
        async with self._tables.paused(gone.id, kept.id):
            done = await self._db.write(merging.merge, gone.id, kept.id)
            self.hang_up(gone, f"The sysop has passed your games and scores to {kept.name}.")
            if done.gone.banned:
                self.hang_up(kept, BANNED)
            self._tables.hand_over(gone.id, kept.id, {(it.game, it.player) for it in done.vacated})
            self._tables.rename(kept.id, gone.name, kept.name)
        if caller := self._online.get(kept.id):
            caller.player = evolve(caller.player, rating=done.rated_as.rating)
            await self._refresher.load_for(caller)
        await self._refresher.reread_names()
        return done.terms()

    async def retag(self, old: str, new: str, *, bare: bool) -> int:
        """Returns how many players it moved. If `bare`, their names show no tag."""
        moved = await self._db.write(realms.retag, old, new, bare=bare)
        for before, after in moved:
            self._refresher.show_as(before, after)
        await self._refresher.reread_names()
        return len(moved)

    async def forget_numbers(self, realm: str) -> realms.Forgotten:
        return await self._db.write(realms.forget_numbers, realm)

    async def stranded(self, tags: Container[str]) -> dict[str, int]:
        """How many players each other tag has."""
        return await self._db.read(roster.stranded, tags)

    async def scorers(self, game_id: str) -> list[admin.Scorer]:
        return await self._db.read(admin.scorers, game_id)

    async def remove_score(self, scorer: admin.Scorer) -> None:
        await self._db.write(admin.remove_score, scorer.id)
        await self._refresher.reread_scores()

    async def reset_scores(self, rules: str, keep_champions: bool = False) -> int:
        """Those of one ruleset, or all if `rules` is empty. Returns how many there were."""
        keep_before = self._context.today if keep_champions else ""
        removed = await self._db.write(admin.reset_scores, rules, keep_before)
        await self._refresher.reread_scores()
        return removed
