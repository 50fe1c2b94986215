"""What waits for a player between calls: challenges by post, and whom they ignore."""

from collections.abc import Iterable
from functools import partial

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.starter import Starter
from doorserver.hall.table import Table
from doorserver.model.games import DAY_SECONDS, Terms
from doorserver.model.messages import Challenge
from doorserver.model.players import Player
from doorserver.names import short
from doorserver.store import players, post, social
from doorserver.store.database import Unavailable

CHALLENGE_DAYS = 14
BANNER_SECONDS = 60
_RETRY_SECONDS = 10


class Mail:
    def __init__(
        self, context: Context, online: Online, limits: Limits, starter: Starter, newsroom: Newsroom
    ) -> None:
        self._context, self._online, self._limits = context, online, limits
        self._starter, self._newsroom = starter, newsroom
        self._expiry: Timer | None = None

    async def expire(self) -> None:
        """Tell both players of each challenge that has run out, and come back for the next."""
        db, clock = self._context.db, self._context.clock
        try:
            due = await db.read(post.next_expiry)
            if due is not None and due <= clock.steady():
                self.notify(await db.write(post.expire, clock.steady()))
                due = await db.read(post.next_expiry)
        except Unavailable:
            due = clock.steady() + _RETRY_SECONDS
        self.close()
        if due is not None:
            start = self._context.tasks.start
            self._expiry = clock.later(due - clock.steady(), lambda: start(self.expire()))

    def close(self) -> None:
        if self._expiry:
            self._expiry.cancel()

    async def deliver(self, caller: Caller, *, quietly: bool = False) -> None:
        """Read again all that waits for this caller, their news too."""
        db, me = self._context.db, caller.player.id
        now = self._context.clock.steady()
        sent = await db.read(post.sent_by, me, now)
        if caller.challenged.keys() - sent.keys():
            caller.connection.tell("")  # or it may still say that the challenge is in the post
        caller.challenged = sent
        waiting = caller.challenges = await db.read(post.waiting_for, me, now)
        caller.withdraw(lambda it: isinstance(it, Challenge) and it not in waiting)
        await self._newsroom.fetch(caller, quietly=quietly)

    def put_off(self, caller: Caller, challenge: Challenge) -> None:
        """Take down a challenge's banner. The lobby still lists it."""
        caller.withdraw(lambda invitation: invitation == challenge)

    def notify(self, told: Iterable[int]) -> None:
        for caller in filter(None, map(self._online.get, told)):
            self._context.tasks.start(self.deliver(caller))

    async def challenge(self, caller: Caller, invitee: Player, terms: Terms) -> None:
        me, now = caller.player, self._context.clock.steady()
        if me.guest or invitee.guest:
            raise Refused("Guests cannot play by post, until they take a handle.")
        await self._starter.check_allowance(caller)
        self._limits.challenge(me.id)
        challenge = Challenge(me.id, me.name, invitee.id, terms)
        await self._context.db.write(post.send, challenge, now, now + CHALLENGE_DAYS * DAY_SECONDS)
        self._context.tasks.start(self.expire())
        await self.deliver(caller)
        caller.connection.tell(f"Your challenge is in the post to {short(invitee.name, 20)}.")
        if other := self._online.get(invitee.id):
            await self.deliver(other)
            if challenge in other.challenges:
                other.invite(challenge)
                self._context.clock.later(  # after which only their lobby lists it
                    BANNER_SECONDS, lambda: other.withdraw(lambda it: it is challenge)
                )

    async def accept(self, caller: Caller, challenge: Challenge) -> Table:
        try:
            challenger = await self._context.db.read(players.by_id, challenge.challenger)
            if challenger is None:
                raise Refused("That player is gone.")
            seats = seating.drawn([seating.person(caller.player), seating.person(challenger)])
            answer = partial(post.accept, challenge=challenge, now=self._context.clock.steady())
            return await self._starter.start(challenge.terms, seats, answer)
        finally:
            await self._answered(caller, challenge.challenger)

    async def decline(self, caller: Caller, challenge: Challenge) -> None:
        try:
            await self._context.db.write(post.decline, challenge, self._context.clock.steady())
        finally:
            await self._answered(caller, challenge.challenger)

    async def withdraw(self, caller: Caller, invitee: int) -> None:
        await self._context.db.write(post.withdraw, caller.player.id, invitee)
        await self._answered(caller, invitee)

    async def ignore(self, caller: Caller, other: int, ignored: bool) -> None:
        """Ignoring by a guest, or of one, lasts for this call."""
        if not caller.player.guest:
            await self._context.db.write(social.set_ignored, caller.player.id, other, ignored)
        caller.ignored = caller.ignored | {other} if ignored else caller.ignored - {other}
        if ignored:
            caller.withdraw(lambda invitation: invitation.challenger == other)
        await self.deliver(caller)

    async def _answered(self, caller: Caller, other: int) -> None:
        self.notify([other])
        await self.deliver(caller)
