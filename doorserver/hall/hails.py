"""Tells everyone on line that somebody waits at an open table."""

from doorserver.clock import Timer
from doorserver.hall.callers import Caller, Online
from doorserver.hall.chairs import Chairs
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.hall.offer import Offer
from doorserver.hall.offers import Offers
from doorserver.hall.topics import CrowdTopic

HAIL_SECONDS = 60  # after which only the lobby lists the table
PAUSE_SECONDS = 2.0  # between two hails, at the least
_PAUSE_A_CALLER = 0.01  # seconds: each hail wakes everyone, so a full board has fewer
_AT_ONCE = 3


class Hails:
    """A hail is kept once, here, and each caller's page asks whether there is one for them."""

    def __init__(
        self, context: Context, online: Online, limits: Limits, offers: Offers, chairs: Chairs
    ) -> None:
        self._clock, self._online, self._limits = context.clock, online, limits
        self._offers, self._chairs = offers, chairs
        self.topic = CrowdTopic()
        self._current: dict[Offer, set[Caller]] = {}  # each with those who have said no to it
        self._pause: Timer | None = None
        offers.topic.watchers.add(self._follow)

    @property
    def current(self) -> tuple[Offer, ...]:
        """The oldest first."""
        return tuple(self._current)

    def meant_for(self, caller: Caller) -> Offer | None:
        """The newest that they could answer."""
        for offer, declined in reversed(self._current.items()):
            if caller not in declined and offer.admits(caller.player) and offer.is_open:
                me, members = caller.player.id, {player.id for player in offer.members}
                if me not in members and members.isdisjoint(caller.ignored):
                    return None if self._chairs.expected(caller) else offer
        return None

    def decline(self, caller: Caller, offer: Offer) -> None:
        if offer in self._current:
            self._current[offer].add(caller)

    def _follow(self) -> None:
        for offer in [it for it in self._current if not it.is_open]:
            self._end(offer)
        if not self._pause and (due := self._next()):
            self._begin(due)

    def _next(self) -> Offer | None:
        for offer in self._offers:
            if not offer.hailed:
                offer.hailed = True
                if self._limits.may_hail(self._online[offer.members[0].id]):
                    return offer
        return None

    def _begin(self, offer: Offer) -> None:
        if len(self._current) == _AT_ONCE:
            self._end(next(iter(self._current)))
        self._current[offer] = set()
        self.topic.changed()
        self._clock.later(HAIL_SECONDS, lambda: self._end(offer))
        seconds = max(PAUSE_SECONDS, len(self._online) * _PAUSE_A_CALLER)
        self._pause = self._clock.later(seconds, self._resume)

    def _end(self, offer: Offer) -> None:
        if offer in self._current:
            del self._current[offer]
            self.topic.changed()

    def _resume(self) -> None:
        self._pause = None
        self._follow()
