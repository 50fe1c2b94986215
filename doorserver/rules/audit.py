"""Measures dice for bias: a count of each face, and Pearson's chi-square test."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import count, islice
from typing import Self

from attrs import frozen

from doorserver.rules.dice import Cup
from doorserver.rules.rulesets import FACES, ROLLS, YACHTZEE

FEWEST_DICE = 30  # the test needs five expected of each face
SUSPECT = 0.001  # fair dice fall below this p-value once in a thousand audits


@frozen
class FaceCounts:
    counts: tuple[int, ...]  # of ones to sixes

    @classmethod
    def of(cls, faces: Mapping[int, int]) -> Self:
        return cls(tuple(faces.get(face, 0) for face in FACES))

    @property
    def dice(self) -> int:
        return sum(self.counts)

    def share(self, face: int) -> float:
        return self.counts[face - 1] / self.dice

    @property
    def chi_square(self) -> float:
        expected = self.dice / len(FACES)
        return sum((seen - expected) ** 2 / expected for seen in self.counts)

    @property
    def p_value(self) -> float:
        """How often fair dice are at least this uneven: the tail for five degrees of freedom."""
        x = self.chi_square
        density = math.sqrt(2 * x / math.pi) * math.exp(-x / 2)
        return min(1.0, math.erfc(math.sqrt(x / 2)) + density * (1 + x / 3))


def sample(method: str, rolls: int, seed: bytes) -> FaceCounts:
    """Roll five dice `rolls` times, as whole games would, each game with a seed of its own."""
    cups = (Cup(b"%b:%b:%d" % (seed, method.encode(), game), method) for game in count())
    thrown = (
        cup.faces(0, turn, roll)
        for cup in cups
        for turn in range(1, len(YACHTZEE.boxes) + 1)
        for roll in range(1, ROLLS + 1)
    )
    return FaceCounts.of(Counter(face for dice in islice(thrown, rolls) for face in dice))
