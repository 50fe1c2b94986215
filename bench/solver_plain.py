"""The yardstick: a plain numpy solve, one set of filled boxes at a time, in float64.

It shares only the rules with the real solver, so it is also a check on it.
"""

from itertools import combinations, combinations_with_replacement, product

import numpy as np

from doorserver.rules.card import Card
from doorserver.rules.rulesets import (
    DICE,
    FACES,
    FIVE_KIND,
    ROLLS,
    TOP_BOXES,
    TOP_TARGET,
    Ruleset,
)

THROWS = list(combinations_with_replacement(FACES, DICE))
KEEPS = [keep for size in range(DICE + 1) for keep in combinations_with_replacement(FACES, size)]
ALIKE = [THROWS.index((face,) * DICE) for face in FACES]


def _odds() -> np.ndarray:
    """The chance of each throw after each keep."""
    place = {throw: number for number, throw in enumerate(THROWS)}
    odds = np.zeros((len(KEEPS), len(THROWS)))
    for row, keep in enumerate(KEEPS):
        for rest in product(FACES, repeat=DICE - len(keep)):
            odds[row, place[tuple(sorted(keep + rest))]] += len(FACES) ** -len(rest)
    return odds


def _holds() -> np.ndarray:
    """For each throw, the keeps that its 32 ways of holding leave."""
    place = {keep: number for number, keep in enumerate(KEEPS)}
    sizes = range(DICE + 1)
    return np.array(
        [[place[keep] for n in sizes for keep in combinations(throw, n)] for throw in THROWS]
    )


def solve(rules: Ruleset) -> np.ndarray:
    """Points to come, by filled boxes (a bit each), whether five alike scored, and top total."""
    odds, holds = _odds(), _holds()
    scores = np.array([[box.score(throw) for throw in THROWS] for box in rules.boxes])
    five, places = rules.index[FIVE_KIND], range(len(rules.boxes))
    cap = TOP_TARGET if rules.bonus else 0
    tops = np.arange(cap + 1)
    future = np.zeros((1 << len(places), 2, len(tops)))

    def worth(filled: int, primed: int, place: int, points: np.ndarray) -> np.ndarray:
        later, points = future[filled | 1 << place], points[:, None]
        if place < TOP_BOXES:
            top = np.minimum(tops + points, cap)
            return points + later[primed][top] + rules.bonus * ((tops < cap) & (top == cap))
        if place == five and rules.extra:
            return points + later[np.sign(points[:, 0])]
        return points + later[primed]

    for filled in reversed(range(len(future) - 1)):
        empty = [place for place in places if not filled & 1 << place]
        for primed in range(2 if rules.extra and five not in empty else 1):
            throws = np.max([worth(filled, primed, box, scores[box]) for box in empty], axis=0)
            if rules.forced_joker and five not in empty:
                card = Card(rules, tuple(None if place in empty else 0 for place in places))
                for row in ALIKE:
                    jokers = [
                        worth(filled, primed, rules.index[box], np.array([points]))[0]
                        for box, points in card.options(THROWS[row]).items()
                    ]
                    throws[row] = np.max(jokers, axis=0)
            throws[ALIKE] += primed * rules.extra
            for _ in range(ROLLS - 1):
                throws = (odds @ throws)[holds.T].max(axis=0)
            future[filled, primed] = odds[0] @ throws
    return future
