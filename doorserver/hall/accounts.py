"""Accounts: making one, proving it, being vouched for by a board, and its options."""

import asyncio
import logging
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from attrs import evolve

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.model.players import OWN_REALM, Options, Player, Voucher
from doorserver.store import identity, players, roster
from doorserver.store.database import Unavailable
from doorserver.store.identity import Arrival
from doorserver.text import counted

SHORTEST_PASSWORD, PASSWORD_LIMIT = 6, 128  # characters of a new one
_OWN_TAG = "NET"  # for an account whose handle a door's caller had first
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
log = logging.getLogger(__name__)


def check_new_password(password: str) -> None:
    if not SHORTEST_PASSWORD <= len(unicodedata.normalize("NFC", password)) <= PASSWORD_LIMIT:
        raise Refused(f"A password has {SHORTEST_PASSWORD} to {PASSWORD_LIMIT} characters.")


def hash_password(password: str) -> str:
    check_new_password(password)
    return _HASHER.hash(unicodedata.normalize("NFC", password))


def check_has_password(player: Player) -> None:
    if player.realm != OWN_REALM:
        raise Refused(f"{player.name} is vouched for by a board, and has no password here")


def _matches(hashed: str, password: str) -> bool:
    try:
        return _HASHER.verify(hashed, unicodedata.normalize("NFC", password))
    except (VerificationError, InvalidHashError):
        return False


class Accounts:
    def __init__(self, context: Context, online: Online, limits: Limits) -> None:
        self._context, self._db = context, context.db
        self._online, self._limits = online, limits
        # One thread: a flood of logins then takes one core at most, and 19 MB.
        self._hashing = ThreadPoolExecutor(1, "password")
        self._guests = count(1)

    def close(self) -> None:
        self._hashing.shutdown(cancel_futures=True)

    def guest(self) -> Player:
        if not self._context.config.game.guests:
            raise Refused("This board takes no guests: choose a handle.")
        player = -next(self._guests)
        return Player(player, names.guest_name(player))

    async def find(self, handle: str) -> Player | None:
        return await self._db.read(players.by_handle, handle)

    async def reread(self, player: Player) -> Player | None:
        """None if the account has been deleted."""
        return await self._db.read(players.by_id, player.id)

    async def free_handle(self, typed: str) -> str:
        """Raises Refused if no new account may have it."""
        handle = names.checked(typed)
        await self._db.read(players.check_free, handle)
        return handle

    async def application(self, handle: str, password: str, address: str) -> players.Application:
        """It counts against the address's limit of new accounts."""
        handle = names.checked(handle)
        self._limits.new_account(address)
        shown = (handle, names.tagged(handle, _OWN_TAG))
        hashed = await self._hash(password)
        return players.Application(handle, shown, hashed, self._context.clock.now())

    async def register(self, handle: str, password: str, address: str) -> Player:
        application = await self.application(handle, password, address)
        player = await self._db.write(players.register, application)
        log.info("new account %r from %s", player.name, address)
        return player

    async def proves(self, player: Player, password: str, address: str) -> bool:
        self._limits.password_tried(address)
        right = await asyncio.get_running_loop().run_in_executor(
            self._hashing, _matches, player.password or "", password
        )
        if right:
            self._limits.password_right(address)
        else:
            log.info("wrong password for %r from %s", player.name, address)
        return right

    async def change_password(self, caller: Caller, password: str) -> None:
        """A player has one call at a time, and `Hall.arrive` refuses any that is on its way."""
        hashed = await self._hash(password)
        await self._db.write(players.change_password, caller.player, hashed)
        caller.player = evolve(caller.player, password=hashed)

    async def reset_password(self, player: Player, password: str) -> str:
        """For the sysop. It ends all that the old one has earned. Returns what to tell them."""
        check_has_password(player)
        keys = await self._db.write(players.reset_password, player.id, await self._hash(password))
        said = f"Set the password of {player.name}."
        if keys:
            said += f" Unlinked {counted(keys, 'SSH key')}."
        if caller := self._online.get(player.id):
            caller.connection.end(players.PASSWORD_CHANGED)
            said += " Ended their call."
        return said

    async def with_ssh_key(self, fingerprint: str) -> Player | None:
        return await self._db.read(players.by_ssh_key, fingerprint)

    async def ssh_keys(self, player: int) -> list[str]:
        return await self._db.read(players.ssh_keys, player)

    async def link_ssh_key(self, player: Player, fingerprint: str) -> None:
        await self._db.write(players.link_ssh_key, player, fingerprint)

    async def unlink_ssh_keys(self, player: int) -> None:
        await self._db.write(players.unlink_ssh_keys, player)

    async def set_options(self, caller: Caller, options: Options) -> None:
        caller.player = evolve(caller.player, options=options)
        try:
            if not caller.player.guest:
                await self._db.write(players.set_options, caller.player.id, options)
        except Unavailable:
            raise Refused("That could not be saved, so it holds for this call only.") from None

    def set_options_quietly(self, caller: Caller, options: Options) -> None:
        """For a change that the caller did not ask for, and so does not wait for."""
        caller.player = evolve(caller.player, options=options)
        if not caller.player.guest:
            self._context.write_later(players.set_options, caller.player.id, options)

    async def vouched(self, voucher: Voucher) -> Arrival:
        """The player whom a board has brought. Only the door's own board goes untagged."""
        if player := await self._db.read(identity.unchanged, voucher):
            return Arrival(player, player)
        home, now = self._context.config.board.tag, self._context.clock.now()
        arrival = await self._db.write(identity.admit, voucher, home, now)
        if arrival.before is None:
            for doubt in await self._db.read(roster.doubts_about, arrival.player):
                log.warning("%s", doubt)
        elif arrival.before.name != arrival.player.name:
            log.info("%r is now %r, as on their board", arrival.before.name, arrival.player.name)
        return arrival

    async def _hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, hash_password, password)
