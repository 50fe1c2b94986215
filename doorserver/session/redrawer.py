"""Keeps a caller's page up to date while their screen waits for them."""

import asyncio
from collections.abc import Callable

from doorserver.clock import Clock, Timer
from doorserver.hall.topics import Topic
from doorserver.pages.page import Notices, Page
from doorserver.render.display import Display

_TICK_SLACK = 0.02  # seconds

View = Callable[[], Page]  # it is called at any time, and so changes nothing
Until = Callable[[], object] | None


class Redrawer:
    """Shows a page again at each change, from callbacks: resuming a task costs much more."""

    __slots__ = (
        *("_display", "_notices", "_clock", "_loop", "_view", "_until"),
        *("_page", "_over", "_due", "_tick", "_tick_at"),
    )

    def __init__(self, display: Display, notices: Callable[[], Notices], clock: Clock) -> None:
        self._display, self._notices, self._clock = display, notices, clock
        self._loop = asyncio.get_running_loop()
        self._view: View
        self._until: Until
        self._page: Page  # the last to be shown
        self._over: asyncio.Future[None] | None = None
        self._due = False
        self._tick: Timer | None = None
        self._tick_at = 0.0

    async def wait(self, page: Page, view: View, watching: Topic | None, until: Until) -> Page:
        """Show `page`, and then `view` at each change, until `end`. Returns the last one shown."""
        self._view, self._until = view, until
        self._over = self._loop.create_future()
        self._show(page)
        topic = watching if self._display.follows(page) else None
        if topic:
            topic.watchers.add(self._changed)
        try:
            await self._over
        finally:
            if topic:
                topic.watchers.discard(self._changed)
        return self._page

    def end(self) -> None:
        if self._over and not self._over.done():
            self._over.set_result(None)

    def close(self) -> None:
        if self._tick:
            self._tick.cancel()

    def _changed(self) -> None:
        """Arrange one redraw for all that changes in this turn of the loop."""
        if not self._due:
            self._due = True
            self._loop.call_soon(self._look_again)

    def _ticked(self) -> None:
        self._tick = None
        self._look_again()

    def _look_again(self) -> None:
        self._due = False
        if not self._over or self._over.done():
            return
        try:
            if self._until and self._until():
                self.end()
            else:
                self._show(self._view())
        except Exception as fault:
            self._over.set_exception(fault)

    def _show(self, page: Page) -> None:
        self._page = page
        self._display.show(page, self._notices())
        if page.refresh is None or not self._display.animates:
            return
        # A tick that is due at about that time is kept: a new timer for each key costs more.
        due = self._clock.steady() + page.refresh
        if self._tick is None or abs(due - self._tick_at) > _TICK_SLACK:
            self.close()
            self._tick, self._tick_at = self._clock.later(page.refresh, self._ticked), due
