"""Tells a guest what a handle would keep of the game that has just ended."""

from doorserver.errors import Refused
from doorserver.model.cues import cue
from doorserver.model.games import Setup
from doorserver.model.modes import Ladder
from doorserver.model.seats import Person
from doorserver.rules.game import Game
from doorserver.session import Session

_PLACES = 10  # of a list of high scores, that are worth naming
_TAKE = cue("Type A to take", "Take")
_PERIODS = {"all": "on this board", "month": "this month"}


async def what_a_handle_keeps(session: Session, setup: Setup, game: Game) -> str:
    """Empty for anyone but a guest who played in it."""
    me = session.player
    seats = [place for place, seat in enumerate(setup.seats) if seat.player == me.id]
    if not (me.guest and seats):
        return ""
    seat, card = seats[0], game.cards[seats[0]]
    counts = setup.terms.mode.ladder is not Ladder.NONE and seat not in game.hinted
    if not (counts and card.complete and isinstance(setup.seats[seat], Person)):
        return f"{_TAKE} a handle, and keep your games."
    if rank := await _rank(session, setup, card.total):
        return f"{card.total} would be {rank}! {_TAKE} a handle, and keep it."
    return f"{_TAKE} a handle, and keep your {card.total}."


async def _rank(session: Session, setup: Setup, total: int) -> str:
    for period, where in _PERIODS.items():
        try:
            best = await session.hall.records.high_scores(setup.ladder, period, 0, _PLACES)
        except Refused:
            break  # the result must be shown, though the records cannot be read
        ahead = sum(1 for entry in best if entry.score >= total)
        if ahead < _PLACES:
            return f"number {ahead + 1} {where}" if ahead else f"the best {where}"
    return ""
