"""Tells everyone on line that somebody waits at an open table."""

from doorserver.clock import Timer
from doorserver.hall.context import Context
from doorserver.hall.matchmaking.offers import Offer, Offers
from doorserver.hall.players import Players
from doorserver.hall.players.callers import Caller
from doorserver.hall.tables import Tables
from doorserver.hall.topics import CrowdTopic

ALERT_SECONDS = 60  # after which only the lobby lists the table
PAUSE_SECONDS = 2.0  # between two alerts, at the least
_PAUSE_A_CALLER = 0.01  # seconds: each alert wakes everyone, so a full board has fewer
_AT_ONCE = 3


class OpenTableAlerts:
    """An alert is kept once, here, and each caller's page asks whether there is one for them."""

    def __init__(self, context: Context, players: Players, tables: Tables, offers: Offers) -> None:
        self._clock, self._players = context.clock, players
        self._tables, self._offers = tables, offers
        self.topic = CrowdTopic(context.clock)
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
            if offer.is_open and caller not in declined and offer.suits(caller.presence):
                return None if self._tables.expected(caller) else offer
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
            if not (offer.alerted or offer.away) and offer.host.caller:
                offer.alerted = True
                if self._players.limits.may_alert(offer.host.caller):
                    return offer
        return None

    def _begin(self, offer: Offer) -> None:
        if len(self._current) == _AT_ONCE:
            self._end(next(iter(self._current)))
        self._current[offer] = set()
        self.topic.changed()
        self._clock.later(ALERT_SECONDS, lambda: self._end(offer))
        seconds = max(PAUSE_SECONDS, len(self._players.online) * _PAUSE_A_CALLER)
        self._pause = self._clock.later(seconds, self._resume)

    def _end(self, offer: Offer) -> None:
        if offer in self._current:
            del self._current[offer]
            self.topic.changed()

    def _resume(self) -> None:
        self._pause = None
        self._follow()
