"""A race against a ghost: a finished card, played again beside the caller's on its own dice."""

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall import seating
from doorserver.hall.callers import Caller
from doorserver.hall.context import Context
from doorserver.hall.records import SEALED
from doorserver.hall.starter import Starter
from doorserver.hall.table import Table
from doorserver.model.games import Record, Terms
from doorserver.model.modes import GHOST, Seed
from doorserver.model.seats import Ghost
from doorserver.names import tagged


async def race(
    context: Context, starter: Starter, caller: Caller, record: Record, seat: int
) -> Table:
    past, raced = record.setup, record.setup.seats[seat]
    if context.is_sealed(past):
        raise Refused(SEALED)  # the race could be reviewed and exported by anyone
    if past.terms.mode.seed is Seed.A_PAST_GAMES or not record.replayed().cards[seat].complete:
        raise Refused("Only a card that was played out on fresh dice can be raced.")
    await starter.check_allowance(caller)
    ghost = Ghost(tagged(raced.name, "ghost"), past.id, seat, raced.stream)
    seats = (evolve(seating.person(caller.player), stream=raced.stream), ghost)
    return await starter.start(
        Terms(GHOST, past.terms.rules),
        seats,
        lambda _, setup: evolve(setup, cup=past.cup, seats=seats),
    )
