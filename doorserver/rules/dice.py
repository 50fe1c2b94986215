"""Where the dice come from: a keyed stream that anyone with the seed can check."""

import hashlib
import hmac
from functools import cached_property
from itertools import count

from attrs import frozen

from doorserver.rules.events import NONE_HELD, Held, Rolled
from doorserver.rules.game import Game
from doorserver.rules.rulesets import DICE, Dice

METHODS = ("fair", "plain", "rotated")
SEED_BYTES = 16
_DIGITS = "123456"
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
        if self.method == "fair":
            return tuple(draws)
        moved = 0
        if self.method == "rotated":
            moved = sum(self._draw(f"{stream}:{past}:rotate") for past in range(1, turn + 1)) % 6
        digits = _DIGITS[moved:] + _DIGITS[:moved]
        return tuple(int(digits[position - 1]) for position in draws)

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
