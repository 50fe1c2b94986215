"""The solver's numbering: of dice that may be kept, of a card's states, and of ways to end a turn.

A keep is a sorted tuple of faces. The 252 keeps of five dice are the throws, and come first.

A state is what of a card matters to its future, and is a pair. Its top half is the filled top boxes
and the points that the bonus still needs; its lower half is the filled lower boxes and whether a
further five alike would earn the extra.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations, combinations_with_replacement, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from doorserver.rules.card import Card
from doorserver.rules.rulesets import (
    DICE,
    FACES,
    FIVE_KIND,
    TOP_BOXES,
    TOP_TARGET,
    Dice,
    Ruleset,
    five_alike,
)

Floats = NDArray[np.floating]
Indices = NDArray[np.intp]

# Within a size, the keeps with the most different faces lead: see `sweep.Maxima`.
_BY_SIZE = [
    sorted(combinations_with_replacement(FACES, size), key=lambda keep: -len(set(keep)))
    for size in range(DICE, -1, -1)
]
KEEPS: list[Dice] = [keep for keeps in _BY_SIZE for keep in keeps]
PLACE = {keep: place for place, keep in enumerate(KEEPS)}
THROWS: list[Dice] = _BY_SIZE[0]
# Where the keeps of five dice lie, then those of four, down to the empty keep.
TIERS = [slice(*ends) for ends in pairwise(accumulate(map(len, _BY_SIZE), initial=0))]
BARRED = 1 << 28  # added to a state's number, it lands beyond every table


@cache
def keeps_of(throw: Dice) -> tuple[Dice, ...]:
    """What may be held from a sorted throw, the most dice first. All five would be no roll."""
    sizes = range(DICE - 1, -1, -1)
    return tuple(dict.fromkeys(keep for size in sizes for keep in combinations(throw, size)))


class Top(NamedTuple):
    filled: int  # a bit for each box
    needs: int  # 0 once the bonus is won or out of reach, as the future is then the same


class Lower(NamedTuple):
    filled: int
    primed: bool


class TurnEnding(NamedTuple):
    """One way to end a turn."""

    place: int  # of the box
    points: int
    alike: int = 0  # the face of five alike, where the rules treat them specially
    joker: bool = False


class Space:
    """The numbered states of one ruleset. Arrays about endings are by half, then by ending."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.five = 1 << (rules.index[FIVE_KIND] - TOP_BOXES)  # its bit in a lower half
        self._all_lower = (1 << (len(rules.boxes) - TOP_BOXES)) - 1
        self.tops = self._tops()
        self.lowers = [
            Lower(filled, primed)
            for filled in range(self._all_lower + 1)
            for primed in (False, True)
            if not primed or (rules.extra and filled & self.five)
        ]
        self.size = len(self.tops) * len(self.lowers)
        self._top_number = {top: number for number, top in enumerate(self.tops)}
        self._lower_number = {low: n * len(self.tops) for n, low in enumerate(self.lowers)}
        self._top_filled = np.array([top.filled.bit_count() for top in self.tops], np.int8)
        self._lower_filled = np.array([low.filled.bit_count() for low in self.lowers], np.int8)

        by_throw = [list(self._endings(throw)) for throw in THROWS]
        self.endings = sorted({ending for endings in by_throw for ending in endings})
        self._number: dict[tuple[int, int, int, bool], int] = {
            ending: number for number, ending in enumerate(self.endings)
        }
        self.by_throw = [[self._number[ending] for ending in endings] for endings in by_throw]
        self.points = np.array([ending.points for ending in self.endings], np.int16)
        self.top_next, self.top_gain = self._top_steps()
        self.lower_next, self.lower_gain = self._lower_steps()

    def state(self, card: Card) -> int:
        filled = sum(1 << place for place, points in enumerate(card.points) if points is not None)
        top = self._top(filled % (1 << TOP_BOXES), TOP_TARGET - card.top)
        lower = Lower(filled >> TOP_BOXES, bool(self.rules.extra and card[FIVE_KIND]))
        return self._top_number[top] + self._lower_number[lower]

    def steps(self, state: int | Indices) -> tuple[NDArray[np.int32], NDArray[np.int16]]:
        """For each ending, the next state (BARRED or more if illegal) and all that it earns."""
        lower, top = divmod(state, len(self.tops))
        return (
            self.top_next[top] + self.lower_next[lower],
            self.top_gain[top] + self.lower_gain[lower],
        )

    def endings_of(self, card: Card, dice: Dice) -> dict[str, int]:
        """The number of the ending that each legal box would make of these dice."""
        places, alike, joker = self.rules.index, self._alike(dice), card.is_joker(dice)
        return {
            box: self._number[places[box], points, alike, joker]
            for box, points in card.options(dice).items()
        }

    def late(self, most_open: int) -> Indices:
        """The states with at most `most_open` boxes open, in order."""
        filled = self._lower_filled[:, None] + self._top_filled
        return np.flatnonzero(filled >= len(self.rules.boxes) - most_open)

    def layers(self, most_open: int) -> Iterator[tuple[Indices, Indices]]:
        """Lower halves and top halves whose pairs lead only to earlier layers or a full card."""
        tops, lowers = self._top_filled, self._lower_filled
        counts = product(range(lowers.max(), -1, -1), range(TOP_BOXES, -1, -1))
        for lower, top in counts:
            if 0 < len(self.rules.boxes) - lower - top <= most_open:
                yield np.flatnonzero(lowers == lower), np.flatnonzero(tops == top)

    def _top(self, filled: int, needs: int) -> Top:
        return Top(filled, needs if self.rules.bonus and 0 < needs <= _reach(filled) else 0)

    def _tops(self) -> list[Top]:
        tops = {self._top(0, TOP_TARGET)}
        for face in FACES:
            tops |= {
                self._top(top.filled | 1 << (face - 1), top.needs - face * count)
                for top in tops
                for count in range(DICE + 1)
            }
        return sorted(tops)

    def _alike(self, dice: Dice) -> int:
        special = self.rules.extra or self.rules.forced_joker
        return dice[0] if special and five_alike(dice) else 0

    def _endings(self, throw: Dice) -> Iterator[TurnEnding]:
        alike = self._alike(throw)
        for place, box in enumerate(self.rules.boxes):
            yield TurnEnding(place, box.score(throw), alike)
            if alike and self.rules.forced_joker and box.id != FIVE_KIND:
                yield TurnEnding(place, box.joker or box.score(throw), alike, joker=True)

    def _top_steps(self) -> tuple[NDArray[np.int32], NDArray[np.int16]]:
        """The top half after each ending, and the ending's points with any bonus that it wins."""
        filled, needs = np.array(self.tops).T
        numbers = np.full((1 << TOP_BOXES, TOP_TARGET + 1), BARRED)
        numbers[filled, needs] = np.arange(len(self.tops))
        reach = np.array([_reach(boxes) for boxes in range(1 << TOP_BOXES)])
        after = np.empty((len(self.tops), len(self.endings)), np.int32)
        gain = np.tile(self.points, (len(self.tops), 1))
        for number, (place, points, alike, joker) in enumerate(self.endings):
            if place < TOP_BOXES:
                now, left = filled | 1 << place, needs - points
                left = np.where((left > 0) & (left <= reach[now]), left, 0)
                after[:, number] = np.where(now == filled, BARRED, numbers[now, left])
                gain[(needs > 0) & (needs <= points), number] += self.rules.bonus
            else:
                after[:, number] = np.arange(len(self.tops))
            if joker and place != alike - 1:
                after[filled & 1 << (alike - 1) == 0, number] = BARRED
        return after, gain

    def _lower_steps(self) -> tuple[NDArray[np.int32], NDArray[np.int16]]:
        """The lower half after each ending, and the extra for five alike."""
        filled, primed = np.array(self.lowers).T
        numbers = np.full((self._all_lower + 1, 2), BARRED)
        numbers[filled, primed] = list(self._lower_number.values())
        after = np.empty((len(self.lowers), len(self.endings)), np.int32)
        gain = np.zeros(after.shape, np.int16)
        for number, (place, points, alike, joker) in enumerate(self.endings):
            bit = 1 << place >> TOP_BOXES
            primes = bool(self.rules.extra and bit == self.five and points)
            legal = filled & bit == 0
            if alike and self.rules.forced_joker:
                legal &= (filled & self.five > 0) == joker
            if joker and place < TOP_BOXES and place != alike - 1:
                legal &= filled == self._all_lower
            after[:, number] = np.where(legal, numbers[filled | bit, primed | primes], BARRED)
            if alike:
                gain[:, number] = primed * self.rules.extra
        return after, gain


@cache
def _reach(filled: int) -> int:
    """The most that the open top boxes can add."""
    return DICE * sum(face for face in FACES if not filled & 1 << (face - 1))


space_of = cache(Space)
