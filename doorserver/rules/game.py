"""A game, the events that can happen in it, and what each of them changes."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal, Self, TypeVar

from attrs import evolve, field, frozen

from doorserver.errors import Refused
from doorserver.rules.card import Card
from doorserver.rules.rulesets import DICE, FACES, ROLLS, Dice, Ruleset, five_alike

Held = frozenset[int]  # slots, from 0
NONE_HELD: Held = frozenset()
MAX_SEATS = 4
T = TypeVar("T")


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


class Illegal(Refused):
    """The rules do not allow this event now. The message is fit for the player."""


@frozen
class Game:
    rules: Ruleset
    cards: tuple[Card, ...]
    misses: tuple[int, ...]  # each seat's turns timed out in a row
    seat: int = 0  # who moves
    dice: Dice = ()  # empty before a turn's first roll
    held: Held = NONE_HELD  # what the last roll kept
    rolls: int = 0  # made this turn
    late: bool = False  # this turn has timed out
    gone: tuple[int, ...] = ()  # the seats that left, the first to go first
    hinted: frozenset[int] = frozenset()
    rolled: frozenset[int] = frozenset()  # the seats that have rolled by their own hand
    idle: frozenset[int] = frozenset()  # those that left without having played
    deserted: bool = False  # since a forfeit, all who stayed have gone on missing their turns
    over: bool = False
    last_boxes: tuple[str, ...] = field(default=("",) * MAX_SEATS, eq=False)  # by seat

    @classmethod
    def new(cls, rules: Ruleset, seats: int) -> Self:
        if not 1 <= seats <= MAX_SEATS:
            raise Illegal(f"A game has 1 to {MAX_SEATS} players.")
        return cls(rules, (Card.blank(rules),) * seats, (0,) * seats)

    @property
    def card(self) -> Card:
        return self.cards[self.seat]

    @property
    def round(self) -> int:
        return min(self.card.filled + 1, len(self.rules.boxes))

    @property
    def rolls_left(self) -> int:
        return ROLLS - self.rolls

    @property
    def options(self) -> dict[str, int]:
        return self.card.options(self.dice) if self.dice else {}

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Equal totals share one.

        Leavers come after the others, in turn, and the idle after those who played.
        """
        standing = [
            (seat not in self.idle, self.gone.index(seat), 0)
            if seat in self.gone
            else (True, MAX_SEATS, card.total)
            for seat, card in enumerate(self.cards)
        ]
        return tuple(1 + sum(other > mine for other in standing) for mine in standing)

    def playing(self, seat: int) -> bool:
        return seat not in self.gone and not self.cards[seat].complete

    def points_for(self, box: str) -> int:
        """What `box` takes now. Raises, with the reason, if it may not be filled."""
        options = self.options
        if box in options:
            return options[box]
        if not self.dice:
            raise Illegal("Roll first.")
        if box not in self.rules.index:
            raise Illegal("These rules have no such box.")
        if self.card[box] is not None:
            raise Illegal(f"{self.rules.box(box).label} is already filled.")
        forced = self.rules.box(next(iter(options))).label if len(options) == 1 else "a lower box"
        raise Illegal(f"A joker must go in {forced}.")

    def replay(self, events: Iterable[Event]) -> "Game":
        return reduce(Game.apply, events, self)

    def apply(self, event: Event) -> "Game":
        if self.over:
            raise Illegal("The game is over.")
        if isinstance(event, Left):
            return self._left(event)
        if event.seat != self.seat:
            raise Illegal("It is another player's turn.")
        match event:
            case Rolled():
                return self._rolled(event)
            case Scored():
                return self._scored(event)
            case TimedOut():
                misses = _with(self.misses, self.seat, self.misses[self.seat] + 1)
                return evolve(self, misses=misses, late=True)
            case Hinted():
                return evolve(self, hinted=self.hinted | {self.seat})

    def _rolled(self, roll: Rolled) -> "Game":
        if not self.rolls_left:
            raise Illegal("No rolls left: pick a box.")
        if len(roll.dice) != DICE or not all(face in FACES for face in roll.dice):
            raise Illegal("A roll is five dice from 1 to 6.")
        if len(roll.held) == DICE:
            raise Illegal("All five are held: release one, or pick a box.")
        if not roll.held.issubset(range(len(self.dice))):
            raise Illegal("Only rolled dice can be held.")
        if any(roll.dice[slot] != self.dice[slot] for slot in roll.held):
            raise Illegal("A held die cannot change.")
        rolled = self.rolled if self.late or self.seat in self.rolled else self.rolled | {self.seat}
        return evolve(self, dice=roll.dice, held=roll.held, rolls=self.rolls + 1, rolled=rolled)

    def _scored(self, score: Scored) -> "Game":
        points = self.points_for(score.box)
        if score.points != points:
            raise Illegal(f"{score.box} takes {points} for these dice, not {score.points}.")
        cards = _with(self.cards, self.seat, self.card.fill(score.box, self.dice))
        misses = self.misses if self.late else _with(self.misses, self.seat, 0)
        deserted = self.deserted and self.late
        last = _with(self.last_boxes, self.seat, score.box)
        return _next_turn(
            evolve(self, cards=cards, misses=misses, deserted=deserted, last_boxes=last)
        )

    def _left(self, left: Left) -> "Game":
        seat = left.seat
        if seat not in range(len(self.cards)) or not self.playing(seat):
            raise Illegal("That seat has no turns left.")
        gone = (*self.gone, seat)
        others = [misses for other, misses in enumerate(self.misses) if other not in gone]
        deserted = left.why == "forfeited" and (all(others) if others else self.deserted)
        game = evolve(self, gone=gone, deserted=deserted)
        stops_as_winner = left.why == "resigned" and not others
        if seat not in self.rolled and not stops_as_winner:
            game = evolve(game, idle=self.idle | {seat})
        return _next_turn(game) if seat == self.seat else game


def _next_turn(game: Game) -> Game:
    seats = len(game.cards)
    order = ((game.seat + step) % seats for step in range(1, seats + 1))
    seat = next(filter(game.playing, order), None)
    return Game(
        game.rules,
        game.cards,
        game.misses,
        game.seat if seat is None else seat,
        gone=game.gone,
        hinted=game.hinted,
        rolled=game.rolled,
        idle=game.idle,
        deserted=game.deserted,
        over=seat is None,
        last_boxes=game.last_boxes,
    )


def _with(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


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
