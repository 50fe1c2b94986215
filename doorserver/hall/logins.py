"""Logins that a browser remembers, so that a reload or a restart needs no password."""

import secrets
from contextlib import suppress

from doorserver.hall.context import Context
from doorserver.hall.hashes import hashed
from doorserver.model.calls import LoginKeeper
from doorserver.model.games import DAY_SECONDS
from doorserver.model.players import Player
from doorserver.store import logins, players
from doorserver.store.database import Unavailable

LOGIN_DAYS = 30  # from when the password was typed
LOGINS_A_PLAYER = 10


class Logins:
    def __init__(self, context: Context) -> None:
        self._db, self._clock = context.db, context.clock

    async def recall(self, keeper: LoginKeeper) -> Player | None:
        """Whom its secret lets in. One that lets nobody in is dropped."""
        if not keeper.secret:
            return None
        oldest = self._clock.now() - LOGIN_DAYS * DAY_SECONDS
        player = await self._db.read(players.by_login, hashed(keeper.secret), oldest)
        if player is None:
            keeper.keep("")
        return player

    async def remember(self, keeper: LoginKeeper, player: Player) -> None:
        """For a player who has just proved their password. They may play even if this fails."""
        secret, now = secrets.token_urlsafe(32), self._clock.now()
        with suppress(Unavailable):
            await self._db.write(logins.add, hashed(secret), player, now, LOGINS_A_PLAYER)
            keeper.keep(secret)

    async def forget(self, keeper: LoginKeeper) -> None:
        if secret := keeper.secret:
            keeper.keep("")
            with suppress(Unavailable):
                await self._db.write(logins.forget, hashed(secret))
