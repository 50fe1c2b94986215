"""Habits: the kinds of mistake, told apart by the shape of the choice and of the better one."""

from enum import Enum

from doorserver.rules.card import Card
from doorserver.rules.rulesets import TOP_BOXES, Dice
from doorserver.text import capitalised


class Habit(Enum):
    """The names are stored."""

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
    """Each choice is a box, or the sorted dice that were kept."""
    if chosen == "chance":
        return Habit.ALL_DICE
    if isinstance(chosen, str):
        return _of_boxes(card, dice, chosen, better) if isinstance(better, str) else Habit.STOPPING
    return Habit.ROLLING_ON if isinstance(better, str) else _of_keeps(card, chosen, better)


def _of_boxes(card: Card, dice: Dice, chosen: str, better: str) -> Habit:
    pays, index = card.options(dice), card.rules.index
    if not pays[chosen]:
        return Habit.ZERO
    if index[chosen] < TOP_BOXES and pays[chosen] < 3 * (index[chosen] + 1):
        return Habit.TOP_SHORT
    if index[better] < TOP_BOXES <= index[chosen] and pays[better] >= 3 * (index[better] + 1):
        return Habit.TOP_PASSED
    return Habit.WRONG_BOX


def _of_keeps(card: Card, chosen: Dice, better: Dice) -> Habit:
    if _is_for_a_straight(card, chosen) != _is_for_a_straight(card, better):
        return Habit.CHASING if _is_for_a_straight(card, chosen) else Habit.BREAKING
    if _is_within(better, chosen):
        return Habit.TOO_MANY
    return Habit.TOO_FEW if _is_within(chosen, better) else Habit.WRONG_DICE


def _is_for_a_straight(card: Card, keep: Dice) -> bool:
    is_open = None in (card["small_straight"], card["large_straight"])
    return is_open and len(set(keep)) == len(keep) >= 3


def _is_within(some: Dice, keep: Dice) -> bool:
    return all(some.count(face) <= keep.count(face) for face in some)
