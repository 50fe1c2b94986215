"""Tables that wait for players: open ones, challenges and rematches.

A game starts when its table is full, and every member is connected and has it on screen. Until
then no clock runs, and nobody can forfeit. A table waits a limited time for each person it needs.
"""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from attrs import Factory, define, evolve

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.context import Context
from doorserver.hall.matchmaking import starter
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller, Presence
from doorserver.hall.tables.table import Table
from doorserver.hall.topics import Topic
from doorserver.model.cues import HOW_TO_GET_A_HANDLE, cue
from doorserver.model.games import Terms
from doorserver.model.modes import Mode
from doorserver.model.names import short
from doorserver.model.players import Changed
from doorserver.rules.rulesets import RULESETS
from doorserver.store import news

WAS_AWAY = "Your line went quiet, so your seat was not kept."
_numbers = count(1)


class Wait(NamedTuple):
    """How long a table waits for one person, and what they are told if that was in vain."""

    seconds: int
    too_late: str = ""


FOR_AN_ANSWER = Wait(90)
FOR_A_RECONNECTION = Wait(120, WAS_AWAY)
FOR_A_RECALL = Wait(30, "Your table could not wait, so your seat was not kept.")


@define(eq=False)
class Offer:
    terms: Terms
    size: int
    members: list[Presence] = Factory(list)
    bots: list[str] = Factory(list)  # levels
    guests: bool = True  # may join
    invited: tuple[Presence, ...] = ()  # if there are any, nobody else may join
    id: str = Factory(lambda: str(next(_numbers)))
    number: int = 0  # in the lobby, from when its host sits down
    topic: Topic = Factory(Topic)
    elsewhere: set[Presence] = Factory(set)  # members who keep their seat from another screen
    lost: dict[Presence, str] = Factory(dict)  # those who have lost their seat, and why
    left: str = ""  # the name of one who has chosen to go, until another comes
    timers: dict[tuple[Presence, Wait], Timer] = Factory(dict)  # one for each of `waits`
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
    def away(self) -> list[Presence]:
        """The members whose connection is down."""
        return [member for member in self.members if member.away]

    @property
    def is_ready(self) -> bool:
        """Whether it will start as soon as those who are elsewhere are back."""
        return self.full and not self.away

    @property
    def waits(self) -> set[tuple[Presence, Wait]]:
        """Whom it is waiting for now."""
        if self.closed or self.starting:
            return set()
        if self.is_ready:
            return {(member, FOR_A_RECALL) for member in self.elsewhere}
        asked = [invitee for invitee in self.invited if invitee not in self.members]
        needed = [*self.away, *asked]
        return {(person, FOR_A_RECONNECTION if person.away else FOR_AN_ANSWER) for person in needed}

    @property
    def terms_so_far(self) -> Terms:
        """The terms with those who are seated so far: a guest or a bot leaves a game unrated."""
        has_no_account = bool(self.bots) or any(member.player.guest for member in self.members)
        return evolve(self.terms, rated=False) if has_no_account else self.terms

    @property
    def is_open(self) -> bool:
        """Whether anyone may still sit down, without being invited."""
        return not (self.invited or self.full or self.closed)

    @property
    def wording(self) -> str:
        wish = "wants a rematch" if self.terms.sheet else "challenges you to a game"
        return f"{short(self.host.name, 20)} {self.terms.mode.captioned(wish)}."

    def arrival(self, reader: Presence) -> str:
        """The sentence that tells one of its members that it is full."""
        first, *more = [member.name for member in self.members if member is not reader] or ["", ""]
        return "Your table is full." if more else f"{short(first, 16)} is here."

    def objection(self, newcomer: Presence) -> str:
        """Why they may not sit down; empty if they may. Nobody is told who ignores them."""
        if self.invited:
            return "" if newcomer in self.invited else "That table is not open to you."
        if newcomer.player.guest and not self.guests:
            return f"That table is not open to guests. {HOW_TO_GET_A_HANDLE}"
        for member in self.members:
            if member.player.id in newcomer.ignored:
                return f"You ignore {short(member.name, 20)}, who is at that table."
            if newcomer.player.id in member.ignored:
                return "That table is not open to you."
        return ""

    def suits(self, newcomer: Presence) -> bool:
        """Whether to lead them to it, if they have not asked for this very table."""
        return not (self.away or newcomer in self.members or self.objection(newcomer))


