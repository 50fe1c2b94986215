"""Tables that wait for players: open ones, challenges and rematches.

A game starts when its table is full and every member has it on screen. Until then no clock runs,
and nobody can forfeit.
"""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import count

from attrs import Factory, define, evolve

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.matchmaking import starter
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller, Presence
from doorserver.hall.tables.table import Table
from doorserver.hall.topics import Topic
from doorserver.model.games import Terms
from doorserver.model.modes import Mode
from doorserver.names import short
from doorserver.rules.rulesets import RULESETS

INVITATION_SECONDS = 90
RECALL_SECONDS = 30  # for which a full table waits for a member who is on another screen
WAS_AWAY = "Your line went quiet, so your seat was not kept."
WAS_LATE = "Your table could not wait, so your seat was not kept."
_numbers = count(1)


@define(eq=False)
class Offer:
    terms: Terms
    size: int
    members: list[Presence] = Factory(list)
    bots: list[str] = Factory(list)  # levels
    guests: bool = True  # may join
    invited: tuple[Presence, ...] = ()  # if there are any, nobody else may join
    id: str = Factory(lambda: str(next(_numbers)))
    topic: Topic = Factory(Topic)
    elsewhere: set[Presence] = Factory(set)  # members who keep their seat from another screen
    lost: dict[Presence, str] = Factory(dict)  # those who have lost their seat, and why
    timer: Timer | None = None  # for an answer, or for those who are called back
    alerted: bool = False  # it has had its turn to be told to everyone
    starting: asyncio.Task[Table] | None = None
    closed: str = ""  # why it will never start

    @property
    def host(self) -> Presence:
        return self.members[0]

    @property
    def taken(self) -> int:
        return len(self.members) + len(self.bots)

    @property
    def full(self) -> bool:
        return self.taken >= self.size

    @property
    def terms_so_far(self) -> Terms:
        """As they would be with those who are seated: a guest or a bot leaves a game unrated."""
        has_no_account = bool(self.bots) or any(it.player.guest for it in self.members)
        return evolve(self.terms, rated=False) if has_no_account else self.terms

    @property
    def is_open(self) -> bool:
        """Whether it waits for anyone."""
        return not (self.invited or self.full or self.closed)

    @property
    def wording(self) -> str:
        wish = "wants a rematch" if self.terms.sheet else "challenges you to a game"
        return f"{short(self.host.name, 20)} {self.terms.mode.captioned(wish)}."

    def arrival(self, reader: Presence) -> str:
        """That it is full, as one of its members is told."""
        first, *more = [it.name for it in self.members if it is not reader] or ["", ""]
        return "Your table is full." if more else f"{short(first, 16)} is here."

    def admits(self, newcomer: Presence) -> bool:
        if self.invited:
            return newcomer in self.invited
        return self.guests or not newcomer.player.guest


