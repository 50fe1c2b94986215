"""Where the dice come from, a keyed stream that anyone with the seed can check; and its audit."""

import hashlib
import hmac
import math
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import count, islice
from typing import Self

from attrs import frozen

from doorserver.rules.game import NONE_HELD, Game, Held, Rolled
from doorserver.rules.rulesets import DICE, FACES, ROLLS, YACHTZEE, Dice

METHODS = ("fair", "plain", "rotated")
SEED_BYTES = 16
FEWEST_DICE = 30  # the test needs five expected of each face
SUSPECT = 0.001  # fair dice fall below this p-value once in a thousand audits
_UNBIASED = 252  # the largest multiple of six that a byte can count to


@frozen
class Cup:
    """Every die of one game. Each depends on its own place alone, never on what was held."""

    seed: bytes
    method: str = "fair"

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.seed).hexdigest()

    def faces(self, stream: int, turn: int, roll: int) -> Dice:
        """The five faces of a roll, if none were held. `turn` and `roll` count from 1."""
        draws = [self._draw(f"{stream}:{turn}:{roll}:{slot}") for slot in range(DICE)]
        if self.method != "rotated":
            return tuple(draws)
        moved = sum(self._draw(f"{stream}:{past}:rotate") for past in range(1, turn + 1))
        return tuple((face - 1 + moved) % 6 + 1 for face in draws)

    def roll(self, game: Game, held: Held = NONE_HELD, stream: int | None = None) -> Rolled:
        """The next roll of `game`. A seat draws from the stream of its own number, unless told."""
        fresh = self.faces(game.seat if stream is None else stream, game.round, game.rolls + 1)
        kept = {slot: face for slot, face in enumerate(game.dice) if slot in held}
        return Rolled(game.seat, tuple(kept.get(slot, fresh[slot]) for slot in range(DICE)), held)

    def _draw(self, place: str) -> int:
        # Not `hmac.digest`, which lets go of the interpreter for each die.
        for attempt in count():
            for byte in hmac.new(self.seed, f"{place}:{attempt}".encode(), "sha256").digest():
                if byte < _UNBIASED:
                    return byte % 6 + 1
        raise AssertionError("count() does not end")


@frozen
class FaceCounts:
    """How often each face was thrown, and whether fair dice would be that uneven."""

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
