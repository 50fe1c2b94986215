"""One player's score card: what may be filled, and what it adds up to."""

from functools import cache
from typing import Self

from attrs import frozen

from doorserver.rules.rulesets import (
    DICE,
    FIVE_KIND,
    TOP_BOXES,
    TOP_TARGET,
    Dice,
    Ruleset,
    five_alike,
)


@cache
def _scores(rules: Ruleset, ordered: Dice) -> tuple[int, ...]:
    return tuple(box.score(ordered) for box in rules.boxes)


@frozen(cache_hash=True)
class Card:
    rules: Ruleset
    points: tuple[int | None, ...]  # by the ruleset's boxes; None while open
    extra: int = 0  # points from further five-alikes

    @classmethod
    def blank(cls, rules: Ruleset) -> Self:
        return cls(rules, (None,) * len(rules.boxes))

    def __getitem__(self, box: str) -> int | None:
        return self.points[self.rules.index[box]]

    @property
    def filled(self) -> int:
        return len(self.points) - self.points.count(None)

    @property
    def complete(self) -> bool:
        return None not in self.points

    @property
    def top(self) -> int:
        return sum(filter(None, self.points[:TOP_BOXES]))

    @property
    def pace(self) -> int:
        """How far the filled top boxes are ahead of their quotas, which earn the bonus."""
        boxes, top = self.rules.boxes, enumerate(self.points[:TOP_BOXES])
        return sum(points - boxes[place].quota for place, points in top if points is not None)

    @property
    def bonus_is_open(self) -> bool:
        """Whether the bonus has not been earned, and still can be."""
        top = enumerate(self.points[:TOP_BOXES], 1)
        most = sum(DICE * face if points is None else points for face, points in top)
        return self.top < TOP_TARGET <= most

    @property
    def bonus(self) -> int:
        return self.rules.bonus if self.top >= TOP_TARGET else 0

    @property
    def total(self) -> int:
        return sum(filter(None, self.points)) + self.bonus + self.extra

    def is_joker(self, dice: Dice) -> bool:
        return self.rules.forced_joker and self[FIVE_KIND] is not None and five_alike(dice)

    def options(self, dice: Dice) -> dict[str, int]:
        """The boxes that these dice may fill, in the card's order, with their points."""
        boxes = self.rules.boxes
        scores = _scores(self.rules, tuple(sorted(dice)))
        places = [place for place, points in enumerate(self.points) if points is None]
        if not self.is_joker(dice):
            return {boxes[place].id: scores[place] for place in places}
        own = [place for place in places if place == dice[0] - 1]
        lower = [place for place in places if place >= TOP_BOXES]
        return {
            boxes[place].id: boxes[place].joker or scores[place] for place in own or lower or places
        }

    def fill(self, box: str, dice: Dice) -> "Card":
        """The card after scoring `dice` in `box`, which must be among `options`."""
        place = self.rules.index[box]
        points = (*self.points[:place], self.options(dice)[box], *self.points[place + 1 :])
        earned = self.rules.extra if self[FIVE_KIND] and five_alike(dice) else 0
        return Card(self.rules, points, self.extra + earned)
