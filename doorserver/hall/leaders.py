"""Keeps the short high-score tables at hand."""

from contextlib import suppress

from doorserver.hall.context import Context
from doorserver.hall.topics import Topic
from doorserver.model.games import DAILY_LADDER
from doorserver.model.rows import Entry
from doorserver.rules.rulesets import RULESETS
from doorserver.store import scores
from doorserver.store.database import Unavailable


class Leaders:
    def __init__(self, context: Context) -> None:
        self._context = context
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
        self._context.lobby.changed()
        self.topic.changed()
