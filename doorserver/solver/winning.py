"""The chance to win: each seat's between turns, and what each choice in a turn leaves the mover.

Every seat is taken to play for its best average afterwards. Within the endgame's horizon a card's
final totals are then exact. Before it they are bell curves about the exact mean: one for each way
in which the two great lumps, the bonus and five alike, may fall.
"""

from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from doorserver.rules.card import Card
from doorserver.rules.game import Game
from doorserver.rules.rulesets import DICE, FIVE_KIND
from doorserver.solver.advice import Turn
from doorserver.solver.endgame import HORIZON, WIDTH
from doorserver.solver.states import Floats, Indices, Space
from doorserver.solver.tables import Values

# What a point is worth beside a win: enough to play a decided game well, and to change no other.
_POINT = 1e-7
_FIVE_ALIKE = 0.035  # the share of perfect play's turns that end in one
_MOST_ALIKE = 4  # in the rest of a game, that are counted
_TOTALS = np.arange(2000)  # more than any card can make


def rivals_in(game: Game) -> tuple[Card, ...]:
    """The cards that the seat to play must beat. One that has left comes last, and is not here."""
    out = (game.seat, *game.gone)
    return tuple(card for seat, card in enumerate(game.cards) if seat not in out)


@lru_cache(maxsize=256)
def win_chances(
    values: Values, cards: tuple[Card, ...], gone: tuple[int, ...]
) -> tuple[float, ...]:
    """Each seat's chance to win, before a turn's first roll. Those who draw share one win."""
    staying = {seat: card for seat, card in enumerate(cards) if seat not in gone}
    wins = np.zeros(len(cards))
    for seat, card in staying.items():
        rivals = tuple(rival for other, rival in staying.items() if other != seat)
        wins[seat] = np.sum(_final_totals(values, card) * _beating(values, rivals))
    return tuple((wins / wins.sum()).tolist())


@lru_cache(maxsize=64)
def winning_turn(values: Values, card: Card, rivals: tuple[Card, ...]) -> Turn:
    """The turn in which a choice is worth its chance of winning, a draw counting half."""
    space, left = values.space, card.points.count(None) - 1
    after, gain = space.steps(space.state(card))
    legal = after < space.size
    after, totals = after[legal], gain[legal] + card.total
    beating = _beating(values, rivals)
    if left > HORIZON:
        middles, weights = _lumps(values, after, left)
        bell = _bell(values, left, np.arange(-WIDTH // 2, WIDTH // 2 + 1))
        blurred = np.convolve(beating, bell / bell.sum(), "same")
        wins = np.sum(weights * np.interp(totals[:, None] + middles, _TOTALS, blurred), axis=1)
    else:
        states, rows = np.unique(after, return_inverse=True)
        chances = values.endgame.chances(states)[rows]
        wins = np.einsum("ij,ij->i", chances, sliding_window_view(beating, WIDTH)[totals])
    worth = np.full(len(legal), -np.inf)
    worth[legal] = wins + _POINT * (values.future[after].astype(np.float64) + totals)
    return Turn(space, card, worth)


def _beating(values: Values, rivals: tuple[Card, ...]) -> Floats:
    """The chance that each final total beats all of theirs."""
    chances = np.ones(len(_TOTALS))
    for rival in rivals:
        totals = _final_totals(values, rival)
        chances *= totals.cumsum() - totals / 2
    return chances


@lru_cache(maxsize=256)
def _final_totals(values: Values, card: Card) -> Floats:
    """The chance of each final total of this card."""
    state, left = np.array([values.space.state(card)]), card.points.count(None)
    if left > HORIZON:
        (middles,), (weights,) = _lumps(values, state, left)
        bells = _bell(values, left, _TOTALS[: 3 * WIDTH] - middles[:, None])
        to_come = np.sum(weights[:, None] * bells, axis=0)
    else:
        (to_come,) = values.endgame.chances(state)
    totals = np.zeros(len(_TOTALS) + len(to_come))
    totals[card.total : card.total + len(to_come)] = to_come / to_come.sum()
    return totals[: len(_TOTALS)]


def _bell(values: Values, turns: int, gaps: Floats | Indices) -> Floats:
    return np.exp(gaps * gaps / (-2 * turns * values.endgame.turn_variance))


def _lumps(values: Values, states: NDArray[np.integer], turns: int) -> tuple[Floats, Floats]:
    """For each state, a row of points to come and one of their chances: see the module's note."""
    counts = range(_MOST_ALIKE + 1)
    alike = np.array([comb(turns, n) * (_FIVE_ALIKE / (1 - _FIVE_ALIKE)) ** n for n in counts])
    alike /= alike.sum()
    pays = _five_alike_pays(values.space)[states // len(values.space.tops)]
    bonus = values.bonus[states, None].astype(np.float64)
    lumps = np.hstack([pays, pays + values.rules.bonus])
    weights = np.hstack([alike * (1 - bonus), alike * bonus])
    the_rest = values.future[states] - np.sum(lumps * weights, axis=1)
    return lumps + the_rest[:, None], weights


@cache
def _five_alike_pays(space: Space) -> Indices:
    """By lower half, the points that none, one, two or more further five alikes would add."""
    rules, counts = space.rules, np.arange(_MOST_ALIKE + 1)
    first = rules.box(FIVE_KIND).score((1,) * DICE)
    while_open = np.where(counts, first + (counts - 1) * rules.extra, 0)
    return np.array(
        [
            counts * rules.extra * lower.primed if lower.filled & space.five else while_open
            for lower in space.lowers
        ]
    )
