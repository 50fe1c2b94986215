"""Picks the open tables that are announced, from those that callers are alerted to."""

from functools import partial

from doorserver.announce import wording
from doorserver.announce.service import Post
from doorserver.config.settings import AnnouncedEvent
from doorserver.hall.hall import Hall
from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.players.limits import Window
from doorserver.hall.tasks import Chore, Tasks

SETTLING_SECONDS = 3.0  # so that a table opened by a slip of the finger is gone again
PLAYER_SECONDS = 15 * 60  # between one player's tables
TABLES_AN_HOUR = 12
_ANY_GUEST = 0  # a guest is a new player at each call, so all count as one


class OpenTables:
    def __init__(self, hall: Hall, post: Post) -> None:
        self._alerts, self._clock, self._post = hall.matchmaking.alerts, hall.clock, post
        self._players = Window(hall.clock, PLAYER_SECONDS)
        self._board = Window(hall.clock, 3600)
        self._seen: tuple[Offer, ...] = ()

    def follow(self, tasks: Tasks) -> None:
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
            self._post(AnnouncedEvent.WAITING, partial(_while_it_is_open, offer))


async def _while_it_is_open(offer: Offer, url: str) -> str:
    return wording.of_table(offer) if offer.is_open else ""
