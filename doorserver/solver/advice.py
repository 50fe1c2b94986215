"""One turn of one card: the worth of every choice in it, from the worth of each way to end it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import factorial, prod
from typing import Self

import numpy as np
from attrs import frozen

from doorserver.rules.card import Card
from doorserver.rules.dice import Cup
from doorserver.rules.game import Game, Scored
from doorserver.rules.rulesets import FACES, ROLLS, Dice
from doorserver.solver.states import KEEPS, PLACE, THROWS, TIERS, Floats, Indices, Space, keeps_of
from doorserver.solver.tables import Values
from doorserver.text import spaced

Worths = dict[str | Dice, float]  # of each box that may be scored, and each keep


class Turn:
    def __init__(self, space: Space, card: Card, worth: Floats) -> None:
        """`worth` is by ending, in any unit, and minus infinity where the ending is illegal."""
        self._space, self._card, self._worth = space, card, worth
        # The worth of each keep, with one roll left and then with two.
        self._keeps = [_expected(worth[_endings_by_throw(space)].max(axis=0))]
        for _ in range(ROLLS - 2):
            self._keeps.append(_expected(self._keeps[-1][_KEEPS_BY_THROW].max(axis=0)))

    def boxes(self, dice: Dice) -> dict[str, float]:
        endings = self._space.endings_of(self._card, dice)
        return {box: self._worth.item(ending) for box, ending in endings.items()}

    def keeps(self, dice: Dice, rolls_left: int) -> dict[Dice, float]:
        if not rolls_left:
            return {}
        throw = tuple(sorted(dice))
        worths = self._keeps[rolls_left - 1][_KEEPS_BY_THROW[1:, PLACE[throw]]]
        return dict(zip(keeps_of(throw), worths.tolist(), strict=False))

    def worths(self, dice: Dice, rolls_left: int) -> Worths:
        """The worth of each choice. Boxes come first, and so lead a keep that is worth the same."""
        return self.boxes(dice) | self.keeps(dice, rolls_left)

    def odds(self, keep: Dice, rolls_left: int) -> Floats:
        """The chance of each ending after this keep, with the best choices from then on."""
        held: Floats = np.zeros(len(KEEPS))
        held[PLACE[keep]] = 1
        for worths in reversed(self._keeps[: rolls_left - 1]):
            held = _follow(_thrown(held), _KEEPS_BY_THROW, worths)
        return _follow(_thrown(held), _endings_by_throw(self._space), self._worth)


@lru_cache(maxsize=64)
def perfect_turn(values: Values, card: Card) -> Turn:
    """The turn in which a choice is worth its expected final total."""
    after, gain = values.space.steps(values.space.state(card))
    future = values.future.take(after, mode="clip").astype(np.float64)
    return Turn(values.space, card, future + gain + card.total)


@frozen
class Choice:
    """Either dice to keep for another roll, or a box to score."""

    keep: Dice | None  # sorted faces
    box: str | None
    value: float  # the expected final total, with perfect play from here

    @classmethod
    def of(cls, what: str | Dice, worths: Worths) -> Self:
        if isinstance(what, str):
            return cls(None, what, worths[what])
        return cls(what, None, worths[what])

    @property
    def what(self) -> str | Dice:
        """Its key among a turn's worths."""
        return self.box or self.keep or ()

    def words(self, game: Game) -> str:
        """The choice in words. `game` is as it was when the choice was open."""
        if self.box:
            for_nothing = "" if game.options[self.box] else " for 0"
            return f"score {game.rules.box(self.box).label}{for_nothing}"
        return f"keep {spaced(self.keep)}" if self.keep else "roll all five"

    @property
    def label(self) -> str:
        if self.keep is None:
            return f"score {self.box}"
        return f"keep {''.join(map(str, self.keep)) or '-'}"

    def held(self, dice: Dice) -> frozenset[int]:
        """The slots of `dice` to hold, the leftmost of equal faces. There are none for a box."""
        keep = self.keep or ()
        return frozenset(
            slot for slot, face in enumerate(dice) if dice[:slot].count(face) < keep.count(face)
        )

    def made(self, game: Game, cup: Cup) -> Game:
        """The game after this choice, with any new dice from the cup."""
        if self.box:
            return game.apply(Scored(game.seat, self.box, game.options[self.box]))
        return game.apply(cup.roll(game, self.held(game.dice)))


def choices(values: Values, card: Card, dice: Dice, rolls_left: int) -> list[Choice]:
    """The legal choices, best first."""
    worths = perfect_turn(values, card).worths(dice, rolls_left)
    return sorted((Choice.of(what, worths) for what in worths), key=lambda choice: -choice.value)


def _follow(throws: Floats, options: Indices, worths: Floats) -> Floats:
    """Give each throw's chance to the best in its column of options."""
    picks = options[worths[options].argmax(axis=0), np.arange(len(THROWS))]
    return np.bincount(picks, throws, len(worths)).astype(np.float64)


def _columns(options: Sequence[Sequence[int]]) -> Indices:
    """A column for each throw's options. A short one is filled out by repeating its last."""
    height = max(map(len, options))
    return np.array([[*some, *[some[-1]] * (height - len(some))] for some in options]).T.copy()


_KEEPS_BY_THROW = _columns([[PLACE[keep] for keep in (dice, *keeps_of(dice))] for dice in THROWS])


@cache
def _endings_by_throw(space: Space) -> Indices:
    return _columns(space.by_throw)


def _chance(dice: Dice) -> float:
    orders = factorial(len(dice)) / prod(map(factorial, Counter(dice).values()))
    return float(orders / len(FACES) ** len(dice))


def _links() -> tuple[Indices, Indices, Floats]:
    """Every keep with each throw that it can become, and the chance of that."""
    chances = {keep: _chance(keep) for keep in KEEPS}
    links = [
        (place, PLACE[tuple(sorted(keep + rest))], chances[rest])
        for place, keep in enumerate(KEEPS)
        for rest in KEEPS[TIERS[len(keep)]]
    ]
    keeps, throws, odds = zip(*links, strict=True)
    return np.array(keeps), np.array(throws), np.array(odds)


_LINK_KEEP, _LINK_THROW, _LINK_CHANCE = _links()
_KEEP_STARTS = np.searchsorted(_LINK_KEEP, np.arange(len(KEEPS)))


def _expected(throws: Floats) -> Floats:
    """Each keep's worth, from each throw's. A matrix product would wake BLAS's threads."""
    return np.add.reduceat(throws[_LINK_THROW] * _LINK_CHANCE, _KEEP_STARTS)


def _thrown(keeps: Floats) -> Floats:
    """The chance of each throw, from the chance of holding each keep."""
    return np.bincount(_LINK_THROW, keeps[_LINK_KEEP] * _LINK_CHANCE).astype(np.float64)
