"""Carries the clocks and the calendar from one run of the server to the next."""

import logging

from doorserver.config.loading import listeners
from doorserver.hall.calendar import STEP_SECONDS
from doorserver.hall.context import Context
from doorserver.hall.tasks import Chore
from doorserver.link.client import has_joined
from doorserver.link.wire import LEFT_HUB_NAME
from doorserver.store import daily, pulse

PULSE_SECONDS = 300
LOOK_SECONDS = 2  # between looks at the wall clock
log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._last = self._beat()  # that the store has
        Chore(context.tasks, self._keep_time, every=LOOK_SECONDS)

    async def resume(self) -> None:
        context = self._context
        left_hub = context.db.path.with_name(LEFT_HUB_NAME)
        if left_hub.exists() or has_joined(left_hub.parent):  # the doors have been calling a hub
            await context.db.write(pulse.stop_clocks)
            left_hub.unlink(missing_ok=True)
        self._last = self._beat()
        last_zone = await context.db.write(pulse.resume, self._last, context.clock.uptime())
        closed = await context.db.read(daily.closed_days)
        played = await context.db.read(daily.played_days)
        context.calendar.load(closed, played - closed, last_zone)

    def stop(self) -> None:
        self._context.write_later(pulse.beat, self._beat())

    async def _keep_time(self) -> None:
        """Store the time now and then, and at once if the wall clock or the config changes."""
        self._context.calendar.catch_up()
        last, now = self._last, self._beat()
        step = (now.wall - last.wall) - (now.steady - last.steady)
        stepped = abs(step) > STEP_SECONDS
        changed = (now.zone, now.on_demand) != (last.zone, last.on_demand)
        if stepped or changed or now.steady > last.steady + PULSE_SECONDS:
            if stepped:
                log.warning("the clock was set by %+d seconds; no game's clock moved", step)
            self._last = now
            await self._context.db.write(pulse.beat, now)

    def _beat(self) -> pulse.Beat:
        clock, config = self._context.clock, self._context.config
        # Whoever calls a port cannot start the server, and so cannot play while it is off.
        on_demand = self._context.for_doors and not listeners(config)
        return pulse.Beat(clock.steady(), clock.now(), on_demand, config.board.timezone)
