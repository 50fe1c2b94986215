"""What the coach says of a choice: its grade, its habit, and the drill that it makes."""

from enum import Enum
from typing import NamedTuple

from doorserver.rules.card import Card
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Dice
from doorserver.text import capitalised

SLIP, BLUNDER = 1, 5  # points given away, from which a choice is one
WORTH_DRILLING = 2.0  # points that a choice must give away
AS_GOOD = 0.2  # points short of the best, within which an answer is right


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

    label: str
    better: float
    other: float

    @property
    def cells(self) -> tuple[str, str, str]:
        return self.label, percent(self.better), percent(self.other)


class Why(NamedTuple):
    """Two choices side by side, and a sentence on their main difference."""

    reason: str
    better: str  # the choice, in a few letters
    other: str
    outcomes: tuple[Odds, ...]  # of this turn, the most telling first; none if both are boxes
    bonus: Odds | None  # None if neither leaves it in doubt

    def odds(self, most: int) -> list[Odds]:
        """At most `most` rows, and at least three: the last outcomes are taken together."""
        room = max(3, most) - bool(self.bonus)
        outcomes, rest = list(self.outcomes), self.outcomes[room - 1 :]
        if len(rest) > 1:
            together = sum(odds.better for odds in rest), sum(odds.other for odds in rest)
            outcomes[room - 1 :] = [Odds("Anything else", *together)]
        return [*outcomes, self.bonus] if self.bonus else outcomes


def percent(chance: float) -> str:
    """A chance as a percentage. Only what cannot happen is 0%, and only what must is 100%."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= round(chance, 5) < 1 else f"{chance:.0%}"


class Habit(Enum):
    """A kind of mistake. The names are stored."""

    ALL_DICE = "spending All dice too early"
    STOPPING = "scoring when another roll is better"
    ROLLING_ON = "rolling on when the dice are good enough"
    ZERO = "putting a zero in the wrong box"
    TOP_PASSED = "passing over the top boxes"
    TOP_SHORT = "filling top boxes with too little"
    WRONG_BOX = "scoring in the wrong box"
    CHASING = "chasing straights"
    BREAKING = "letting straights go"
    TOO_MANY = "keeping too many dice"
    TOO_FEW = "keeping too few dice"
    WRONG_DICE = "keeping dice that do not suit the open boxes"

    @property
    def heading(self) -> str:
        return capitalised(self.value)


def habit_of(card: Card, dice: Dice, chosen: str | Dice, better: str | Dice) -> Habit:
    """The kind of mistake that `chosen` was. Each choice is a box, or the sorted dice kept."""
    if chosen == "chance":
        return Habit.ALL_DICE
    if isinstance(chosen, str):
        return _of_boxes(card, dice, chosen, better) if isinstance(better, str) else Habit.STOPPING
    return Habit.ROLLING_ON if isinstance(better, str) else _of_keeps(card, chosen, better)


def _of_boxes(card: Card, dice: Dice, chosen: str, better: str) -> Habit:
    pays = card.options(dice)
    chosen_quota, better_quota = card.rules.box(chosen).quota, card.rules.box(better).quota
    if not pays[chosen]:
        return Habit.ZERO
    if pays[chosen] < chosen_quota:
        return Habit.TOP_SHORT
    if not chosen_quota and 0 < better_quota <= pays[better]:
        return Habit.TOP_PASSED
    return Habit.WRONG_BOX


def _of_keeps(card: Card, chosen: Dice, better: Dice) -> Habit:
    if _is_for_a_straight(card, chosen) != _is_for_a_straight(card, better):
        return Habit.CHASING if _is_for_a_straight(card, chosen) else Habit.BREAKING
    if _is_within(better, chosen):
        return Habit.TOO_MANY
    return Habit.TOO_FEW if _is_within(chosen, better) else Habit.WRONG_DICE


def _is_for_a_straight(card: Card, keep: Dice) -> bool:
    is_open = any(box.endswith("_straight") and card[box] is None for box in card.rules.index)
    return is_open and len(set(keep)) == len(keep) >= 3


def _is_within(some: Dice, keep: Dice) -> bool:
    return all(some.count(face) <= keep.count(face) for face in some)


class Slip(NamedTuple):
    """Where a player's costly choice stands in the log."""

    game: str
    event: int
    day: str  # of that game
    cost: float
    missed: int  # times, as a drill


class Drill(NamedTuple):
    game: Game  # of one seat, which has rolled
    slip: Slip | None = None  # None for a lesson, which the solver made
    waiting: int = 0  # how many of their own the player has now, this one included
    habit: Habit | None = None  # if the drills are on one
