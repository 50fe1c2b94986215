"""The Regatta: each month's daily games are its races.

The bots' scores in a race that is open, and any points that follow from them, reach only those who
have finished it.
"""

from typing import TypeVar

from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.leaders import Leaders
from doorserver.hall.newsroom import Newsroom
from doorserver.hall.race_officer import RaceOfficer
from doorserver.hall.ships_log import ShipsLog
from doorserver.model.games import DAILY_LADDER
from doorserver.model.regatta import Boat, Finisher, Squadron, Trophy, Vantage
from doorserver.model.rows import Entry
from doorserver.names import tagged
from doorserver.solver.levels import LEVELS
from doorserver.store import regatta_lists, regatta_winners, scores

Named = TypeVar("Named", Boat, Finisher)
ANYONE = 0  # as a viewer, who has finished no race


class Regatta:
    def __init__(
        self, context: Context, coach: Coach, leaders: Leaders, log: ShipsLog, newsroom: Newsroom
    ) -> None:
        self._context, self._read = context, context.db.read
        self._officer = RaceOfficer(context, coach, log, newsroom)
        self._causes = (leaders.topic, coach.topic)
        self.topic = self._officer.topic  # points or winners may have changed

    def open(self) -> None:
        for topic in self._causes:
            topic.watchers.add(self._officer.wake)
        self._context.tasks.keep(self._officer.keep_scoring)
        self._context.tasks.keep(self._officer.keep_watch)

    def close(self) -> None:
        for topic in self._causes:
            topic.watchers.discard(self._officer.wake)

    async def score_now(self) -> None:
        """For a hall that is not open, in which nothing is done in the background."""
        await self._officer.score()

    async def catch_up(self, viewer: int) -> None:
        """Wait a moment if a race has just closed, or the viewer has just finished one."""
        latest = await self.races_of(viewer, 0, 1)
        unscored = latest and not (latest[0].place and await self.fleet(latest[0].day, viewer))
        if unscored or self._officer.overdue:
            await self._officer.one_round()

    async def standings(self, month: str, viewer: int, start: int, count: int) -> list[Boat]:
        seen = await self._vantage(month, viewer)
        return _named(await self._read(regatta_lists.boats, seen, start, count))

    async def standing(self, month: str, viewer: int) -> Boat | None:
        """The viewer's own."""
        return await self._read(regatta_lists.boat, await self._vantage(month, viewer), viewer)

    async def boards(self, month: str, viewer: int, start: int, count: int) -> list[Squadron]:
        seen = await self._vantage(month, viewer)
        return await self._read(regatta_lists.squadrons, seen, start, count)

    async def race(self, day: str, viewer: int, start: int, count: int) -> list[Finisher]:
        """Empty while it is secret from the viewer."""
        if await self._is_secret(day, viewer):
            return []
        return _named(await self._read(regatta_lists.finishers, day, start, count))

    async def fleet(self, day: str, viewer: int) -> list[Finisher]:
        """The bots alone. Empty while they are secret from the viewer, or have yet to sail."""
        if await self._is_secret(day, viewer):
            return []
        return _named(await self._read(regatta_lists.fleet, day))

    async def result(self, day: str, viewer: int) -> Finisher | None:
        """The viewer's own."""
        return await self._read(regatta_lists.result, day, viewer)

    async def races_of(self, viewer: int, start: int, count: int) -> list[Finisher]:
        return await self._read(regatta_lists.results_of, viewer, start, count)

    async def last_closed(self) -> str:
        """The day of the latest race that has closed; empty if none has."""
        return await self._read(regatta_lists.last_closed, self._context.today)

    async def winners(self, start: int, count: int) -> list[Trophy]:
        return await self._read(regatta_winners.trophies, start, count)

    async def daily_winners(self, count: int) -> list[Entry]:
        """Of the latest days that have closed."""
        return await self._read(scores.champions, DAILY_LADDER, self._context.open_from, 0, count)

    async def _vantage(self, month: str, viewer: int) -> Vantage:
        return await self._read(regatta_lists.vantage, month, viewer)

    async def _is_secret(self, day: str, viewer: int) -> bool:
        return self._context.calendar.counts(day) and not await self.result(day, viewer)


def bot_name(level: str) -> str:
    return tagged(LEVELS[level].name, "bot")


def _named(rows: list[Named]) -> list[Named]:
    return [it if it.player else it._replace(name=bot_name(it.name)) for it in rows]
