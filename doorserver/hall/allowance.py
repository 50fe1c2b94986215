"""How many games a caller may start in one day."""

from doorserver.errors import Refused
from doorserver.hall.callers import Caller
from doorserver.hall.context import Context
from doorserver.hall.limits import Limits
from doorserver.store import games
from doorserver.text import counted


async def check(context: Context, limits: Limits, caller: Caller, keep_one: bool) -> None:
    """Raises Refused if they have had them all; or all but one, if that is to be kept."""

    async def has_had(count: int) -> bool:
        if caller.player.guest:
            return limits.guest_games(caller) >= count
        return await context.db.read(games.has_started, caller.player.id, count, context.today)

    limit = context.config.game.games_per_day
    if limit and await has_had(limit):
        raise Refused(spent("You have", limit))
    if limit and keep_one and await has_had(limit - 1):
        raise Refused("You have one game left today, and it is kept for your seat.")


def spent(who: str, limit: int) -> str:
    return f"{who} had today's {counted(limit, 'game')}. Call again tomorrow."
