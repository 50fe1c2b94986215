"""Accounts: making one, proving it, and being vouched for by a board."""

import asyncio
import logging
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.house import House
from doorserver.hall.limits import Limits
from doorserver.store import players
from doorserver.store.players import OWN_REALM, Player
from doorserver.text import clean

PASSWORD_LIMIT = 128  # characters
ALIAS_LIMIT = 64  # characters of a board's alias that are kept
_OWN_TAG = "NET"  # for an account whose handle a door's caller had first
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
log = logging.getLogger(__name__)


def hash_password(password: str) -> str:
    if not 1 <= len(password) <= PASSWORD_LIMIT:
        raise Refused(f"A password has 1 to {PASSWORD_LIMIT} characters.")
    return _HASHER.hash(unicodedata.normalize("NFC", password))


def _matches(hashed: str, password: str) -> bool:
    try:
        return _HASHER.verify(hashed, unicodedata.normalize("NFC", password))
    except (VerificationError, InvalidHashError):
        return False


class Accounts:
    def __init__(self, house: House, limits: Limits) -> None:
        self._house, self._db, self._limits = house, house.db, limits
        # One thread: a flood of logins then takes one core at most, and 19 MB.
        self._hashing = ThreadPoolExecutor(1, "password")
        self._guests = count(1)

    def close(self) -> None:
        self._hashing.shutdown(cancel_futures=True)

    def guest(self) -> Player:
        if not self._house.config.game.guests:
            raise Refused("This board takes no guests: choose a handle.")
        number = next(self._guests)
        return Player(-number, f"Guest {number}")

    async def find(self, handle: str) -> Player | None:
        return await self._db.read(players.by_handle, OWN_REALM, handle)

    async def register(self, handle: str, password: str, address: str) -> Player:
        handle = names.checked(handle)
        self._limits.new_account(address)
        shown = (handle, names.tagged(handle, _OWN_TAG))
        player = await self._create(OWN_REALM, handle, shown, await self._hash(password))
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

    async def set_password(self, player: int, password: str) -> None:
        await self._db.write(players.set_password, player, await self._hash(password))

    async def vouched(self, realm: str, alias: str) -> Player:
        """The player whom a board calls `alias`. Only the door's own board goes untagged."""
        alias = clean(alias)[:ALIAS_LIMIT].strip()
        if not names.fold(alias):
            raise Refused("The board sent no name for you.")
        if player := await self._db.read(players.by_handle, realm, alias):
            return player
        shown = [names.tagged(alias + end, realm) for end in ("", " 2", " 3")]
        if realm == self._house.config.board.tag and not names.is_reserved(alias):
            shown.insert(0, alias)
        try:
            return await self._create(realm, alias, tuple(shown), None)
        except Refused:
            # The same caller may have arrived on two nodes at once.
            if player := await self._db.read(players.by_handle, realm, alias):
                return player
            raise

    async def _hash(self, password: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, hash_password, password)

    async def _create(
        self, realm: str, handle: str, shown: tuple[str, ...], hashed: str | None
    ) -> Player:
        now = self._house.clock.now()
        return await self._db.write(players.create, realm, handle, shown, hashed, now)
