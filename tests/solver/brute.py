"""A turn enumerated die by die, with the rules and the solved means and nothing else."""

from collections import Counter
from functools import cache, reduce
from itertools import combinations, product

import numpy as np

TIE = 1e-4  # the tables hold single-precision values


@cache
def rolls(keep):
    fresh = product(range(1, 7), repeat=5 - len(keep))
    return Counter(tuple(sorted(keep + it)) for it in fresh)


@cache
def keeps(dice):
    return {it for size in range(5) for it in combinations(dice, size)}


def bounds(values, card, payoff, keep=(), rolls_left=3):
    """The least and the most that `payoff(box, card)` averages after a keep, with perfect play.

    They differ only where two choices are worth the same. `payoff` also gives a least and a most.
    """

    @cache
    def scored(box, after):
        return values.expected(after), *payoff(box, after)

    @cache
    def ways_to_score(dice):
        return [scored(box, card.fill(box, dice)) for box in card.options(dice)]

    @cache
    def kept(keep, left):
        weights = np.array(list(rolls(keep).values())) / 6 ** (5 - len(keep))
        parts = zip(*(thrown(dice, left - 1) for dice in rolls(keep)), strict=True)
        return [weights @ np.array(part) for part in parts]

    @cache
    def thrown(dice, left):
        options = [*ways_to_score(dice)]
        if left:
            options += [kept(it, left) for it in keeps(dice)]
        best = max(it[0] for it in options)
        _, least, most = zip(*(it for it in options if it[0] > best - TIE), strict=True)
        return best, reduce(np.minimum, least), reduce(np.maximum, most)

    return kept(keep, rolls_left)[1:]


@cache
def bonus_bounds(values, card):
    """Of the chance of the bonus, through every turn that is left."""
    if not card.bonus_is_open:
        return (float(card.bonus > 0),) * 2
    return bounds(values, card, lambda _, after: bonus_bounds(values, after))
