"""Careers: each finished game is reviewed in the background, for skill, badges and drills."""

import asyncio
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from doorserver.clock import day_of
from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.players.callers import Caller, Online
from doorserver.hall.records.ships_log import ShipsLog
from doorserver.hall.tasks import Chore
from doorserver.model.badges import rank_for
from doorserver.model.games import Record
from doorserver.model.modes import Seed
from doorserver.model.study import Lapse, Study
from doorserver.rules.game import Hinted
from doorserver.store import careers, daily, games, scores
from doorserver.store.database import Unavailable

if TYPE_CHECKING:
    from doorserver.solver.review import Review

_BRISK, _LEISURELY = 3, 10  # times as long as a review took, that it then rests
_LONGEST_REST_SECONDS = 1.0
_AT_A_TIME = 4  # games, before it looks for more pressing ones
_DAYS_END_SECONDS = 60  # between looks at whether a day's dice are still secret
log = logging.getLogger(__name__)


class Careers:
    def __init__(
        self, context: Context, online: Online, coach: Coach, log: ShipsLog, inbox: Inbox
    ) -> None:
        self._context, self._online, self._coach = context, online, coach
        self._log, self._inbox = log, inbox
        self._badges = WeakKeyDictionary[Caller, int]()
        self._caught_up = WeakSet[Caller]()  # none of their past games is unstudied
        self._damaged: set[str] = set()  # games that can never be reviewed
        self._reviewing = Chore(context.tasks, self._review_some)
        self.wake = self._reviewing.wake  # there may be a new card to review
        self.of = context.db.reading(careers.of_player)

    def rank_of(self, caller: Caller) -> str:
        """The rank that a caller's badges give them; empty until they have earned one."""
        earned = self._badges.get(caller, 0)
        return rank_for(earned) if earned else ""

    async def load_for(self, caller: Caller) -> None:
        self._caught_up.discard(caller)
        self._badges[caller] = await self._context.db.read(careers.badge_count, caller.player.id)
        self._context.lobby.changed()

    async def _review_some(self) -> None:
        """Review the next games. A fault is raised last, so that one game holds up no others."""
        fault = None
        for game_id, rest in (await self._waiting()).items():
            self.wake()
            async with self._context.tasks.followed_by_a_rest(rest, _LONGEST_REST_SECONDS):
                try:
                    await self._review(game_id)
                except Unavailable:
                    raise
                except Exception as error:
                    fault = error
        if fault:
            raise fault

    async def _waiting(self) -> dict[str, int]:
        """The next games to review, each with its rest. Any that are waited for come first."""
        read = self._context.db.read
        new = await read(careers.waiting, _AT_A_TIME, past=False)
        past = await read(careers.waiting, _AT_A_TIME, past=True)
        awaited = await self._awaited() if past else []
        others = await read(scores.unreviewed, _AT_A_TIME + len(self._damaged))
        others += await self._unsealed() + past
        others += await read(careers.ungraded, _AT_A_TIME + len(self._damaged))
        pressing = dict.fromkeys(new + awaited, _BRISK)
        others = [game for game in others if game not in pressing and game not in self._damaged]
        room = 1 if pressing else _AT_A_TIME
        return pressing | dict.fromkeys(others[:room], _LEISURELY)

    async def _awaited(self) -> list[str]:
        """The unstudied games of the caller who has waited for them longest."""
        for caller in [caller for caller in self._online.values() if caller not in self._caught_up]:
            if ids := await self._context.db.read(careers.waiting_of, caller.player.id, _AT_A_TIME):
                return ids
            self._caught_up.add(caller)
        return []

    async def _unsealed(self) -> list[str]:
        """Daily games whose day has closed since they were first studied."""
        context = self._context
        if not (day := await context.db.read(careers.first_withheld_day)):
            return []
        if context.calendar.counts(day):
            self._reviewing.wake_in(_DAYS_END_SECONDS)
            return []
        return await context.db.read(careers.withheld, day, _AT_A_TIME)

    async def _review(self, game_id: str) -> None:
        db = self._context.db
        record = await db.read(games.find, game_id)
        assert record  # games are never deleted
        try:
            reviews = await self._coach.review(record)
        except Refused as error:
            log.error("game %s is damaged, and cannot be reviewed: %s", game_id, error)
            told = await db.write(careers.give_up, record.setup.number, self._context.today)
            self._damaged.add(game_id)
        else:
            given_away = [_unaided(record, seat, review) for seat, review in enumerate(reviews)]
            studied = self._studies(record, reviews)
            _, told = await asyncio.gather(
                db.write(scores.set_given_away, record.setup.number, given_away),
                db.write(careers.enter, studied, self._context.today),
            )
        if told:
            self._log.changed()
        for caller in self._online.among(told):
            await self.load_for(caller)
        self._inbox.notify(told)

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
                review.accuracy or 0,
                _lapses(review),
                day=day_of(record.finished, zone),
                sealed=is_daily and self._context.is_sealed(setup),
                too_late=is_daily and setup.day < daily.first_open_day(record.finished, zone),
            )
            for seat, review in enumerate(reviews)
        ]


def _lapses(review: "Review") -> tuple[Lapse, ...]:
    """The player's own mistakes. What the clock chose is not one, though they bear its cost."""
    mistakes = (choice for choice in review.decisions if choice.grade.is_a_mistake)
    own = (mistake for mistake in mistakes if not mistake.game.late)
    return tuple(Lapse(mistake.event, mistake.cost, mistake.habit) for mistake in own)


def _unaided(record: Record, seat: int, review: "Review") -> tuple[float, float]:
    """What the choices before any hint gave away, and the part of a game that they were."""
    events = record.events
    hint = events.index(Hinted(seat)) if Hinted(seat) in events else len(events)
    choices = [decision for decision in review.decisions if decision.event < hint]
    turns = len({choice.game.round for choice in choices})
    return sum(choice.cost for choice in choices), turns / len(record.setup.terms.rules.boxes)
