"""Runs the Regatta in the background: sends the bots out, closes races, and has them scored."""

import asyncio
from contextlib import suppress

from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.rounds import Rounds, followed_by_a_rest
from doorserver.hall.ships_log import ShipsLog
from doorserver.hall.topics import Topic
from doorserver.model.regatta import FLEET, days_of
from doorserver.rules.rulesets import RULESETS
from doorserver.store import races, regattas

LOOK_SECONDS = 2  # between looks at the calendar
_REST = 5  # times as long as a round took
_LONGEST_REST_SECONDS = 1.5
_PATIENCE_SECONDS = 5
_MONTHS_A_ROUND = 2  # a race of the last month may still be open


class RaceOfficer:
    """It works in rounds. The store says what is due, so a restart loses nothing."""

    def __init__(self, context: Context, coach: Coach, log: ShipsLog, newsroom: Newsroom) -> None:
        self._context, self._coach, self._log, self._newsroom = context, coach, log, newsroom
        self._rounds = Rounds()
        self._next_round = asyncio.Event()  # set when the round that is yet to begin has ended
        self._unfinished: races.Unfinished | None = None  # until the first round
        self.topic = Topic()  # points or winners may have changed

    @property
    def overdue(self) -> bool:
        """Whether a day may have closed that a race or a month was waiting for."""
        return self._unfinished is None or any(self._closed(self._unfinished))

    def wake(self) -> None:
        self._rounds.wake()

    async def one_round(self) -> None:
        """Wait until all that has happened so far is scored, unless that takes too long."""
        self._rounds.wake()
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._next_round.wait()

    async def keep_scoring(self) -> None:
        await self._rounds.run(self._round_and_rest)

    async def keep_watch(self) -> None:
        """No timer would do, as the wall clock may be stepped, or the time zone changed."""
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if self.overdue:
                self._rounds.wake()

    async def score(self, most: int | None = None) -> bool:
        """The latest of the months that need it. Returns whether any did."""
        db = self._context.db
        months = await db.read(regattas.stale_months)
        for month in months[:most]:
            self._newsroom.notify(await db.write(regattas.score, month, self._context.today))
        if months:
            self._log.changed()
            self.topic.changed()
        return bool(months)

    async def _round_and_rest(self) -> None:
        this_round, self._next_round = self._next_round, asyncio.Event()
        async with followed_by_a_rest(_REST, _LONGEST_REST_SECONDS):
            try:
                await self._round()
            finally:
                this_round.set()

    async def _round(self) -> None:
        db = self._context.db
        if any(closed := self._closed(await db.read(races.unfinished))):
            await db.write(races.close, *closed)
        await self._sail_a_race()
        if await self.score(_MONTHS_A_ROUND):
            self._rounds.wake()
        self._unfinished = await db.read(races.unfinished)

    def _closed(self, waiting: races.Unfinished) -> tuple[list[str], list[str]]:
        counts = self._context.calendar.counts
        return (
            [day for day in waiting.days if not counts(day)],
            [month for month in waiting.months if not counts(days_of(month)[1])],
        )

    async def _sail_a_race(self) -> None:
        db, coach = self._context.db, self._coach
        ready = [rules.id for rules in RULESETS.values() if coach.ready(rules)]
        if course := await db.read(races.without_fleet, ready):
            day, rules, cup = course
            scores = {level: await coach.total_alone(level, rules, cup) for level in FLEET}
            await db.write(races.enter_fleet, day, scores)
