"""What can happen in a game. A game is its events, in order."""

from typing import Literal

from attrs import frozen

from doorserver.rules.rulesets import Dice

Held = frozenset[int]  # slots, from 0
NONE_HELD: Held = frozenset()


@frozen
class Rolled:
    seat: int
    dice: Dice  # all five, the held ones included
    held: Held = NONE_HELD


@frozen
class Scored:
    seat: int
    box: str
    points: int


@frozen
class TimedOut:
    """The clock ran out; the rest of this turn is played for the seat."""

    seat: int


@frozen
class Hinted:
    seat: int


@frozen
class Left:
    seat: int
    why: Literal["resigned", "forfeited"]


Event = Rolled | Scored | TimedOut | Hinted | Left
