"""A position as someone writes it down, and the reasons why it could not arise."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement
from typing import Self

from attrs import frozen

from doorserver.errors import UsageError
from doorserver.rules.card import Card
from doorserver.rules.rulesets import DICE, FACES, ROLLS, RULESETS, Box, Dice, Ruleset


@frozen
class Position:
    card: Card
    dice: Dice
    rolls_left: int

    @classmethod
    def read(cls, rules: object, card: object, dice: object, rolls_left: object) -> Self:
        """Check values of any type, as JSON may hold. Raises UsageError, with the reason."""
        if not isinstance(rules, str) or rules not in RULESETS:
            raise UsageError(f"unknown rules {rules!r}; choose from {', '.join(RULESETS)}")
        if not isinstance(dice, str) or len(dice) != DICE or not set(dice) <= set("123456"):
            raise UsageError(f"dice are five digits from 1 to 6, such as '35336', not {dice!r}")
        if type(rolls_left) is not int or rolls_left not in range(ROLLS):
            raise UsageError(f"the rolls left are 0, 1 or 2, not {rolls_left!r}")
        if not isinstance(card, Mapping):
            raise UsageError(f"a card gives the points of each filled box, not {card!r}")
        return cls(_card(RULESETS[rules], card), tuple(map(int, dice)), rolls_left)


def _card(rules: Ruleset, filled: Mapping[str, object]) -> Card:
    points: list[int | None] = [None] * len(rules.boxes)
    for name, value in filled.items():
        if name not in rules.index:
            raise UsageError(f"{rules.id} has no box {name!r}; it has {', '.join(rules.index)}")
        possible = _possible(rules.box(name))
        if type(value) is not int or value not in possible:
            listed = ", ".join(map(str, possible))
            raise UsageError(f"{name} cannot hold {value!r} in {rules.id}; it takes {listed}")
        points[rules.index[name]] = value
    card = Card(rules, tuple(points))
    if card.complete:
        raise UsageError("every box is filled, so there is nothing left to choose")
    return card


@cache
def _possible(box: Box) -> list[int]:
    scores = {box.score(dice) for dice in combinations_with_replacement(FACES, DICE)}
    return sorted(scores | {box.joker} if box.joker else scores)
