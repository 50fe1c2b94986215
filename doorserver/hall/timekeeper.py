"""Carries the clocks and the calendar from one run of the server to the next."""

import asyncio
import logging
from contextlib import suppress

from doorserver.config.loading import listeners
from doorserver.hall.calendar import STEP_SECONDS
from doorserver.hall.context import Context
from doorserver.link.client import has_joined
from doorserver.link.wire import LEFT_HUB_NAME
from doorserver.store import daily, pulse
from doorserver.store.database import Unavailable

PULSE_SECONDS = 300
LOOK_SECONDS = 2  # between looks at the wall clock
log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def resume(self) -> None:
        context = self._context
        left_hub = context.db.path.with_name(LEFT_HUB_NAME)
        if left_hub.exists() or has_joined(left_hub.parent):  # the doors have been calling a hub
            await context.db.write(pulse.stop_clocks)
            left_hub.unlink(missing_ok=True)
        last_zone = await context.db.write(pulse.resume, self._beat())
        closed = await context.db.read(daily.closed_days)
        played = await context.db.read(daily.played_days)
        context.calendar.load(closed, played - closed, last_zone)

    async def keep_time(self) -> None:
        """Leave word now and then, and at once if the wall clock or the config changes."""
        last = self._beat()
        try:
            while True:
                await asyncio.sleep(LOOK_SECONDS)
                self._context.calendar.catch_up()
                now = self._beat()
                step = (now.wall - last.wall) - (now.steady - last.steady)
                stepped = abs(step) > STEP_SECONDS
                changed = (now.zone, now.on_demand) != (last.zone, last.on_demand)
                if stepped or changed or now.steady > last.steady + PULSE_SECONDS:
                    if stepped:
                        log.warning("the clock was set by %+d seconds; no game's clock moved", step)
                    last = now
                    with suppress(Unavailable):
                        await self._context.db.write(pulse.beat, now)
        finally:
            self._context.write_later(pulse.beat, self._beat())

    def _beat(self) -> pulse.Beat:
        clock, config = self._context.clock, self._context.config
        # Whoever calls a port cannot start the server, and so cannot play while it is off.
        on_demand = self._context.for_doors and not listeners(config)
        return pulse.Beat(clock.steady(), clock.now(), on_demand, config.board.timezone)
