"""Tables that wait for players: open ones, challenges and rematches."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import count

from attrs import Factory, define, evolve

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.hall.topics import Topic
from doorserver.model.games import Terms
from doorserver.model.modes import Mode
from doorserver.model.players import Player
from doorserver.names import short
from doorserver.rules.rulesets import RULESETS

INVITATION_SECONDS = 90
WAS_AWAY = "Your line went quiet, so your seat was not kept."
_numbers = count(1)


@define(eq=False)
class Offer:
    terms: Terms
    size: int
    members: list[Player] = Factory(list)
    bots: list[str] = Factory(list)  # levels
    guests: bool = True  # may join
    invited: tuple[Player, ...] = ()  # if there are any, nobody else may join
    id: str = Factory(lambda: str(next(_numbers)))
    topic: Topic = Factory(Topic)
    expiry: Timer | None = None
    starting: asyncio.Task[Table] | None = None  # once it is full
    closed: str = ""  # why it never will be

    @property
    def taken(self) -> int:
        return len(self.members) + len(self.bots)

    @property
    def full(self) -> bool:
        return self.taken >= self.size

    @property
    def challenger(self) -> int:
        return self.members[0].id

    @property
    def wording(self) -> str:
        wish = "wants a rematch" if self.terms.sheet else "challenges you to a game"
        return f"{short(self.members[0].name, 20)} {self.terms.mode.captioned(wish)}."

    def settled(self) -> bool:
        return bool(self.starting or self.closed)

    def admits(self, player: Player) -> bool:
        if self.invited:
            return any(player.id == invited.id for invited in self.invited)
        return self.guests or not player.guest


class Offers:
    def __init__(self, context: Context, online: Online, limits: Limits, tables: Tables) -> None:
        self._context, self._online, self._limits, self._tables = context, online, limits, tables
        self._waiting: dict[Offer, None] = {}  # the oldest first
        self._joined: dict[int, Offer] = {}

    def __iter__(self) -> Iterator[Offer]:
        """Those that wait for anyone."""
        return (offer for offer in self._waiting if not offer.invited)

    async def quick_match(self, caller: Caller, terms: Terms) -> Offer:
        """At the table that `match_for` finds, or at a new one."""
        await self._check(caller, terms.mode)
        self.leave(caller, self._joined.get(caller.player.id))
        return self._seat(self.match_for(caller.player, terms) or Offer(terms, 2), caller)

    def match_for(self, player: Player, terms: Terms) -> Offer | None:
        """The table for two that waits on these terms, or on them with the board's own rules."""
        usual = (terms, evolve(terms, rules=RULESETS[self._context.config.game.rules]))
        for offer in self:
            agreed = offer.size == 2 and any(map(offer.terms.same_as, usual))
            if agreed and offer.admits(player):
                return offer
        return None

    async def open(self, caller: Caller, offer: Offer) -> Offer:
        """Open a table; or join the one that a player it invites has asked the caller to."""
        await self._check(caller, offer.terms.mode)
        for asked in self._asking(caller):
            if offer.invited and offer.admits(asked.members[0]):
                if asked.terms.same_as(offer.terms) and asked.size == offer.size:
                    return self._seat(asked, caller)
                name = short(asked.members[0].name, 20)
                raise Refused(f"{name} has just asked you, on other terms. Tab shows them.")
        for player in offer.invited:
            if player.id not in self._online or self._online[player.id].away:
                raise Refused(f"{player.name} is not on now.")
        if offer.invited:
            self._limits.challenge(caller.player.id)
            offer.expiry = self._context.clock.later(
                INVITATION_SECONDS, lambda: self._close(offer, "No answer came in time.")
            )
        self._seat(offer, caller)
        for player in offer.invited:
            if caller.player.id not in self._online[player.id].ignored:
                self._online[player.id].invite(offer)
        return offer

    async def join(self, caller: Caller, offer_id: str) -> Offer:
        offer = next((offer for offer in self._waiting if offer.id == offer_id), None)
        if offer:
            await self._check(caller, offer.terms.mode)
        if offer not in self._waiting or self.holds(caller, offer):
            raise Refused("That table is no longer waiting.")
        if not offer.admits(caller.player):
            raise Refused("That table is not open to guests. A in the lobby takes a handle.")
        return self._seat(offer, caller)

    def add_bots(self, offer: Offer, levels: Sequence[str]) -> None:
        if offer in self._waiting:
            offer.bots += levels[: offer.size - offer.taken]
            self._filled(offer)

    def decline(self, caller: Caller, offer: Offer) -> None:
        self._close(offer, f"{caller.player.name} declined.")

    def leave(self, caller: Caller, offer: Offer | None) -> None:
        if offer is None or not self.holds(caller, offer):
            return
        del self._joined[caller.player.id]
        if offer not in self._waiting:
            return
        if offer.invited or len(offer.members) == 1:
            self._close(offer, f"{caller.player.name} has left.")
        else:
            offer.members = [player for player in offer.members if player.id != caller.player.id]
            self._filled(offer)

    def holds(self, caller: Caller, offer: Offer) -> bool:
        """Whether the caller still has their seat there."""
        return self._joined.get(caller.player.id) is offer

    def hung_up(self, caller: Caller) -> None:
        """Or has gone away."""
        self.leave(caller, self._joined.get(caller.player.id))
        for asked in self._asking(caller):
            gone = "is away" if caller.away else "has hung up"
            self._close(asked, f"{caller.player.name} {gone}.")

    def rename(self, player: int, name: str) -> None:
        def renamed(it: Player) -> Player:
            return evolve(it, name=name) if it.id == player else it

        for offer in self._waiting:
            offer.members = [renamed(it) for it in offer.members]
            offer.invited = tuple(renamed(it) for it in offer.invited)
            offer.topic.changed()

    def hand_over(self, guest: int, player: Player) -> None:
        """A guest's seat and invitations pass to their new account."""
        if held := self._joined.pop(guest, None):
            self._joined[player.id] = held
        for offer in self._waiting:
            offer.members = [player if it.id == guest else it for it in offer.members]
            offer.invited = tuple(player if it.id == guest else it for it in offer.invited)
            offer.topic.changed()

    @staticmethod
    def _asking(caller: Caller) -> list[Offer]:
        return [asked for asked in caller.invitations if isinstance(asked, Offer)]

    async def _check(self, caller: Caller, mode: Mode) -> None:
        await self._tables.check_allowance(caller)
        if caller.away:
            raise Refused(WAS_AWAY)
        self._tables.check_open_games(caller.player.id, mode)

    def _seat(self, offer: Offer, caller: Caller) -> Offer:
        self.leave(caller, self._joined.get(caller.player.id))
        caller.withdraw(lambda invitation: invitation is offer)
        self._waiting[offer] = None
        self._joined[caller.player.id] = offer
        offer.members.append(caller.player)
        self._filled(offer)
        return offer

    def _filled(self, offer: Offer) -> None:
        if offer.full:
            self._close(offer, "")
            offer.starting = self._context.tasks.start(self._start(offer))
        offer.topic.changed()
        self._context.lobby.changed()

    def _close(self, offer: Offer, why: str) -> None:
        if offer not in self._waiting:
            return
        del self._waiting[offer]
        offer.closed = why
        if offer.expiry:
            offer.expiry.cancel()
        for caller in filter(None, (self._online.get(player.id) for player in offer.invited)):
            caller.withdraw(lambda invitation: invitation is offer)
        offer.topic.changed()
        self._context.lobby.changed()

    async def _start(self, offer: Offer) -> Table:
        seats = seating.drawn([*map(seating.person, offer.members), *seating.bots(offer.bots)])
        terms = offer.terms
        if len(offer.members) == 1 and (mode := terms.mode.when_alone):
            self._tables.check_open_games(offer.members[0].id, mode)
            terms = evolve(terms, mode=mode)
        return await self._tables.start(terms, seats)
