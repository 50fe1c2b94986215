"""The next move of a seat that no keyboard plays: a bot's or a ghost's."""

from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.state import Roll, Score, TableState
from doorserver.model.seats import Bot, Ghost
from doorserver.rules.events import Rolled, Scored
from doorserver.store import games
from doorserver.store.database import Database


async def next_move(
    state: TableState, seat: Bot | Ghost, coach: Coach, db: Database
) -> Roll | Score:
    game = state.game
    if not game.dice:
        return Roll()
    if isinstance(seat, Ghost):
        return await _as_it_was_played(state, seat, db)
    choice = await coach.decide(seat.level, game)
    return Score(choice.box) if choice.box else Roll(choice.held(game.dice))


async def _as_it_was_played(state: TableState, ghost: Ghost, db: Database) -> Roll | Score:
    record = await db.read(games.find, ghost.game)
    filled = rolls = 0
    for event in record.events if record else ():
        if event.seat == ghost.seat and isinstance(event, Rolled | Scored):
            if (filled, rolls) == (state.game.card.filled, state.game.rolls):
                return Roll(event.held) if isinstance(event, Rolled) else Score(event.box)
            rolls += 1
            if isinstance(event, Scored):
                filled, rolls = filled + 1, 0
    raise Refused(f"Game {ghost.game}, which the ghost plays, is damaged.")
