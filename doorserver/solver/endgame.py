"""The chance of every score still to come, under perfect play, once few boxes are open.

Late in a game the scores are lumpy (a bonus, a straight or nothing), so a mean says little about
who will win. Earlier states are too many to keep a row each.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from doorserver.rules.card import Card
from doorserver.rules.rulesets import FIVE_KIND, ROLLS, Ruleset
from doorserver.solver.states import KEEPS, THROWS, Floats, Indices, Space
from doorserver.solver.sweep import Block, Maxima, batches, choose, roll, unroll

HORIZON = 3  # open boxes
WIDTH = 256  # the last column stands for that many points or more

Chances = NDArray[np.float16]


class Endgame:
    """A row of chances, by points still to come, for each state within the horizon."""

    def __init__(self, space: Space, chances: Chances) -> None:
        self._states = space.late(HORIZON)
        self._chances = chances.reshape(len(self._states), WIDTH)
        rows = self.chances(np.array([space.state(card) for card in _last_turns(space.rules)]))
        points = np.arange(WIDTH)
        means, squares = ((rows * points**power).sum(axis=1) for power in (1, 2))
        self.turn_variance = float(np.mean(squares - means**2))  # without five alike or the bonus

    def chances(self, states: NDArray[np.integer]) -> Floats:
        rows = self._chances[self._states.searchsorted(states)].astype(np.float64)
        # Rounded to half precision, a row is up to 0.0005 off 1: more than many choices differ by.
        rows /= rows.sum(axis=1, keepdims=True)
        return rows


def _last_turns(rules: Ruleset) -> Iterator[Card]:
    """Cards of zeros, each with one box open, which is not the one for five alike."""
    for box in rules.boxes:
        if box.id != FIVE_KIND:
            yield Card(rules, tuple(None if other is box else 0 for other in rules.boxes))


def spread(space: Space, future: Block) -> Chances:
    """The rows of an `Endgame`, from the means that perfect play follows."""
    late = space.late(HORIZON)
    # With zeros to the left of each row, a window on it is the row moved up by some points.
    padded = np.zeros((len(late), 2 * WIDTH), np.float32)
    padded[:, WIDTH] = 1
    moved = sliding_window_view(padded, WIDTH, axis=1)
    for states, after, gain, odds in _turns(space, future):
        rows = np.zeros((len(states), WIDTH), np.float32)
        for ending in np.flatnonzero(odds.any(axis=1)):
            some = np.flatnonzero(odds[ending])
            later = moved[late.searchsorted(after[ending, some]), WIDTH - gain[ending, some]]
            rows[some] += later * odds[ending, some, None]
        rows[:, -1] += np.maximum(1 - rows.sum(axis=1), 0)
        padded[late.searchsorted(states), WIDTH:] = rows
    return padded[:, WIDTH:].astype(np.float16)


def _turns(space: Space, future: Block) -> Iterator[tuple[Indices, Indices, Indices, Block]]:
    """Batches of late states, with each ending's next state, points and chance."""
    score = Maxima(space.by_throw)
    for lowers, tops in batches(space, HORIZON):
        states = (lowers[:, None] * len(space.tops) + tops).ravel()
        after, gain = (steps.T.astype(np.intp) for steps in space.steps(states))
        yield states, after, gain, _odds(future.take(after, mode="clip") + gain, score)


def _odds(worth: Floats, score: Maxima) -> Block:
    """The chance of each ending: find the best choices backwards, then follow them forwards."""
    keeps = np.zeros((len(KEEPS), worth.shape[1]))
    tag = _tag_for(endings=len(worth))
    # The 1 keeps a tagged zero from being a subnormal number, which is slow to multiply.
    best = score(_tagged(worth + 1, tag))
    boxes = best & tag
    holds = []
    for _ in range(ROLLS - 1):
        keeps[: len(THROWS)] = best.view(np.float64)
        roll(keeps)
        tagged = _tagged(keeps, tag)
        choose(tagged)
        best = tagged[: len(THROWS)]
        holds.append(best & tag)
    keeps[:] = 0
    keeps[-1] = 1
    for picks in reversed(holds):
        keeps = _gathered(unroll(keeps), picks, len(KEEPS))
    return _gathered(unroll(keeps), boxes, len(worth)).astype(np.float32)


def _tag_for(endings: int) -> int:
    """The low bits of a float64 that carry a keep's or an ending's number through a maximum."""
    return (1 << (max(len(KEEPS), endings) - 1).bit_length()) - 1


def _tagged(worth: Floats, tag: int) -> NDArray[np.int64]:
    """Positive floats sort as their bits do, and minus infinity sorts below them."""
    return worth.view(np.int64) & ~tag | np.arange(len(worth))[:, None]


def _gathered(chances: Floats, picks: NDArray[np.int64], rows: int) -> NDArray[np.float64]:
    """Each throw's chance, added to the row that it picks in its own column."""
    columns = picks.shape[1]
    cells = (picks * columns + np.arange(columns)).ravel()
    sums = np.bincount(cells, chances.ravel(), rows * columns)
    return sums.astype(np.float64, copy=False).reshape(rows, columns)
