"""Picks the open tables and the public events that are announced."""

from functools import partial

from doorserver.announce import wording
from doorserver.announce.sending import Post
from doorserver.config.settings import AnnouncedEvent
from doorserver.hall.hall import Hall
from doorserver.hall.matchmaking.gathering import Gathering
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.players.limits import Window
from doorserver.hall.tasks import Chore, Tasks

SETTLING_SECONDS = 3.0  # so that a table opened by a slip of the finger is gone again
PLAYER_SECONDS = 15 * 60  # between one player's tables
TABLES_AN_HOUR, EVENTS_AN_HOUR = 12, 4
_ANY_GUEST = 0  # a guest is a new player at each call, so all count as one


class OpenTables:
    """Announces some of the tables that callers are alerted to."""

    def __init__(self, hall: Hall, tasks: Tasks, post: Post) -> None:
        self._hall, self._clock, self._post = hall, hall.clock, post
        self._alerts = hall.matchmaking.alerts
        self._players = Window(hall.clock, PLAYER_SECONDS)
        self._board = Window(hall.clock, 3600)
        self._seen: tuple[Offer, ...] = ()
        self._alerts.topic.watchers.add(Chore(tasks, self._consider_the_new).wake)

    async def _consider_the_new(self) -> None:
        before, self._seen = self._seen, self._alerts.current
        if fresh := [offer for offer in self._seen if offer not in before]:
            await self._clock.sleep(SETTLING_SECONDS)
            for offer in fresh:
                self._consider(offer)

    def _consider(self, offer: Offer) -> None:
        if not offer.is_open:
            return
        host = offer.host.player
        player = _ANY_GUEST if host.guest else host.id
        if not self._players.count(player) and self._board.count(None) < TABLES_AN_HOUR:
            self._players.add(player)
            self._board.add(None)
            self._post(AnnouncedEvent.WAITING, partial(self._while_it_is_open, offer))

    async def _while_it_is_open(self, offer: Offer, url: str) -> str:
        return wording.of_table(offer, self._hall.config.web.url) if offer.is_open else ""


class Events:
    """Announces each public event when it is opened, and again if it is set for another time."""

    def __init__(self, hall: Hall, tasks: Tasks, post: Post) -> None:
        self._hall, self._gatherings, self._post = hall, hall.matchmaking.gatherings, post
        self._allowance = Window(hall.clock, 3600)
        self._seen: set[tuple[Gathering, float | None]] = set()
        self._gatherings.topic.watchers.add(Chore(tasks, self._consider_the_new).wake)

    async def _consider_the_new(self) -> None:
        listed = {(event, event.plan.starts) for event in self._gatherings.listed if event.is_new}
        fresh, self._seen = listed - self._seen, listed
        if fresh:
            await self._hall.clock.sleep(SETTLING_SECONDS)
        for event, starts in fresh:
            if self._stands(event, starts) and self._allowance.count(None) < EVENTS_AN_HOUR:
                self._allowance.add(None)
                self._post(AnnouncedEvent.EVENT, partial(self._while_it_stands, event, starts))

    def _stands(self, event: Gathering, starts: float | None) -> bool:
        is_listed = event in self._gatherings.listed
        return is_listed and event.is_waiting and event.plan.starts == starts

    async def _while_it_stands(self, event: Gathering, starts: float | None, url: str) -> str:
        return wording.of_event(event, self._hall.config) if self._stands(event, starts) else ""
