"""A turn in which a choice is worth its chance of winning, a draw counting half.

Every seat is taken to play for its best average after this turn. Within the endgame's horizon the
chance is then exact against one rival; before it, a bell curve stands in for the scores to come.
"""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from doorserver.rules.card import Card
from doorserver.solver.endgame import HORIZON, WIDTH
from doorserver.solver.lattice import Floats
from doorserver.solver.tables import Values
from doorserver.solver.turn import Turn

# What a point is worth beside a win: enough to play a decided game well, and to change no other.
_POINT = 1e-7
_LOGISTIC = 1.7  # the slope at which a logistic curve is closest to the normal one


@lru_cache(maxsize=64)
def winning_turn(values: Values, card: Card, rivals: tuple[Card, ...]) -> Turn:
    space = values.space
    after, gain = space.steps(space.state(card))
    legal = after < space.size
    after, gain = after[legal], gain[legal]
    means = values.future[after].astype(np.float64) + gain + card.total
    left = card.points.count(None) - 1
    if left > HORIZON:
        wins = np.prod([_roughly_beats(values, rival, means, left) for rival in rivals], axis=0)
    else:
        totals = card.total + np.arange(int(gain.max()) + WIDTH, dtype=np.float64)
        by_total = np.prod([_beats(values, rival, totals) for rival in rivals], axis=0)
        states, rows = np.unique(after, return_inverse=True)
        chances = values.endgame.chances(states)[rows]
        wins = np.einsum("ij,ij->i", chances, sliding_window_view(by_total, WIDTH)[gain])
    worth = np.full(len(legal), -np.inf)
    worth[legal] = wins + _POINT * means
    return Turn(space, card, worth)


def _beats(values: Values, rival: Card, totals: Floats) -> Floats:
    """The chance that each of these final totals beats the rival's."""
    if rival.points.count(None) > HORIZON:
        return _roughly_beats(values, rival, totals, 0)
    (chances,) = values.endgame.chances(np.array([values.space.state(rival)]))
    below = chances.cumsum() - chances / 2
    return np.asarray(np.interp(totals - rival.total, np.arange(WIDTH), below, left=0, right=1))


def _roughly_beats(values: Values, rival: Card, means: Floats, turns_left: int) -> Floats:
    variance = values.endgame.turn_variance * (turns_left + rival.points.count(None))
    lead = (means - values.expected(rival)) / variance**0.5
    return np.asarray((1 + np.tanh(_LOGISTIC * lead / 2)) / 2)
