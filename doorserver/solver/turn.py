"""One turn of one card: from the worth of each way to end it, the worth of every choice in it."""

from functools import cache, lru_cache

import numpy as np

from doorserver.rules.card import Card
from doorserver.rules.rulesets import ROLLS, Dice
from doorserver.solver import lattice
from doorserver.solver.lattice import PLACE, Floats, Indices, keeps_of
from doorserver.solver.states import Space
from doorserver.solver.tables import Values


class Turn:
    def __init__(self, space: Space, card: Card, worth: Floats) -> None:
        """`worth` is by ending, in any unit, and minus infinity where the ending is illegal."""
        self._space, self._card, self._worth = space, card, worth
        endings, starts = _endings_by_throw(space)
        self._keeps = [lattice.expected(np.maximum.reduceat(worth[endings], starts))]
        for _ in range(ROLLS - 2):
            self._keeps.append(lattice.expected(lattice.best(self._keeps[-1])))

    def boxes(self, dice: Dice) -> dict[str, float]:
        endings = self._space.endings_of(self._card, dice)
        return {box: self._worth.item(ending) for box, ending in endings.items()}

    def keeps(self, dice: Dice, rolls_left: int) -> dict[Dice, float]:
        if not rolls_left:
            return {}
        keeps, places = _keeps(tuple(sorted(dice)))
        return dict(zip(keeps, self._keeps[rolls_left - 1][places].tolist(), strict=True))


@lru_cache(maxsize=64)
def perfect_turn(values: Values, card: Card) -> Turn:
    """The turn in which a choice is worth its expected final total."""
    after, gain = values.space.steps(values.space.state(card))
    future = values.future.take(after, mode="clip").astype(np.float64)
    return Turn(values.space, card, future + gain + card.total)


@cache
def _endings_by_throw(space: Space) -> tuple[Indices, Indices]:
    return np.concatenate(space.by_throw), np.cumsum([0, *map(len, space.by_throw[:-1])])


@cache
def _keeps(throw: Dice) -> tuple[tuple[Dice, ...], Indices]:
    keeps = keeps_of(throw)
    return keeps, np.array([PLACE[keep] for keep in keeps])
