"""One turn of one card: from the worth of each way to end it, the worth of every choice in it."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from doorserver.rules.card import Card
from doorserver.rules.rulesets import ROLLS, Dice
from doorserver.solver import states
from doorserver.solver.states import KEEPS, PLACE, THROWS, Floats, Indices, Space, keeps_of
from doorserver.solver.tables import Values

Worths = dict[str | Dice, float]  # of each box that may be scored, and each keep


class Turn:
    def __init__(self, space: Space, card: Card, worth: Floats) -> None:
        """`worth` is by ending, in any unit, and minus infinity where the ending is illegal."""
        self._space, self._card, self._worth = space, card, worth
        endings, starts = _endings_by_throw(space)
        self._keeps = [states.expected(np.maximum.reduceat(worth[endings], starts))]
        for _ in range(ROLLS - 2):
            self._keeps.append(states.expected(states.best(self._keeps[-1])))

    def boxes(self, dice: Dice) -> dict[str, float]:
        endings = self._space.endings_of(self._card, dice)
        return {box: self._worth.item(ending) for box, ending in endings.items()}

    def keeps(self, dice: Dice, rolls_left: int) -> dict[Dice, float]:
        if not rolls_left:
            return {}
        keeps, places = _keeps(tuple(sorted(dice)))
        return dict(zip(keeps, self._keeps[rolls_left - 1][places].tolist(), strict=True))

    def worths(self, dice: Dice, rolls_left: int) -> Worths:
        """The boxes come first, and so lead any keep that is worth the same."""
        return self.boxes(dice) | self.keeps(dice, rolls_left)

    def odds(self, keep: Dice, rolls_left: int) -> Floats:
        """The chance of each ending after this keep, with the best choices from then on."""
        held: Floats = np.zeros(len(KEEPS))
        held[PLACE[keep]] = 1
        for worths in reversed(self._keeps[: rolls_left - 1]):
            held = _follow(states.thrown(held), _KEEPS_BY_THROW, worths)
        return _follow(states.thrown(held), _boxes_by_throw(self._space), self._worth)


def _follow(throws: Floats, options: Indices, worths: Floats) -> Floats:
    """Give each throw's chance to the best in its row of options."""
    picks = options[np.arange(len(THROWS)), worths[options].argmax(axis=1)]
    return np.bincount(picks, throws, len(worths)).astype(np.float64)


def _rectangle(rows: Sequence[Sequence[int]]) -> Indices:
    """A short row is filled out by repeating its last."""
    width = max(map(len, rows))
    return np.array([[*row, *[row[-1]] * (width - len(row))] for row in rows])


_KEEPS_BY_THROW = _rectangle([[PLACE[it] for it in (throw, *keeps_of(throw))] for throw in THROWS])


@cache
def _boxes_by_throw(space: Space) -> Indices:
    return _rectangle(space.by_throw)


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
