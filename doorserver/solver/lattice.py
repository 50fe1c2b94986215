"""The 462 ways to keep up to five dice, and the two steps between them: chance and choice.

A keep is a sorted tuple of faces. The 252 keeps of five dice are the rolls, and come first.
"""

from collections import Counter
from functools import cache
from itertools import accumulate, combinations, combinations_with_replacement, pairwise
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from doorserver.rules.rulesets import DICE, FACES, Dice

Floats = NDArray[np.floating]
Indices = NDArray[np.intp]

# Within a size, the keeps with the most different faces lead: see `sweep.Maxima`.
_BY_SIZE = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(DICE, -1, -1)
]
KEEPS: list[Dice] = [keep for keeps in _BY_SIZE for keep in keeps]
PLACE = {keep: place for place, keep in enumerate(KEEPS)}
THROWS: list[Dice] = _BY_SIZE[0]
# Where the keeps of five dice lie, then those of four, down to the empty keep.
TIERS = [slice(*ends) for ends in pairwise(accumulate(map(len, _BY_SIZE), initial=0))]


@cache
def keeps_of(throw: Dice) -> tuple[Dice, ...]:
    """What may be held from a sorted throw, the most dice first. All five would be no roll."""
    sizes = range(DICE - 1, -1, -1)
    return tuple(dict.fromkeys(keep for size in sizes for keep in combinations(throw, size)))


def _chance(dice: Dice) -> float:
    orders = factorial(len(dice)) / prod(map(factorial, Counter(dice).values()))
    return float(orders / len(FACES) ** len(dice))


def _links() -> tuple[Indices, Indices, Floats]:
    """Every keep with each throw that it can become, and the chance of that."""
    chances = {keep: _chance(keep) for keep in KEEPS}
    links = [
        (place, PLACE[tuple(sorted(keep + rest))], chances[rest])
        for place, keep in enumerate(KEEPS)
        for rest in _BY_SIZE[len(keep)]
    ]
    keeps, throws, odds = zip(*links, strict=True)
    return np.array(keeps), np.array(throws), np.array(odds)


LINK_KEEP, LINK_THROW, LINK_CHANCE = _links()
_KEEP_STARTS = np.searchsorted(LINK_KEEP, np.arange(len(KEEPS)))
_BY_THROW = np.argsort(LINK_THROW, kind="stable")
_THROW_STARTS = np.searchsorted(LINK_THROW[_BY_THROW], np.arange(len(THROWS)))
_WITHIN = LINK_KEEP[_BY_THROW]


def expected(throws: Floats) -> Floats:
    """Each keep's worth, from each throw's. A matrix product would wake BLAS's threads."""
    return np.add.reduceat(throws[LINK_THROW] * LINK_CHANCE, _KEEP_STARTS)


def thrown(keeps: Floats) -> Floats:
    """The chance of each throw, from the chance of holding each keep."""
    return np.bincount(LINK_THROW, keeps[LINK_KEEP] * LINK_CHANCE).astype(np.float64)


def best(keeps: Floats) -> Floats:
    """Each throw's worth, from each keep's."""
    return np.maximum.reduceat(keeps[_WITHIN], _THROW_STARTS)
