"""Picks the open tables that are announced, from those that are hailed on the board."""

import asyncio
from functools import partial

from doorserver.announce import wording
from doorserver.announce.service import Post
from doorserver.config.settings import AnnouncedEvent
from doorserver.hall.hall import Hall
from doorserver.hall.limits import Window
from doorserver.hall.offer import Offer
from doorserver.hall.rounds import Rounds

SETTLING_SECONDS = 3.0  # so that a table opened by a slip of the finger is gone again
PLAYER_SECONDS = 15 * 60  # between one player's tables
TABLES_AN_HOUR = 12
_ANY_GUEST = 0  # a guest is a new player at each call, so all count as one


class OpenTables:
    def __init__(self, hall: Hall, post: Post) -> None:
        self._hails, self._post = hall.hails, post
        self._players = Window(hall.clock, PLAYER_SECONDS)
        self._board = Window(hall.clock, 3600)
        self._seen: tuple[Offer, ...] = ()

    async def follow(self) -> None:
        rounds = Rounds()
        with self._hails.topic.watched_by(rounds.wake):
            await rounds.run(self._consider_the_new)

    async def _consider_the_new(self) -> None:
        before, self._seen = self._seen, self._hails.current
        if fresh := [offer for offer in self._seen if offer not in before]:
            await asyncio.sleep(SETTLING_SECONDS)
            for offer in fresh:
                self._consider(offer)

    def _consider(self, offer: Offer) -> None:
        if not offer.is_open:
            return
        host = offer.members[0]
        player = _ANY_GUEST if host.guest else host.id
        if not self._players.count(player) and self._board.count(None) < TABLES_AN_HOUR:
            self._players.add(player)
            self._board.add(None)
            self._post(AnnouncedEvent.WAITING, partial(_while_it_is_open, offer))


async def _while_it_is_open(offer: Offer, url: str) -> str:
    return wording.of_table(offer) if offer.is_open else ""
