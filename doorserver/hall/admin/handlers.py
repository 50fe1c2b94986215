"""What a sysop's commands do. Each is stored first, and then memory follows."""

import logging
from collections.abc import Sequence

from doorserver.config.loading import tags_of
from doorserver.errors import Failure, Refused, UsageError
from doorserver.hall.admin.caretaker import dated_backup
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.players import BANNED, DELETED, Players
from doorserver.hall.players.limits import within
from doorserver.hall.records import Records
from doorserver.model import names
from doorserver.model.news import TALK_LIMIT, WallLine
from doorserver.model.players import OWN_REALM, Player
from doorserver.model.sysops import StoredScore, can_hold_a_grant
from doorserver.store import admin, merging, players
from doorserver.text import clean, counted

log = logging.getLogger(__name__)


class Handlers:
    """A method for each command. It returns what to tell the sysop: one line, then any details."""

    def __init__(self, context: Context, people: Players, inbox: Inbox, records: Records) -> None:
        self.context, self.people, self._inbox, self._records = context, people, inbox, records
        self._db, self._online = context.db, people.online
        self._backing_up = False

    async def say(self, text: str) -> str:
        if not 1 <= len(text := clean(text)) <= TALK_LIMIT:
            raise UsageError(f"a message has 1 to {TALK_LIMIT} characters")
        self._inbox.wall.announce(f"Sysop: {text}")
        for caller in self._online.values():
            caller.connection.tell(f"Sysop: {text}")
        log.info("the sysop says: %r", text)
        return f"Told {counted(len(self._online), 'caller')}."

    async def kick(self, player: Player) -> str:
        if player.id not in self._online:
            raise Refused(f"{player.name} is not on now; `doorserver admin who` lists who is")
        self._online[player.id].connection.cut_off("The sysop has ended this call.")
        return f"Hung up on {player.name}."

    async def ban(self, target: Player | str | None) -> str:
        """Ban a player or a network; or with neither, list the bans."""
        if target is None:
            banned = await self._db.read(admin.banned_names)
            banned += await self._db.read(admin.banned_networks)
            return "\n".join(banned) or "Nobody is banned."
        if isinstance(target, Player):
            await self._db.write(admin.set_banned, target.id, True)
            self._online.hang_up(target.id, BANNED)
            await self._online.reread(target.id)
            return f"Banned {target.name}."
        await self._db.write(admin.ban_network, target)
        await self.people.limits.load()
        said = f"Banned {target}."
        if within(target.partition("/")[0], self.context.config.limits.exempt):
            said += " Addresses in [limits] exempt can still call directly."
        return said + await self._namesake_advice(target)

    async def unban(self, target: Player | str | None) -> str:
        advice = "`doorserver admin ban` alone lists the bans."
        if target is None:
            raise UsageError(f"name a player, an address or a network; {advice}")
        if isinstance(target, Player):
            await self._db.write(admin.set_banned, target.id, False)
            return f"{target.name} {'may call again' if target.banned else 'had no ban'}."
        if not await self._db.write(admin.unban_network, target):
            namesake = await self._namesake_advice(target)
            raise Refused(f"{target} is not on the list; {advice}{namesake}")
        await self.people.limits.load()
        return f"Lifted the ban on {target}."

    async def grant(self, player: Player | None) -> str:
        if player is None:
            holders = filter(can_hold_a_grant, await self._db.read(admin.grant_holders))
            listed = "\n".join(holder.name for holder in holders)
            return listed or "Nobody has been granted the sysop's menu."
        if player.banned:
            raise Refused(f"{player.name} is banned; unban them first")
        if not can_hold_a_grant(player):
            raise Refused(
                f"{player.name} is known only by an alias, which could be given to somebody else;"
                " a grant needs an account made here, or a drop file's user number"
            )
        await self._db.write(admin.set_granted, player.id, True)
        await self._online.reread(player.id)
        said = f"{player.name} has the sysop's menu: % in the lobby."
        if not self._is_at_home(player):
            said += f" They may only kick and ban the callers of {player.realm}."
        return said

    async def revoke(self, player: Player) -> str:
        await self._db.write(admin.set_granted, player.id, False)
        await self._online.reread(player.id)
        name = player.name
        said = f"Revoked the grant of {name}." if player.sysop else f"{name} had no grant."
        if player.realm != OWN_REALM:
            said += " Local mode, or their level on their board, may still give them the menu."
        return said

    async def set_password(self, player: Player, password: str) -> str:
        """Set a password, and end the call and the SSH keys that the old one has earned."""
        hashed = await self.people.accounts.hash(password)
        said = f"Set the password of {player.name}."
        if keys := await self._db.write(players.reset_password, player.id, hashed):
            said += f" Unlinked {counted(keys, 'SSH key')}."
        self._online.hang_up(player.id, players.PASSWORD_CHANGED)
        return f"{said} Ended their call." if player.id in self._online else said

    async def ask_rename(self, player: Player, handle: str) -> list[str]:
        name = self._new_name(player, handle)
        await self._db.read(admin.check_rename, player, name)
        return [f"Rename {player.name} to {name}?"]

    async def rename(self, player: Player, handle: str) -> str:
        """Rename a player. A board goes on vouching for its caller by the alias that it knows."""
        name = self._new_name(player, handle)
        await self._db.write(admin.rename, player, name, self.context.clock.now())
        await self._online.reread(player.id)
        return f"{player.name} is now {name}."

    async def delete(self, player: Player) -> str:
        await self._db.write(admin.delete, player.id)
        self._online.hang_up(player.id, DELETED)
        await self._online.reread(player.id)
        return f"Deleted {player.name}."

    async def ask_merge(self, gone: Player, kept: Player) -> list[str]:
        await self._db.caught_up(None)  # the terms name who called last, which may be on its way
        terms = (await self._db.read(merging.plan, gone.id, kept.id)).terms()
        return [f"Merge {gone.name} into {kept.name}? Only a restore can undo it.", *terms]

    async def merge(self, gone: Player, kept: Player, *agreed: str) -> str:
        done = await self._db.write(
            merging.merge, gone.id, kept.id, self.context.clock.now(), agreed
        )
        self._online.hang_up(gone.id, f"The sysop has passed your games and scores to {kept.name}.")
        if done.gone.banned:
            self._online.hang_up(kept.id, BANNED)
        await self._online.reread(gone.id, kept.id)
        await self._inbox.wall.load()  # as their talk has passed too
        return "\n".join([f"Merged {gone.name} into {kept.name}.", *done.terms()])

    async def ask_retag(self, old: str, new: str) -> list[str]:
        warning = await self._unknown_tag_warning(new)
        return [" ".join([f"Move every player of {old} to {new}?", *warning])]

    async def retag(self, old: str, new: str) -> str:
        if old == new:
            raise UsageError("those are the same tag; name two")
        home, unknown = self.context.config.board.tag, await self._unknown_tag_warning(new)
        # A tag that no board has yet is about to be the same board's.
        bare = new == home or (bool(unknown) and old == home)
        moved = await self._db.write(admin.retag, old, new, bare=bare)
        await self._online.reread(*(player.id for player in moved))
        said = f"Moved {counted(len(moved), 'player')} from {old} to {new}."
        revoked = [player for player in moved if player.sysop]
        return " ".join([said, *_regrant_advice(revoked), *unknown])

    async def forget_numbers(self, realm: str) -> str:
        count, unknown, revoked = await self._db.write(admin.forget_numbers, realm)
        await self._online.reread(*(player.id for player in revoked))
        said = f"No number is kept now for the {counted(count, 'player')} of {realm}."
        if unknown:
            said += (
                " These share an alias, so each will call as a new player, into whom you can merge"
                f" them: {', '.join(unknown)}."
            )
        return " ".join([said, *_regrant_advice(revoked)])

    async def remove_score(self, scorer: StoredScore) -> str:
        await self._db.write(admin.remove_score, scorer)
        await self._online.reread(scorer.player)
        return f"Removed the {scorer.score} of {scorer.name}."

    async def ask_reset(self, rules: str, keep_champions: bool) -> list[str]:
        rest = "but keep the past champions" if keep_champions else "and the past champions too"
        return [f"Remove every {rules or 'high'} score, {rest}?"]

    async def reset_scores(self, rules: str, keep_champions: bool) -> str:
        keep_before = self.context.today if keep_champions else ""
        removed = await self._db.write(admin.reset_scores, rules, keep_before)
        await self._records.refresh()
        self._inbox.notify(self._online)
        kept = " Past champions are kept." if keep_champions else ""
        return f"Removed {counted(removed, 'score')}.{kept}"

    async def remove_line(self, line: WallLine) -> str:
        await self._inbox.wall.remove(line)
        self._inbox.notify([line.remark.player])
        return f"Removed a line of {line.speaker} from the wall.\nThe words: {line.remark.text!r}"

    async def back_up(self) -> str:
        """Make a backup where the daily ones go, one at a time."""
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

    def _is_at_home(self, player: Player) -> bool:
        return player.realm in (OWN_REALM, self.context.config.board.tag)

    def _new_name(self, player: Player, handle: str) -> str:
        name = names.checked(handle)
        return name if self._is_at_home(player) else names.tagged(name, player.realm)

    async def _namesake_advice(self, address: str) -> str:
        player = await self._db.read(players.by_name, address)
        return f" For the player called {player.name}, use --name." if player else ""

    async def _unknown_tag_warning(self, tag: str) -> list[str]:
        invited = await self.people.members.listed()
        if tag in (known := [*tags_of(self.context.config), *(member.tag for member in invited)]):
            return []
        return [f"No board has the tag {tag} yet: the tags in use are {', '.join(known)}."]


def _regrant_advice(revoked: Sequence[Player]) -> list[str]:
    listed = ", ".join(player.name for player in revoked)
    return [f"The sysop's menu must be granted again to: {listed}."] if revoked else []
