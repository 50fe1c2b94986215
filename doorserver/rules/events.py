"""What can happen in a game. A game is its events, in order."""

from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from doorserver.rules.rulesets import Dice, five_alike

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


def five_alikes(events: Iterable[Event], seat: int) -> list[int]:
    """The face of each five alike that ended a turn of that seat, whichever box took it."""
    faces: list[int] = []
    dice: Dice = ()
    for event in events:
        if isinstance(event, Rolled):
            dice = event.dice
        elif isinstance(event, Scored) and event.seat == seat and five_alike(dice):
            faces.append(dice[0])
    return faces
