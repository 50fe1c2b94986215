"""Reviews each finished game in the background, for the skill table, careers and drills."""

import asyncio
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING

from doorserver.clock import Timer, day_of
from doorserver.errors import Refused
from doorserver.hall.careers import Careers
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.rounds import Rounds, followed_by_a_rest
from doorserver.model.games import Record
from doorserver.model.modes import Seed
from doorserver.model.study import Lapse, Study
from doorserver.rules.events import Hinted
from doorserver.store import daily, games, scores, studies
from doorserver.store.database import Unavailable

if TYPE_CHECKING:
    from doorserver.solver.review import Review

_BRISK, _LEISURELY = 3, 10  # times as long as a review took, that it then rests
_LONGEST_REST_SECONDS = 1.0
_AT_A_TIME = 4  # games, before it looks for more pressing ones
_DAYS_END_SECONDS = 60  # between looks at whether a day's dice are still secret
log = logging.getLogger(__name__)


class Reviewer:
    def __init__(self, context: Context, coach: Coach, careers: Careers) -> None:
        self._context, self._coach, self._careers = context, coach, careers
        self._rounds = Rounds()
        self._damaged: set[str] = set()  # games that can never be reviewed
        self._timer: Timer | None = None

    def wake(self) -> None:
        """There may be a new card to review."""
        self._rounds.wake()

    async def keep_reviewing(self) -> None:
        try:
            await self._rounds.run(self._review_some)
        finally:
            if self._timer:
                self._timer.cancel()

    async def _review_some(self) -> None:
        """A fault is raised only after the others' turn, so that one game holds up no more."""
        fault = None
        for game_id, rest in (await self._waiting()).items():
            self._rounds.wake()
            async with followed_by_a_rest(rest, _LONGEST_REST_SECONDS):
                try:
                    await self._review(game_id)
                except Unavailable:
                    raise
                except Exception as error:
                    fault = error
        if fault:
            raise fault

    async def _waiting(self) -> dict[str, int]:
        """The next games, each with its rest. Those that somebody is waiting for come first."""
        read = self._context.db.read
        new = await read(studies.waiting, _AT_A_TIME, past=False)
        past = await read(studies.waiting, _AT_A_TIME, past=True)
        awaited = await self._careers.awaited(_AT_A_TIME) if past else []
        others = await read(scores.unreviewed, _AT_A_TIME + len(self._damaged))
        others += await self._unsealed() + past
        pressing = dict.fromkeys(new + awaited, _BRISK)
        others = [it for it in others if it not in pressing and it not in self._damaged]
        room = 1 if pressing else _AT_A_TIME
        return pressing | dict.fromkeys(others[:room], _LEISURELY)

    async def _unsealed(self) -> list[str]:
        """Daily games whose day has closed since they were first studied."""
        context = self._context
        if self._timer:
            self._timer.cancel()
        if not (day := await context.db.read(studies.first_withheld_day)):
            return []
        if context.calendar.counts(day):
            self._timer = context.clock.later(_DAYS_END_SECONDS, self.wake)
            return []
        return await context.db.read(studies.withheld, day, _AT_A_TIME)

    async def _review(self, game_id: str) -> None:
        db = self._context.db
        record = await db.read(games.find, game_id)
        assert record  # games are never deleted
        try:
            reviews = await self._coach.review(record)
        except Refused as error:
            log.error("game %s is damaged, and cannot be reviewed: %s", game_id, error)
            told = await db.write(studies.give_up, record.setup.number, self._context.today)
            self._damaged.add(game_id)
        else:
            given_away = [_unaided(record, seat, review) for seat, review in enumerate(reviews)]
            studied = self._studies(record, reviews)
            _, told = await asyncio.gather(
                db.write(scores.set_given_away, record.setup.number, given_away),
                db.write(studies.enter, studied, self._context.today),
            )
        await self._careers.tell(told)

    def _studies(self, record: Record, reviews: Iterable["Review"]) -> list[Study]:
        assert record.finished is not None
        setup, game, zone = record.setup, record.replayed(), self._context.config.board.timezone
        is_daily = setup.terms.mode.seed is Seed.THE_DAYS
        return [
            Study(
                record,
                game,
                seat,
                review.luck,
                review.given_away,
                _lapses(review),
                day=day_of(record.finished, zone),
                sealed=self._context.is_sealed(setup),
                too_late=is_daily and setup.day < daily.first_open_day(record.finished, zone),
            )
            for seat, review in enumerate(reviews)
        ]


def _lapses(review: "Review") -> tuple[Lapse, ...]:
    return tuple(
        Lapse(it.event, it.cost) for it in review.decisions if it.cost and not it.timed_out
    )


def _unaided(record: Record, seat: int, review: "Review") -> tuple[float, float]:
    """What the choices before any hint gave away, and the part of a game that they were."""
    events = record.events
    hint = events.index(Hinted(seat)) if Hinted(seat) in events else len(events)
    choices = [it for it in review.decisions if it.event < hint]
    turns = len({it.round for it in choices})
    return sum(it.cost for it in choices), turns / len(record.setup.terms.rules.boxes)