class Offers:
    def __init__(self, context: Context, players: Players, games: starter.Starter) -> None:
        self._context, self._limits, self._starter = context, players.limits, games
        self._waiting: dict[str, Offer] = {}  # by id, the oldest first
        self._seats: dict[Presence, Offer] = {}
        self._asked: dict[Presence, list[Offer]] = {}  # and yet to answer; the newest first
        self.topic = Topic()  # any of them has changed

    def __iter__(self) -> Iterator[Offer]:
        """Those that wait for anyone."""
        return (offer for offer in self._waiting.values() if offer.is_open)

    def seat_of(self, caller: Caller) -> Offer | None:
        return self._seats.get(caller.presence)

    def held_by(self, caller: Caller) -> Offer | None:
        """Where they keep a seat, while they do something else."""
        offer = self._seats.get(caller.presence)
        return offer if offer and caller.presence in offer.elsewhere else None

    def asking(self, invitee: Presence) -> list[Offer]:
        asked = self._asked.get(invitee, ())
        return [offer for offer in asked if offer.host.player.id not in invitee.ignored]

    def for_two(self, terms: Terms) -> list[Offer]:
        """Those that wait on these terms, or on them with the board's own rules."""
        usual = (terms, evolve(terms, rules=RULESETS[self._context.config.game.rules]))
        return [it for it in self if it.size == 2 and any(map(it.terms.same_as, usual))]

    async def quick_match(self, caller: Caller, terms: Terms) -> Offer:
        await self._check_may_sit(caller, terms.mode)
        self.leave(caller.presence)
        found = (offer for offer in self.for_two(terms) if offer.admits(caller.presence))
        return self._seat(next(found, None) or Offer(terms, 2), caller.presence)

    async def open(self, caller: Caller, offer: Offer) -> Offer:
        """Open a table; or join the one that a player it invites has asked the caller to."""
        await self._check_may_sit(caller, offer.terms.mode)
        for asked in self.asking(caller.presence):
            if asked.host in offer.invited:
                if asked.terms.same_as(offer.terms) and asked.size == offer.size:
                    return self._seat(asked, caller.presence)
                name = short(asked.host.name, 20)
                raise Refused(f"{name} has just asked you, on other terms. Tab shows them.")
        for invitee in offer.invited:
            if invitee.away:
                raise Refused(f"{invitee.name} is not on now.")
        if offer.invited:
            self._limits.challenge(caller.player.id)
            offer.timer = self._context.clock.later(
                INVITATION_SECONDS, lambda: self._close(offer, "No answer came in time.")
            )
        self._seat(offer, caller.presence)
        for invitee in offer.invited:
            self._asked.setdefault(invitee, []).insert(0, offer)
            if invitee.caller and offer in self.asking(invitee):
                invitee.caller.connection.ring()
                invitee.caller.connection.tell("")  # a notice would cover it
        return offer

    async def join(self, caller: Caller, offer_id: str) -> Offer:
        if offer := self._waiting.get(offer_id):
            await self._check_may_sit(caller, offer.terms.mode)
        if not offer or offer.closed or offer.full or caller.presence in offer.members:
            raise Refused("That table is no longer waiting.")
        if not offer.admits(caller.presence):
            raise Refused("That table is not open to guests. A in the lobby takes a handle.")
        return self._seat(offer, caller.presence)

    def add_bots(self, offer: Offer, levels: Sequence[str]) -> None:
        offer.bots += levels[: offer.size - offer.taken]
        self._changed(offer)

    def decline(self, caller: Caller, offer: Offer) -> None:
        self._close(offer, f"{caller.player.name} declined.")

    def leave(self, member: Presence, why: str = "") -> None:
        """`why` is for one who did not choose to."""
        if not (offer := self._seats.pop(member, None)) or offer.starting:
            return
        if why:
            offer.lost[member], offer.alerted = why, False  # as the others still want a game
            self._tell(offer, member, why)
        offer.elsewhere.discard(member)
        if offer.invited or len(offer.members) == 1:
            self._close(offer, f"{member.name} has left.")
        else:
            offer.members.remove(member)
            self._changed(offer)

    def step_away(self, caller: Caller, offer: Offer) -> None:
        """The seat stays theirs, and the game does not start without them."""
        if self.seat_of(caller) is offer and offer.starting:
            del self._seats[caller.presence]
        elif self.seat_of(caller) is offer:
            offer.elsewhere.add(caller.presence)

    def come_back(self, caller: Caller) -> None:
        if offer := self.held_by(caller):
            offer.elsewhere.remove(caller.presence)
            self._changed(offer)

    def hung_up(self, player: Presence, why: str = "") -> None:
        self.leave(player, why)
        for offer in list(self._asked.get(player, ())):
            self._close(offer, f"{player.name} {'is away' if why else 'has hung up'}.")

    def follow(self) -> None:
        """A name has changed."""
        for offer in self._waiting.values():
            offer.topic.changed()

    async def _check_may_sit(self, caller: Caller, mode: Mode) -> None:
        await self._starter.check_allowance(caller)
        if caller.away:
            raise Refused(WAS_AWAY)
        self._starter.check_open_games(caller.player.id, mode)

    def _seat(self, offer: Offer, newcomer: Presence) -> Offer:
        if offer.elsewhere and offer.taken + 1 == offer.size:
            self._limits.challenge(newcomer.player.id)  # as it takes others from their games
        self.leave(newcomer)
        self._answered(offer, newcomer)
        offer.lost.pop(newcomer, None)
        if newcomer.caller:
            newcomer.caller.connection.tell(
                ""
            )  # or word of a lost seat would seem to be about this
        offer.members.append(newcomer)
        self._waiting[offer.id] = self._seats[newcomer] = offer
        if offer.full and offer.timer:
            offer.timer.cancel()
            offer.timer = None
        self._changed(offer)
        return offer

    def _answered(self, offer: Offer, invitee: Presence) -> None:
        if others := [it for it in self._asked.pop(invitee, ()) if it is not offer]:
            self._asked[invitee] = others

    def _changed(self, offer: Offer) -> None:
        """Wait on, start the game, or call back those who are elsewhere."""
        if offer.id in self._waiting and offer.full and not offer.elsewhere:
            del self._waiting[offer.id]
            offer.starting = self._context.tasks.start(self._start(offer))
        is_recalling = offer.id in self._waiting and offer.full
        if is_recalling and not offer.timer:
            offer.timer = self._context.clock.later(RECALL_SECONDS, lambda: self._give_up(offer))
            for caller in filter(None, (it.caller for it in offer.elsewhere)):
                caller.connection.ring()
        elif offer.timer and not is_recalling and not (offer.invited and offer.id in self._waiting):
            offer.timer.cancel()
            offer.timer = None
        for caller in filter(None, (it.caller for it in (*offer.members, *offer.invited))):
            caller.connection.wake()
        offer.topic.changed()
        self.topic.changed()
        self._context.lobby.changed()

    def _give_up(self, offer: Offer) -> None:
        for member in list(offer.elsewhere):
            self.leave(member, WAS_LATE)

    def _close(self, offer: Offer, why: str) -> None:
        if self._waiting.pop(offer.id, None):
            offer.closed = why
            for invitee in offer.invited:
                self._answered(offer, invitee)
            for member in (it for it in offer.members if self._seats.get(it) is offer):
                del self._seats[member]
                self._tell(offer, member, f"{why} Your seat is no longer held.")
            self._changed(offer)

    @staticmethod
    def _tell(offer: Offer, member: Presence, notice: str) -> None:
        """One who has the table on screen is told there."""
        if member.caller and member in offer.elsewhere:
            member.caller.connection.tell(notice)

    async def _start(self, offer: Offer) -> Table:
        seats = [*(starter.person(it.player) for it in offer.members), *starter.bots(offer.bots)]
        terms = offer.terms
        if len(offer.members) == 1 and (mode := terms.mode.when_alone):
            self._starter.check_open_games(offer.host.player.id, mode)
            terms = evolve(terms, mode=mode)
        return await self._starter.start(terms, starter.drawn(seats))
