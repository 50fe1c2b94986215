"""Reviews each finished game in the background, for the skill table, careers and drills."""

import asyncio
import logging
import time
from typing import TYPE_CHECKING

from doorserver.errors import Refused
from doorserver.hall.careers import Careers
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.model.games import Record
from doorserver.model.study import Lapse, Study
from doorserver.rules.events import Hinted
from doorserver.rules.game import Game
from doorserver.store import games, scores, studies
from doorserver.store.database import Unavailable

if TYPE_CHECKING:
    from doorserver.solver.review import Review

_REST = 10  # times as long as a review took, so that reviewing never crowds out play
_RETRY_SECONDS = 10
log = logging.getLogger(__name__)


class Reviewer:
    def __init__(self, context: Context, coach: Coach, careers: Careers) -> None:
        self._context, self._coach, self._careers = context, coach, careers
        self._due = asyncio.Event()
        self._damaged: set[str] = set()  # games that can never be reviewed

    def wake(self) -> None:
        """There may be a new card to review."""
        self._due.set()

    async def keep_reviewing(self) -> None:
        self._due.set()
        while await self._due.wait():
            self._due.clear()
            try:
                await self._review_some()
            except Unavailable:
                self._due.set()
                await asyncio.sleep(_RETRY_SECONDS)

    async def _review_some(self) -> None:
        """A fault is raised only after the others' turn, so that one game holds up no more."""
        fault, read, room = None, self._context.db.read, 4 * len(self._damaged)
        waiting = await read(scores.unreviewed, 20 + room) + await read(studies.waiting, 4 + room)
        for game_id in (it for it in dict.fromkeys(waiting) if it not in self._damaged):
            self._due.set()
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
        db = self._context.db
        record = await db.read(games.find, game_id)
        assert record  # games are never deleted
        began = time.process_time()
        try:
            reviews = await self._coach.review(record)
        except Refused as error:
            log.error("game %s is damaged, and cannot be reviewed: %s", game_id, error)
            return False
        game = record.replayed()
        took = time.process_time() - began
        studied = [_study(record, game, seat, review) for seat, review in enumerate(reviews)]
        given_away = [_unaided(record, seat, review) for seat, review in enumerate(reviews)]
        await asyncio.gather(
            db.write(scores.set_given_away, record.setup.number, given_away),
            db.write(studies.enter, studied, self._context.today),
        )
        await asyncio.sleep(min(1.0, took * _REST))
        return True


def _study(record: Record, game: Game, seat: int, review: "Review") -> Study:
    lapses = (Lapse(it.event, it.cost) for it in review.decisions if it.cost and not it.timed_out)
    return Study(record, game, seat, review.luck, review.given_away, tuple(lapses))


def _unaided(record: Record, seat: int, review: "Review") -> tuple[float, float]:
    """What the choices before any hint gave away, and the part of a game that they were."""
    events = record.events
    hint = events.index(Hinted(seat)) if Hinted(seat) in events else len(events)
    choices = [it for it in review.decisions if it.event < hint]
    turns = len({it.round for it in choices})
    return sum(it.cost for it in choices), turns / len(record.setup.terms.rules.boxes)
