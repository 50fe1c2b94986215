"""Keeps the short high-score tables at hand, and reviews each new score for the skill table."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.topics import Topic
from doorserver.model.games import DAILY_LADDER, Record
from doorserver.model.rows import Entry
from doorserver.rules.events import Hinted
from doorserver.rules.rulesets import RULESETS
from doorserver.store import games, scores
from doorserver.store.database import Unavailable

if TYPE_CHECKING:
    from doorserver.solver.review import Review

_REST = 10  # times as long as a review took, so that reviewing never crowds out play
_RETRY_SECONDS = 10
log = logging.getLogger(__name__)


class Leaders:
    def __init__(self, context: Context, coach: Coach) -> None:
        self._context, self._coach = context, coach
        self._new_scores = asyncio.Event()
        self._damaged: set[str] = set()  # games that can never be reviewed
        self.top: dict[str, tuple[Entry, ...]] = dict.fromkeys((*RULESETS, DAILY_LADDER), ())
        self.topic = Topic()  # any score has been added or removed

    async def refresh(self, *rulesets: str) -> None:
        """Read these rulesets' tables again, or all of them."""
        with suppress(Unavailable):
            for rules in rulesets or RULESETS:
                count = self._context.config.game.top_scores
                self.top[rules] = tuple(
                    await self._context.db.read(scores.top, rules, "", 0, count)
                )
        self._changed()

    async def refresh_daily(self, day: str) -> None:
        with suppress(Unavailable):
            count = self._context.config.game.top_scores
            self.top[DAILY_LADDER] = tuple(
                await self._context.db.read(scores.top, DAILY_LADDER, day, 0, count)
            )
        self._changed()

    def _changed(self) -> None:
        self._new_scores.set()
        self._context.lobby.changed()
        self.topic.changed()

    async def keep_reviewing(self) -> None:
        self._new_scores.set()
        while await self._new_scores.wait():
            self._new_scores.clear()
            try:
                await self._review_some()
            except Unavailable:
                self._new_scores.set()
                await asyncio.sleep(_RETRY_SECONDS)

    async def _review_some(self) -> None:
        """A fault is raised only after the others' turn, so that one game holds up no more."""
        fault = None
        waiting = await self._context.db.read(scores.unreviewed, 20 + 4 * len(self._damaged))
        for game_id in (game_id for game_id in waiting if game_id not in self._damaged):
            self._new_scores.set()
            try:
                if not await self._review(game_id):
                    self._damaged.add(game_id)
            except Unavailable:
                raise
            except Exception as error:
                fault = error
        if fault:
            raise fault

    async def _review(self, game_id: str) -> bool:
        record = await self._context.db.read(games.find, game_id)
        assert record  # games are never deleted
        began = time.process_time()
        try:
            reviews = await self._coach.review(record)
        except Refused as error:
            log.error("game %s is damaged, and cannot be reviewed: %s", game_id, error)
            return False
        took = time.process_time() - began
        given_away = [_unaided(record, seat, review) for seat, review in enumerate(reviews)]
        await self._context.db.write(scores.set_given_away, record.setup.number, given_away)
        await asyncio.sleep(min(1.0, took * _REST))
        return True


def _unaided(record: Record, seat: int, review: "Review") -> tuple[float, float]:
    """What the choices before any hint gave away, and the part of a game that they were."""
    events = record.events
    hint = events.index(Hinted(seat)) if Hinted(seat) in events else len(events)
    choices = [it for it in review.decisions if it.event < hint]
    turns = len({it.round for it in choices})
    return sum(it.cost for it in choices), turns / len(record.setup.terms.rules.boxes)
