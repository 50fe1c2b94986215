"""Accounts: making one, proving it by a password, a key, a login or a board, and its options."""

import asyncio
import hashlib
import logging
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.players.callers import Caller, Online
from doorserver.hall.players.limits import Limits
from doorserver.hall.tasks import Chore
from doorserver.model import names
from doorserver.model.games import DAY_SECONDS
from doorserver.model.players import BoardIdentity, LoginKeeper, Options, Player
from doorserver.store import identity, players, roster
from doorserver.store.database import Unavailable

SHORTEST_PASSWORD, PASSWORD_LIMIT = 6, 128  # characters of a new one
LOGIN_DAYS = 30  # for which a browser remembers a login, from when the password was typed
LOGINS_A_PLAYER = 10
GUEST_LOGIN = "guest-"  # begins a guest's secret, which the page keeps beyond its tab
FORMER_HANDLE_DAYS = 30
_OWN_TAG = "NET"  # for an account whose handle a door's caller had first
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
log = logging.getLogger(__name__)


def check_new_password(password: str) -> None:
    if not SHORTEST_PASSWORD <= len(unicodedata.normalize("NFC", password)) <= PASSWORD_LIMIT:
        raise Refused(f"A password has {SHORTEST_PASSWORD} to {PASSWORD_LIMIT} characters.")


def hash_password(password: str) -> str:
    check_new_password(password)
    return _HASHER.hash(unicodedata.normalize("NFC", password))


def hashed(secret: str) -> str:
    """How a secret of our own is stored. Each has 128 random bits, so a fast hash will do."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _matches(stored: str, password: str) -> bool:
    try:
        return _HASHER.verify(stored, unicodedata.normalize("NFC", password))
    except (VerificationError, InvalidHashError):
        return False


class Accounts:
    def __init__(self, context: Context, online: Online, limits: Limits) -> None:
        self._context, self._db = context, context.db
        self._online, self._limits = online, limits
        # One thread: a flood of logins then takes one core at most, and 19 MB.
        self._hashing = ThreadPoolExecutor(1, "password")
        self.find = context.db.reading(players.by_handle)
        self.by_former_handle = context.db.reading(players.by_former_handle)
        self.with_ssh_key = context.db.reading(players.by_ssh_key)
        self.ssh_keys = context.db.reading(players.ssh_keys)
        Chore(context.tasks, self._free_former_handles, every=3600)

    def close(self) -> None:
        self._hashing.shutdown(cancel_futures=True)

    async def reread(self, player: Player) -> Player | None:
        """The player as the store has them now; None if the account has been deleted."""
        return await self._db.read(players.by_id, player.id)

    async def free_handle(self, typed: str) -> str:
        """Make a handle of what was typed. Raises Refused if no new account may have it."""
        handle = names.checked(typed)
        await self._db.read(players.check_free, handle)
        return handle

    async def application(self, handle: str, password: str, address: str) -> players.Application:
        """Make the details of a new account. It counts against the address's limit."""
        handle = names.checked(handle)
        self._limits.new_account(address)
        shown = (handle, names.tagged(handle, _OWN_TAG))
        stored = await self.hash(password)
        return players.Application(handle, shown, stored, self._context.clock.now())

    async def register(self, handle: str, password: str, address: str) -> Player:
        application = await self.application(handle, password, address)
        player = await self._db.write(players.register, application)
        log.info("new account %r from %s", player.name, address)
        return player

    async def proves(self, player: Player, password: str, address: str) -> bool:
        self._limits.password_tried(player.id, address)
        right = await asyncio.get_running_loop().run_in_executor(
            self._hashing, _matches, player.password or "", password
        )
        if right:
            self._limits.password_right(player.id, address)
        else:
            log.info("wrong password for %r from %s", player.name, address)
        return right

    async def change_password(self, caller: Caller, password: str) -> None:
        """Change the caller's own password. No other call needs ending.

        A player has one call at a time, and `Hall.arrive` refuses any that is on its way.
        """
        stored = await self.hash(password)
        await self._db.write(players.change_password, caller.player, stored)
        caller.presence.player = evolve(caller.player, password=stored)

    async def hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, hash_password, password)

    async def by_login(self, secret: str) -> Player | None:
        """The player whom a browser's secret lets in, if any."""
        oldest = self._context.clock.now() - LOGIN_DAYS * DAY_SECONDS
        player = await self._db.read(players.by_login, hashed(secret), oldest) if secret else None
        return None if player and player.guest and not self._context.config.game.guests else player

    async def remember(self, keeper: LoginKeeper, player: Player) -> None:
        """Have a browser remember a guest, or a proved login. They may play if this fails."""
        secret = (GUEST_LOGIN if player.guest else "") + secrets.token_urlsafe(32)
        with suppress(Unavailable):
            now = self._context.clock.now()
            await self._db.write(
                players.remember_login, hashed(secret), player, now, LOGINS_A_PLAYER
            )
            keeper.keep(secret)

    async def forget(self, keeper: LoginKeeper) -> None:
        if secret := keeper.secret:
            keeper.keep("")
            with suppress(Unavailable):
                await self._db.write(players.forget_login, hashed(secret))

    async def link_ssh_key(self, player: Player, fingerprint: str) -> None:
        await self._db.write(players.link_ssh_key, player, fingerprint)

    async def unlink_ssh_keys(self, player: int) -> None:
        await self._db.write(players.unlink_ssh_keys, player)

    async def set_options(self, caller: Caller, options: Options) -> None:
        caller.presence.player = evolve(caller.player, options=options)
        try:
            await self._db.write(players.set_options, caller.player.id, options)
        except Unavailable:
            raise Refused("That could not be saved, so it holds for this call only.") from None

    def set_options_quietly(self, caller: Caller, options: Options) -> None:
        """Make a change that the caller did not ask for, and so does not wait for."""
        caller.presence.player = evolve(caller.player, options=options)
        self._context.write_later(players.set_options, caller.player.id, options)

    async def vouched(self, board_identity: BoardIdentity) -> Player:
        """The player whom a board has brought, under the name that it now gives them."""
        known = await self._db.read(identity.unchanged, board_identity)
        return known or await self._context.tasks.shielded(self._admit(board_identity))

    async def _admit(self, board_identity: BoardIdentity) -> Player:
        home, now = self._context.config.board.tag, self._context.clock.now()
        player, before = await self._db.write(identity.admit, board_identity, home, now)
        if before is None:
            for doubt in await self._db.read(roster.doubts_about, player):
                log.warning("%s", doubt)
        elif before.name != player.name:
            log.info("%r is now %r, as on their board", before.name, player.name)
            await self._online.reread(player.id)
        return player

    async def _free_former_handles(self) -> None:
        oldest = self._context.clock.now() - FORMER_HANDLE_DAYS * DAY_SECONDS
        await self._db.write(players.free_former_handles, oldest)
