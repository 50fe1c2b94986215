"""The Regatta: each month's daily games are its races.

The bots' scores in a race that is open, and any points that follow from them, reach only those who
have finished it.
"""

import asyncio
from typing import TypeVar

from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.records.ships_log import ShipsLog
from doorserver.hall.tasks import Chore
from doorserver.hall.topics import Topic
from doorserver.model.games import DAILY_LADDER
from doorserver.model.names import tagged
from doorserver.model.regatta import FLEET, BoardStanding, RaceResult, Standing, days_of
from doorserver.model.rows import HighScore
from doorserver.rules.rulesets import RULESETS
from doorserver.solver.levels import LEVELS
from doorserver.store import regattas, scores

Named = TypeVar("Named", Standing, RaceResult)
ANYONE = 0  # as a viewer, who has finished no race
LOOK_SECONDS = 2  # between looks at the calendar, as the clock may be stepped or its zone changed
_REST, _LONGEST_REST_SECONDS = 5, 1.5  # the first is times as long as a round took
_PATIENCE_SECONDS = 5
_MONTHS_A_ROUND = 2  # a race of the last month may still be open


class Regatta:
    """Scores races in the background. The store says what is due, so a restart loses nothing."""

    def __init__(self, context: Context, coach: Coach, log: ShipsLog, inbox: Inbox) -> None:
        self._context, self._read = context, context.db.read
        self._coach, self._log, self._inbox = coach, log, inbox
        self._next_round = asyncio.Future[None]()  # the end of the one that is yet to begin
        self._unfinished: regattas.Unfinished | None = None  # until the first round
        self.topic = Topic()  # points or winners may have changed
        self.wake = Chore(context.tasks, self._round_and_rest).wake
        Chore(context.tasks, self._watch_the_calendar, every=LOOK_SECONDS)
        coach.topic.watchers.add(self.wake)
        self.result = context.db.reading(regattas.result)  # the viewer's own
        self.races_of = context.db.reading(regattas.results_of)
        self.winners = context.db.reading(regattas.trophies)

    async def catch_up(self, viewer: int) -> None:
        """Wait a moment if a race has just closed, or the viewer has just finished one."""
        latest = await self.races_of(viewer, 0, 1)
        unscored = latest and not (latest[0].place and await self.fleet(latest[0].day, viewer))
        if unscored or self._is_overdue():
            self.wake()
            await self._context.clock.finishes(self._next_round, _PATIENCE_SECONDS)

    async def standings(self, month: str, viewer: int, start: int, count: int) -> list[Standing]:
        seen = await self._read(regattas.vantage, month, viewer)
        return _named(await self._read(regattas.boats, seen, start, count))

    async def standing(self, month: str, viewer: int) -> Standing | None:
        """The viewer's own row of the standings."""
        seen = await self._read(regattas.vantage, month, viewer)
        return await self._read(regattas.boat, seen, viewer)

    async def boards(self, month: str, viewer: int, start: int, count: int) -> list[BoardStanding]:
        seen = await self._read(regattas.vantage, month, viewer)
        return await self._read(regattas.boards, seen, start, count)

    async def race(self, day: str, viewer: int, start: int, count: int) -> list[RaceResult]:
        """The finishers of a day's race; empty while it is secret from the viewer."""
        if await self._is_secret(day, viewer):
            return []
        return _named(await self._read(regattas.finishers, day, start, count))

    async def fleet(self, day: str, viewer: int) -> list[RaceResult]:
        """The bots' results of a day; empty while they are secret, or have yet to be played."""
        if await self._is_secret(day, viewer):
            return []
        return _named(await self._read(regattas.fleet, day))

    async def last_closed(self) -> str:
        """The day of the latest race that has closed; empty if none has."""
        return await self._read(regattas.last_closed, self._context.today)

    async def daily_winners(self, count: int) -> list[HighScore]:
        """The winners of the latest days that have closed."""
        return await self._read(
            scores.champions, DAILY_LADDER, self._context.calendar.open_from, 0, count
        )

    async def score(self, most: int | None = None) -> bool:
        """Add up the latest of the months that need it. Returns whether any did."""
        db = self._context.db
        months = await db.read(regattas.stale_months)
        for month in months[:most]:
            self._inbox.notify(await db.write(regattas.score, month, self._context.today))
        if months:
            self._log.changed()
            self.topic.changed()
        return bool(months)

    async def _watch_the_calendar(self) -> None:
        if self._is_overdue():
            self.wake()

    def _is_overdue(self) -> bool:
        """Whether a day may have closed that a race or a month was waiting for."""
        return self._unfinished is None or any(self._closed(self._unfinished))

    async def _round_and_rest(self) -> None:
        this_round, self._next_round = self._next_round, asyncio.Future()
        async with self._context.tasks.followed_by_a_rest(_REST, _LONGEST_REST_SECONDS):
            try:
                await self._round()
            finally:
                this_round.set_result(None)

    async def _round(self) -> None:
        db = self._context.db
        if any(closed := self._closed(await db.read(regattas.unfinished))):
            await db.write(regattas.close_races, *closed)
        await self._play_the_bots()
        if await self.score(_MONTHS_A_ROUND):
            self.wake()
        self._unfinished = await db.read(regattas.unfinished)

    def _closed(self, waiting: regattas.Unfinished) -> tuple[list[str], list[str]]:
        """Which of these days, and which of these months, have closed."""
        counts = self._context.calendar.counts
        return (
            [day for day in waiting.days if not counts(day)],
            [month for month in waiting.months if not counts(days_of(month)[1])],
        )

    async def _play_the_bots(self) -> None:
        db, coach = self._context.db, self._coach
        ready = [rules.id for rules in RULESETS.values() if coach.ready(rules)]
        if course := await db.read(regattas.without_fleet, ready):
            day, rules, cup = course
            totals = {level: await coach.total_alone(level, rules, cup) for level in FLEET}
            await db.write(regattas.enter_fleet, day, totals)

    async def _is_secret(self, day: str, viewer: int) -> bool:
        return self._context.calendar.counts(day) and not await self.result(day, viewer)


def bot_name(level: str) -> str:
    return tagged(LEVELS[level].name, "bot")


def _named(rows: list[Named]) -> list[Named]:
    return [row if row.player else row._replace(name=bot_name(row.name)) for row in rows]
