"""The daily game: one try each, on the day's dice."""

from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.callers import Caller
from doorserver.hall.context import Context
from doorserver.hall.starter import Starter
from doorserver.hall.table import Table
from doorserver.hall.tables import Tables
from doorserver.model.games import Terms
from doorserver.model.modes import DAILY
from doorserver.rules.rulesets import RULESETS
from doorserver.store import daily


async def daily_table(
    context: Context, tables: Tables, starter: Starter, caller: Caller
) -> Table | None:
    """The caller's daily game; None if they have had today's."""
    player = caller.player
    if table := tables.playing(player.id, DAILY):
        if context.is_sealed(table.state.setup):
            return table
        await tables.umpire.resign_for(player.id, table)  # too old to count
    if player.guest:
        raise Refused("The daily game is one try each, so it needs a handle. Type A for one.")
    if await context.db.read(daily.has_tried, player.id, context.today):
        return None
    await starter.check_allowance(caller)
    terms = Terms(DAILY, RULESETS[context.config.game.rules])
    table = await starter.start(terms, [seating.person(player)], daily.enter)
    caller.last_daily = table.state.setup.day
    return table