class Offers:
    def __init__(self, context: Context, players: Players, games: starter.Starter) -> None:
        self._context, self._limits, self._starter = context, players.limits, games
        self._waiting: dict[str, Offer] = {}  # by id, the oldest first
        self._seats: dict[Presence, Offer] = {}
        self._asked: dict[Presence, list[Offer]] = {}  # and yet to answer; the newest first
        self.topic = Topic()  # any of them has changed

    def __iter__(self) -> Iterator[Offer]:
        """The offers that are open to anyone."""
        return (offer for offer in self._waiting.values() if offer.is_open)

    def seat_of(self, caller: Caller) -> Offer | None:
        return self._seats.get(caller.presence)

    def held_by(self, caller: Caller) -> Offer | None:
        """The offer at which they keep a seat, while they do something else."""
        offer = self._seats.get(caller.presence)
        return offer if offer and caller.presence in offer.elsewhere else None

    def asking(self, invitee: Presence) -> list[Offer]:
        asked = self._asked.get(invitee, ())
        return [offer for offer in asked if offer.host.player.id not in invitee.ignored]

    def for_two(self, terms: Terms) -> list[Offer]:
        """The open tables for two on these terms, or on them with the board's own rules."""
        usual = (terms, evolve(terms, rules=RULESETS[self._context.config.game.rules]))
        return [offer for offer in self if offer.size == 2 and any(map(offer.terms.same_as, usual))]

    async def quick_match(self, caller: Caller, terms: Terms) -> Offer:
        await self._check_may_sit(caller, terms.mode)
        found = (offer for offer in self.for_two(terms) if offer.suits(caller.presence))
        return self._take_seat(next(found, None) or Offer(terms, 2), caller)

    async def open(self, caller: Caller, offer: Offer) -> Offer:
        """Open a table; or join the one that a player it invites has asked the caller to."""
        await self._check_may_sit(caller, offer.terms.mode)
        for asked in self.asking(caller.presence):
            if asked.host in offer.invited:
                if asked.terms.same_as(offer.terms) and asked.size == offer.size:
                    return self._take_seat(asked, caller)
                name = short(asked.host.name, 20)
                how = cue("Tab shows them.", "Tap Answer to see them.")
                raise Refused(f"{name} has just asked you, on other terms. {how}")
        for invitee in offer.invited:
            self._starter.check_may_be_asked(invitee)
        if offer.invited:
            self._limits.challenge(caller.player.id)
        for invitee in offer.invited:
            self._asked.setdefault(invitee, []).insert(0, offer)
            if invitee.caller and caller.player.id not in invitee.ignored:
                invitee.caller.connection.ring()
        return self._take_seat(offer, caller)

    async def join(self, caller: Caller, offer_id: str) -> Offer:
        if offer := self._waiting.get(offer_id):
            await self._check_may_sit(caller, offer.terms.mode)
        if not offer or offer.closed or offer.full or caller.presence in offer.members:
            raise Refused("That table is no longer waiting.")
        if objection := offer.objection(caller.presence):
            raise Refused(objection)
        return self._take_seat(offer, caller)

    def add_bots(self, offer: Offer, levels: Sequence[str]) -> None:
        offer.bots += levels[: offer.size - offer.taken]
        self._changed(offer)

    def decline(self, caller: Caller, offer: Offer) -> None:
        self._close(offer, f"{caller.player.name} declined.")

    def leave(self, member: Presence, why: str = "") -> None:
        """Give up a member's seat. `why` is told to one who did not choose to."""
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
            offer.left = "" if why else member.name
            self._changed(offer)
            self._pair_up(offer)

    def step_away(self, caller: Caller, offer: Offer) -> None:
        """Keep their seat while they are on another screen. The game waits for them."""
        if self.seat_of(caller) is offer and offer.starting:
            del self._seats[caller.presence]
        elif self.seat_of(caller) is offer:
            offer.elsewhere.add(caller.presence)

    def come_back(self, caller: Caller) -> None:
        if offer := self.held_by(caller):
            offer.elsewhere.remove(caller.presence)
            self._changed(offer)

    def hung_up(self, player: Presence) -> None:
        """Drop the seat and the invitations of a player who is not expected back."""
        self.leave(player)
        self._close_challenges_to(player, "has hung up")

    def playing_elsewhere(self, player: Presence) -> None:
        """Drop the seat and the invitations of a player whose gathering has begun a game."""
        self.leave(player, "Another game of yours has begun.")
        self._close_challenges_to(player, "has begun another game")

    def connection_changed(self, player: Presence) -> None:
        """Look again at the offers of a player whose connection has dropped, or is back."""
        for offer in list(self._asked.get(player, ())):
            self._changed(offer)
        if seat := self._seats.get(player):
            self._changed(seat)
            self._pair_up(seat)

    def follow(self, changed: Changed) -> None:
        """Take in that these players have new names, or can never come back."""
        for person in (*self._seats, *self._asked):
            if person.player.id not in changed:
                continue
            if (player := changed[person.player.id]) and not player.banned:
                self.connection_changed(person)
            else:
                self.hung_up(person)

    def stopping(self) -> None:
        """Store word for every member that their seat is lost, as the server is stopping."""
        for offer in self._waiting.values():
            for member in offer.members:
                self._store_seat_lost(member, "the server was restarted")

    def _store_seat_lost(self, member: Presence, why: str) -> None:
        self._context.write_later(news.seat_lost, member.player.id, why)

    async def _check_may_sit(self, caller: Caller, mode: Mode) -> None:
        await self._starter.check_allowance(caller)
        if caller.away:
            raise Refused(WAS_AWAY)
        self._starter.check_open_games(caller.player.id, mode)

    def _take_seat(self, offer: Offer, caller: Caller) -> Offer:
        if offer.elsewhere and offer.taken + 1 == offer.size:
            self._limits.challenge(caller.player.id)  # as it takes others from their games
        self.leave(caller.presence)
        caller.connection.tell("", "seat")  # or word of a lost one would seem to be about this
        self._seat(offer, caller.presence)
        return offer

    def _seat(self, offer: Offer, newcomer: Presence) -> None:
        self._answered(offer, newcomer)
        offer.lost.pop(newcomer, None)
        offer.members.append(newcomer)
        offer.number, offer.left = self._context.numbers.take(offer, offer.number), ""
        self._waiting[offer.id] = self._seats[newcomer] = offer
        self._changed(offer)

    def _pair_up(self, offer: Offer) -> None:
        """Seat together two who wait alone on the same terms, as one was away at first."""
        if offer.size != 2 or not offer.is_open:
            return
        for other in self.for_two(offer.terms):
            suit_each_other = other.suits(offer.host) and offer.suits(other.host)
            if suit_each_other and other.terms.same_as(offer.terms):
                del self._seats[offer.host]
                self._close(offer, "You have been seated at another table.")
                other.elsewhere.add(offer.host)
                self._seat(other, offer.host)
                return

    def _answered(self, offer: Offer, invitee: Presence) -> None:
        if others := [other for other in self._asked.pop(invitee, ()) if other is not offer]:
            self._asked[invitee] = others

    def _changed(self, offer: Offer) -> None:
        """Wait on, start the game, or call back those who are elsewhere."""
        if offer.id in self._waiting and offer.is_ready and not offer.elsewhere:
            del self._waiting[offer.id]
            offer.starting = self._context.tasks.start(self._start(offer))
            for member in offer.members if len(offer.members) > 1 else ():
                self._close_challenges_to(member, "has begun another game")
        for over in offer.timers.keys() - offer.waits:
            offer.timers.pop(over).cancel()
        for person, wait in offer.waits - offer.timers.keys():
            give_up = partial(self._give_up, offer, person, wait)
            offer.timers[person, wait] = self._context.clock.later(wait.seconds, give_up)
            if wait is FOR_A_RECALL and person.caller:
                person.caller.connection.ring()
        for caller in filter(None, (person.caller for person in (*offer.members, *offer.invited))):
            caller.connection.wake()
        offer.topic.changed()
        self.topic.changed()
        self._context.lobby.changed()

    def _give_up(self, offer: Offer, person: Presence, wait: Wait) -> None:
        if person in offer.away:
            self._store_seat_lost(person, "your line was down for too long")
        if person in offer.members:
            self.leave(person, wait.too_late)
        else:
            why = f"{person.name} is away." if person.away else "No answer came in time."
            self._close(offer, why)

    def _close_challenges_to(self, invitee: Presence, what_they_did: str) -> None:
        for offer in list(self._asked.get(invitee, ())):
            self._close(offer, f"{invitee.name} {what_they_did}.")

    def _close(self, offer: Offer, why: str) -> None:
        if self._waiting.pop(offer.id, None):
            offer.closed = why
            self._context.numbers.give_up(offer.number, offer)
            for invitee in offer.invited:
                self._answered(offer, invitee)
            for member in offer.members:
                if self._seats.get(member) is offer:
                    del self._seats[member]
                    self._tell(offer, member, f"{why} Your seat is no longer held.")
            self._changed(offer)

    @staticmethod
    def _tell(offer: Offer, member: Presence, notice: str) -> None:
        """Tell a member who is elsewhere. One who has the table on screen is told there."""
        if member.caller and member in offer.elsewhere:
            member.caller.connection.tell(notice, "seat")

    async def _start(self, offer: Offer) -> Table:
        seats = [starter.person(member.player) for member in offer.members]
        seats += starter.bots(offer.bots)
        terms = offer.terms
        try:
            if len(offer.members) == 1 and (mode := terms.mode.when_alone):
                self._starter.check_open_games(offer.host.player.id, mode)
                terms = evolve(terms, mode=mode)
            return await self._starter.start(
                terms, starter.drawn(seats), lambda _, setup: evolve(setup, table=offer.number)
            )
        finally:
            self._context.numbers.give_up(offer.number, offer)
