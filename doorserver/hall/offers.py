"""Tables that wait for players: open ones, challenges and rematches."""

from collections.abc import Callable, Iterator, Sequence

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.muster import Muster
from doorserver.hall.offer import Offer
from doorserver.hall.starter import Starter
from doorserver.hall.table import Table
from doorserver.hall.topics import Topic
from doorserver.model.games import Terms
from doorserver.model.modes import Mode
from doorserver.model.players import Player
from doorserver.names import short
from doorserver.rules.rulesets import RULESETS

INVITATION_SECONDS = 90
WAS_AWAY = "Your line went quiet, so your seat was not kept."
WAS_LATE = "Your table could not wait, so your seat was not kept."


class Offers:
    def __init__(self, context: Context, online: Online, limits: Limits, starter: Starter) -> None:
        self._context, self._online, self._limits = context, online, limits
        self._starter = starter
        self._waiting: dict[Offer, None] = {}  # the oldest first
        self._joined: dict[int, Offer] = {}
        self.topic = Topic()  # any of them has changed

    def __iter__(self) -> Iterator[Offer]:
        """Those that wait for anyone."""
        return (offer for offer in self._waiting if offer.is_open)

    async def quick_match(self, caller: Caller, terms: Terms) -> Offer:
        """At the table that `match_for` finds, or at a new one."""
        await self._check_may_sit(caller, terms.mode)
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
        await self._check_may_sit(caller, offer.terms.mode)
        for asked in self._invitations_of(caller):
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
            await self._check_may_sit(caller, offer.terms.mode)
        if offer not in self._waiting or offer.full or self.holds(caller, offer):
            raise Refused("That table is no longer waiting.")
        if not offer.admits(caller.player):
            raise Refused("That table is not open to guests. A in the lobby takes a handle.")
        return self._seat(offer, caller)

    def add_bots(self, offer: Offer, levels: Sequence[str]) -> None:
        if offer in self._waiting:
            offer.bots += levels[: offer.size - offer.taken]
            self._seats_changed(offer)

    def decline(self, caller: Caller, offer: Offer) -> None:
        self._close(offer, f"{caller.player.name} declined.")

    def leave(self, caller: Caller, offer: Offer | None) -> None:
        if offer is None or not self.holds(caller, offer):
            return
        del self._joined[caller.player.id]
        self._release(caller)
        if offer not in self._waiting:
            return
        if offer.invited or len(offer.members) == 1:
            self._close(offer, f"{caller.player.name} has left.")
        else:
            offer.members = [player for player in offer.members if player.id != caller.player.id]
            self._seats_changed(offer)

    def step_away(self, caller: Caller, offer: Offer) -> None:
        """The seat stays theirs, and the game does not start without them."""
        if self.holds(caller, offer) and offer in self._waiting:
            caller.held = offer
            offer.elsewhere.add(caller)

    def come_back(self, caller: Caller) -> None:
        if offer := caller.held:
            self._release(caller)
            self._seats_changed(offer)

    def is_starting_for(self, caller: Caller) -> bool:
        offer = self._joined.get(caller.player.id)
        return bool(offer and offer.starting)

    def why_lost(self, caller: Caller, offer: Offer) -> str:
        """Why the caller has lost their seat; empty if they have not."""
        if offer.starting and any(it.id == caller.player.id for it in offer.members):
            return ""
        if self.holds(caller, offer):
            return offer.closed
        return WAS_LATE if caller in offer.late else WAS_AWAY

    def holds(self, caller: Caller, offer: Offer) -> bool:
        """Whether the caller still has their seat there."""
        return self._joined.get(caller.player.id) is offer

    def hung_up(self, caller: Caller) -> None:
        """For a caller whose line has gone quiet, too."""
        if caller.held:
            caller.tell_of_lost_seat(WAS_AWAY)
        self.leave(caller, self._joined.get(caller.player.id))
        gone = "is away" if caller.away else "has hung up"
        for asked in self._invitations_of(caller):
            self._close(asked, f"{caller.player.name} {gone}.")

    def rename(self, player: int, name: str) -> None:
        self._replace(player, lambda old: evolve(old, name=name))

    def hand_over(self, guest: int, player: Player) -> None:
        """A guest's seat and invitations pass to their new account."""
        if held := self._joined.pop(guest, None):
            self._joined[player.id] = held
        self._replace(guest, lambda _: player)

    def _replace(self, player: int, new: Callable[[Player], Player]) -> None:
        for offer in self._waiting:
            offer.members = [new(it) if it.id == player else it for it in offer.members]
            offer.invited = tuple(new(it) if it.id == player else it for it in offer.invited)
            offer.topic.changed()

    @staticmethod
    def _invitations_of(caller: Caller) -> list[Offer]:
        return [asked for asked in caller.invitations if isinstance(asked, Offer)]

    async def _check_may_sit(self, caller: Caller, mode: Mode) -> None:
        await self._starter.check_allowance(caller, for_a_seat=True)
        if caller.away:
            raise Refused(WAS_AWAY)
        self._starter.check_open_games(caller.player.id, mode)

    def _seat(self, offer: Offer, caller: Caller) -> Offer:
        if offer.elsewhere and offer.taken + 1 == offer.size:
            self._limits.challenge(caller.player.id)  # as it takes others from their games
        self.leave(caller, self._joined.get(caller.player.id))
        caller.withdraw(lambda invitation: invitation is offer)
        caller.took_a_seat()
        self._waiting[offer] = None
        self._joined[caller.player.id] = offer
        offer.members.append(caller.player)
        self._seats_changed(offer)
        return offer

    def _seats_changed(self, offer: Offer) -> None:
        """Wait on, start the game, or call back those who are elsewhere."""
        if not offer.full:
            self._stop_the_muster(offer)
        elif not offer.elsewhere:
            self._close(offer, "")
            offer.starting = self._context.tasks.start(self._start(offer))
        elif not offer.muster:
            if offer.expiry:
                offer.expiry.cancel()
            offer.muster = Muster(
                self._context.clock, offer.elsewhere, lambda: self._drop_the_late(offer)
            )
        self._changed(offer)

    def _drop_the_late(self, offer: Offer) -> None:
        offer.hailed = False  # as those who are left still want a game
        for caller in list(offer.elsewhere):
            offer.late.append(caller)
            self.leave(caller, offer)
            caller.tell_of_lost_seat(WAS_LATE)

    @staticmethod
    def _stop_the_muster(offer: Offer) -> None:
        if offer.muster:
            offer.muster.stop()
            offer.muster = None

    @staticmethod
    def _release(caller: Caller) -> None:
        if caller.held:
            caller.held.elsewhere.discard(caller)
            caller.held = None

    def _changed(self, offer: Offer) -> None:
        for caller in offer.elsewhere:
            caller.connection.wake()
        offer.topic.changed()
        self.topic.changed()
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
        self._stop_the_muster(offer)
        for caller in list(offer.elsewhere):
            self._release(caller)
            caller.tell_of_lost_seat(f"{why} Your seat is no longer held.")
        self._changed(offer)

    async def _start(self, offer: Offer) -> Table:
        seats = seating.drawn([*map(seating.person, offer.members), *seating.bots(offer.bots)])
        terms = offer.terms
        if len(offer.members) == 1 and (mode := terms.mode.when_alone):
            self._starter.check_open_games(offer.members[0].id, mode)
            terms = evolve(terms, mode=mode)
        return await self._starter.start(terms, seats)
