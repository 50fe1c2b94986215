"""What the coach has to say of a choice: its grade, and why another was better."""

from enum import Enum
from typing import NamedTuple

SLIP, BLUNDER = 1, 5  # points given away, from which a choice is one


class Grade(Enum):
    BEST = "best"
    GAMBLE = "good gamble"  # it gave points away, and raised the chance to win
    FINE = "fine"
    SLIP = "slip"
    BLUNDER = "blunder"

    @classmethod
    def for_cost(cls, cost: float) -> "Grade":
        cost = round(cost, 1)  # as it is shown
        if cost < SLIP:
            return cls.FINE if cost else cls.BEST
        return cls.SLIP if cost < BLUNDER else cls.BLUNDER

    @property
    def is_short(self) -> bool:
        """Whether another choice was better."""
        return self not in (Grade.BEST, Grade.GAMBLE)

    @property
    def is_a_mistake(self) -> bool:
        return self in (Grade.SLIP, Grade.BLUNDER)


class Odds(NamedTuple):
    """The chance of one thing, after each of two choices."""

    thing: str
    better: float
    other: float

    @property
    def cells(self) -> tuple[str, str, str]:
        return self.thing, percent(self.better), percent(self.other)


class Why(NamedTuple):
    """Two choices side by side, and a sentence on their main difference."""

    reason: str
    better: str  # the choice, in a few letters
    other: str
    outcomes: tuple[Odds, ...]  # of this turn, the most telling first; none if both are boxes
    bonus: Odds | None  # None if neither leaves it in doubt

    def odds(self, most: int) -> list[Odds]:
        """At most so many, and at least three: the last outcomes are taken together."""
        room = max(3, most) - bool(self.bonus)
        outcomes, rest = list(self.outcomes), self.outcomes[room - 1 :]
        if len(rest) > 1:
            together = sum(it.better for it in rest), sum(it.other for it in rest)
            outcomes[room - 1 :] = [Odds("Anything else", *together)]
        return [*outcomes, self.bonus] if self.bonus else outcomes


def percent(chance: float) -> str:
    """Only what cannot happen is 0%, and only what must is 100%."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= round(chance, 5) < 1 else f"{chance:.0%}"
