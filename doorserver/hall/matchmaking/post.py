"""Challenges by post, which wait for a player between calls."""

from collections.abc import Container, Iterable, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from attrs import Factory, define

from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.matchmaking import starter
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller
from doorserver.hall.tables.table import Table
from doorserver.hall.tasks import Chore
from doorserver.model.games import DAY_SECONDS, Person, Terms
from doorserver.model.names import short
from doorserver.model.news import Challenge
from doorserver.model.players import Player
from doorserver.store import post

CHALLENGE_DAYS = 14
BANNER_SECONDS = 60  # after which only the lobby lists a challenge


@define
class Pending:
    """One caller's challenges that have had no answer."""

    received: Sequence[Challenge] = ()
    sent: dict[int, str] = Factory(dict)  # each invitee's name, by id
    fresh: set[int] = Factory(set)  # the challengers of those that are still worth a banner


class Post:
    def __init__(
        self, context: Context, players: Players, inbox: Inbox, games: starter.Starter
    ) -> None:
        self._context, self._players, self._inbox, self._starter = context, players, inbox, games
        self._pending = WeakKeyDictionary[Caller, Pending]()
        self._expiring = Chore(context.tasks, self._expire)

    def of(self, caller: Caller) -> Pending:
        return self._pending.get(caller) or self._pending.setdefault(caller, Pending())

    async def deliver(self, caller: Caller, *, quietly: bool = False) -> None:
        """Read again all that waits for this caller, their news too."""
        db, me, pending = self._context.db, caller.player.id, self.of(caller)
        now = self._context.clock.steady()
        sent = await db.read(post.sent_by, me, now)
        if pending.sent.keys() - sent.keys():
            # Or it may still say that the challenge is in the post.
            caller.connection.tell("", "post")
        pending.sent, pending.received = sent, await db.read(post.waiting_for, me, now)
        await self._inbox.fetch(caller, quietly=quietly)

    def notify(self, told: Iterable[int]) -> None:
        for caller in self._players.online.among(told):
            self._context.tasks.start(self.deliver(caller))

    def notify_about(self, others: Container[int]) -> None:
        """Notify everyone who has a challenge to or from one of these players."""
        for caller, pending in self._pending.items():
            challengers = [challenge.challenger for challenge in pending.received]
            if any(player in others for player in (*pending.sent, *challengers)):
                self.notify([caller.player.id])

    def put_off(self, caller: Caller, challenger: int) -> None:
        """Take down a challenge's banner."""
        self.of(caller).fresh.discard(challenger)
        caller.connection.wake()

    async def challenge(self, caller: Caller, invitee: Player, terms: Terms) -> None:
        me, clock = caller.player, self._context.clock
        if me.guest or invitee.guest:
            raise Refused("Guests cannot play by post, until they take a handle.")
        self._players.limits.challenge(me.id)
        challenge, now = Challenge(me.id, me.name, invitee.id, terms), clock.steady()
        await self._context.db.write(post.send, challenge, now, now + CHALLENGE_DAYS * DAY_SECONDS)
        self._expiring.wake()
        await self.deliver(caller)
        notice = f"Your challenge is in the post to {short(invitee.name, 20)}."
        caller.connection.tell(notice, "post")
        for other in self._players.online.among([invitee.id]):
            await self.deliver(other)
            if challenge in self.of(other).received:
                self.of(other).fresh.add(me.id)
                other.connection.ring()
                other.connection.wake()
                clock.later(BANNER_SECONDS, partial(self.put_off, other, me.id))

    async def accept(self, caller: Caller, challenge: Challenge) -> Table:
        seats = [starter.person(caller.player), Person(challenge.name, challenge.challenger)]
        answer = partial(post.accept, challenge=challenge, now=self._context.clock.steady())
        try:
            return await self._starter.start(challenge.terms, starter.drawn(seats), answer)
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

    async def _answered(self, caller: Caller, other: int) -> None:
        self.notify([other])
        await self.deliver(caller)

    async def _expire(self) -> None:
        """Tell both players of each challenge that has run out, and come back for the next."""
        db, clock = self._context.db, self._context.clock
        while (due := await db.read(post.next_expiry)) is not None and due <= clock.steady():
            self.notify(await db.write(post.expire, clock.steady()))
        if due is not None:
            self._expiring.wake_in(due - clock.steady())
