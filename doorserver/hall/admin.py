"""The changes that only a sysop may make. Each is stored first, and then memory follows."""

import logging
from collections.abc import Container, Iterable, Sequence

from attrs import evolve

from doorserver import names
from doorserver.errors import Failure, Refused, UsageError
from doorserver.hall.callers import Online
from doorserver.hall.caretaker import dated_backup
from doorserver.hall.context import Context
from doorserver.hall.limits import ADDRESS_BANNED, Limits, within
from doorserver.hall.lobby import Lobby
from doorserver.hall.refresher import Refresher
from doorserver.hall.tables import Tables
from doorserver.model.messages import TALK_LIMIT, Remark, WallLine
from doorserver.model.players import OWN_REALM, Player
from doorserver.model.sysops import Scorer
from doorserver.names import DELETED_NAME
from doorserver.store import admin, grants, merging, players, realms, roster, social
from doorserver.text import clean, counted

BANNED = "You are banned from this game."
DELETED = "The sysop has deleted your account."
log = logging.getLogger(__name__)


class Admin:
    """The deeds of `doorserver admin` and of the menu. Text that one returns is for the sysop."""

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
        self._backing_up = False

    async def player(self, name: str) -> Player:
        """Raises Refused if there is none of that name, or it could mean two."""
        return await self._db.read(players.named, name)

    def announce(self, text: str) -> None:
        # With no name it is shown as the game's own words, which no caller's talk can pass for.
        self._lobby.post(Remark(text))
        for caller in self._online.values():
            caller.connection.tell(text)

    def say(self, text: str) -> str:
        if not 1 <= len(text := clean(text)) <= TALK_LIMIT:
            raise UsageError(f"a message has 1 to {TALK_LIMIT} characters")
        self.announce(f"Sysop: {text}")
        return f"Told {counted(len(self._online), 'caller')}."

    def kick(self, player: Player) -> str:
        if player.id not in self._online:
            raise Refused(f"{player.name} is not on now")
        self.hang_up(player, "The sysop has ended this call.")
        return f"Hung up on {player.name}."

    def hang_up(self, player: Player, farewell: str) -> None:
        if caller := self._online.get(player.id):
            caller.connection.end(farewell)

    async def bans(self) -> list[str]:
        """Names, and then networks."""
        banned = await self._db.read(admin.banned_names)
        return [*banned, *await self._db.read(admin.banned_networks)]

    async def ban(self, player: Player) -> str:
        await self._db.write(admin.set_banned, player.id, True)
        self.hang_up(player, BANNED)
        return f"Banned {player.name}."

    async def unban(self, player: Player) -> str:
        await self._db.write(admin.set_banned, player.id, False)
        return f"{player.name} may call again." if player.banned else f"{player.name} had no ban."

    async def ban_network(self, network: str) -> str:
        await self._db.write(admin.ban_network, network)
        self._limits.banned = [*{*self._limits.banned, network}]
        for caller in self._online.values():
            if self._limits.is_banned(caller.address):
                caller.connection.end(ADDRESS_BANNED)
        if within(network.partition("/")[0], self._context.config.limits.exempt):
            return f"Banned {network}. Addresses in [limits] exempt can still call directly."
        return f"Banned {network}."

    async def unban_network(self, network: str) -> str:
        if not await self._db.write(admin.unban_network, network):
            raise Refused(f"{network} is not on the list of bans")
        self._limits.banned = [it for it in self._limits.banned if it != network]
        return f"Lifted the ban on {network}."

    async def granted(self) -> list[Player]:
        return await self._db.read(grants.holders)

    async def set_granted(self, player: Player, granted: bool) -> None:
        await self._db.write(grants.set_granted, player.id, granted)
        self._show_grants([player], granted)

    async def new_name(self, player: Player, handle: str) -> str:
        """As it would be shown. Raises Refused if they may not have it."""
        name = names.checked(handle)
        if player.realm not in (OWN_REALM, self._context.config.board.tag):
            name = names.tagged(name, player.realm)
        await self._db.read(admin.check_rename, player.id, name, player.realm == OWN_REALM)
        return name

    async def rename(self, player: Player, handle: str) -> str:
        """A board goes on vouching for its caller by the alias that it knows."""
        name = await self.new_name(player, handle)
        await self._db.write(admin.rename, player.id, name, player.realm == OWN_REALM)
        if caller := self._online.get(player.id):
            caller.connection.tell(f"The sysop has changed your name to {name}.")
        self._refresher.show_as(player, evolve(player, name=name))
        await self._refresher.reread_names()
        return f"{player.name} is now {name}."

    async def delete(self, player: Player) -> None:
        async with self._tables.paused(player.id):
            under_way = await self._db.write(admin.delete, player.id, DELETED_NAME)
            self.hang_up(player, DELETED)
            self._refresher.show_as(player, evolve(player, name=DELETED_NAME))
            self._tables.hand_over(player.id, None)
            await self._tables.load_vacated(under_way)
        await self._refresher.reread_names()

    async def merge_terms(self, gone: Player, kept: Player) -> list[str]:
        return (await self._db.read(merging.plan, gone.id, kept.id)).terms()

    async def merge(self, gone: Player, kept: Player, agreed: Sequence[str]) -> str:
        """The lines after the first are its terms."""
        async with self._tables.paused(gone.id, kept.id):
            done = await self._db.write(merging.merge, gone.id, kept.id, agreed)
            self.hang_up(gone, f"The sysop has passed your games and scores to {kept.name}.")
            if done.gone.banned:
                self.hang_up(kept, BANNED)
            self._tables.hand_over(gone.id, kept.id, {(it.game, it.player) for it in done.vacated})
            self._tables.rename(kept.id, gone.name, kept.name)
            await self._tables.load_vacated([it.game for it in done.vacated if not it.finished])
        if caller := self._online.get(kept.id):
            caller.player = evolve(caller.player, rating=done.rated_as.rating)
            await self._refresher.load_for(caller)
        await self._refresher.reread_names()
        return "\n".join([f"Merged {gone.name} into {kept.name}.", *done.terms()])

    async def retag(self, old: str, new: str, *, bare: bool) -> list[Player]:
        """Returns those whom it moved, as they were. If `bare`, their names show no tag."""
        moved = await self._db.write(realms.retag, old, new, bare=bare)
        self._show_grants((before for before, _ in moved), False)
        for before, after in moved:
            self._refresher.show_as(before, after)
        await self._refresher.reread_names()
        return [before for before, _ in moved]

    async def forget_numbers(self, realm: str) -> realms.Forgotten:
        forgotten = await self._db.write(realms.forget_numbers, realm)
        self._show_grants(forgotten.revoked, False)
        return forgotten

    async def stranded(self, tags: Container[str]) -> dict[str, int]:
        """How many players each other tag has."""
        return await self._db.read(roster.stranded, tags)

    async def scorers(self, game_id: str) -> list[Scorer]:
        return await self._db.read(admin.scorers, game_id)

    async def remove_score(self, scorer: Scorer) -> str:
        await self._db.write(admin.remove_score, scorer.game, scorer.seat)
        await self._refresher.reread_scores()
        return f"Removed the {scorer.score} of {scorer.name}."

    async def remove_line(self, line: WallLine) -> str:
        later = await self._db.write(social.remove_line, line)
        self._lobby.take_down(line.remark.text, later)
        return f"Removed a line of {line.remark.name or 'the sysop'} from the wall."

    async def reset_scores(self, rules: str, keep_champions: bool = False) -> int:
        """Those of one ruleset, or all if `rules` is empty. Returns how many there were."""
        keep_before = self._context.today if keep_champions else ""
        removed = await self._db.write(admin.reset_scores, rules, keep_before)
        await self._refresher.reread_scores()
        return removed

    async def back_up(self) -> str:
        """To where the daily backups go, and one at a time."""
        if self._backing_up:
            raise Refused("a backup is being made already")
        self._backing_up, data = True, self._db.path.parent
        try:
            if trouble := await self._db.trouble():
                raise Failure(f"the database {trouble}")
            target = await dated_backup(data)
        except Failure as failure:
            log.error("no backup was made: %s", failure)
            raise Refused(f"no backup was made: {failure}") from None
        finally:
            self._backing_up = False
        return f"Wrote {target.relative_to(data)} in the data directory."

    def _show_grants(self, changed: Iterable[Player], granted: bool) -> None:
        for player in changed:
            if caller := self._online.get(player.id):
                caller.player = evolve(caller.player, sysop=granted)
                caller.connection.wake()
