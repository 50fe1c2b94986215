"""The solve: every state's expected future points, from the full card back to the blank one.

A batch of states goes through a turn together, one column each, in arrays that fit the cache.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from doorserver.rules.rulesets import FACES, ROLLS
from doorserver.solver.lattice import KEEPS, PLACE, THROWS, TIERS, Floats, Indices
from doorserver.solver.states import Space

Block = NDArray[np.float32]
Number = TypeVar("Number", np.float32, np.int64)
COLUMNS = 256


class Maxima:
    """Makes each row the maximum of its own list of source rows."""

    def __init__(self, sources: Sequence[Sequence[int]]) -> None:
        # With the longest lists first, the n-th pass covers a prefix and wastes nothing.
        order = sorted(range(len(sources)), key=lambda row: -len(sources[row]))
        self._passes = [
            np.array([sources[row][depth] for row in order if depth < len(sources[row])])
            for depth in range(len(sources[order[0]]))
        ]
        self._back = None if order == sorted(order) else np.argsort(order)

    def raise_to(self, rows: NDArray[Number], source: NDArray[Number], skip: int = 0) -> None:
        """Lift `rows`, whose lists must have been given longest first, to their sources."""
        for picks in self._passes[skip:]:
            part = rows[: len(picks)]
            np.maximum(part, source.take(picks, axis=0), out=part)

    def __call__(self, source: NDArray[Number]) -> NDArray[Number]:
        rows = source.take(self._passes[0], axis=0)
        self.raise_to(rows, source, skip=1)
        return rows if self._back is None else rows.take(self._back, axis=0)


def _one_more(tier: slice) -> Indices:
    """For each face, the keep that each of the tier's becomes with it."""
    return np.array([[PLACE[tuple(sorted((*it, face)))] for it in KEEPS[tier]] for face in FACES])


def _one_fewer(tier: slice) -> Maxima:
    return Maxima(
        [
            sorted({PLACE[keep[:slot] + keep[slot + 1 :]] for slot in range(len(keep))})
            for keep in KEEPS[tier]
        ]
    )


_MEANS = [(tier, _one_more(tier)) for tier in TIERS[1:]]
_CHOICES = [(tier, _one_fewer(tier)) for tier in reversed(TIERS[:-1])]


def roll(keeps: Floats) -> None:
    """From the throws' worth, fill in each smaller keep's: the mean over one more die."""
    # As a matrix product this is nearly all zeros, and ten times as slow with a poor BLAS.
    for tier, fuller in _MEANS:
        total = keeps.take(fuller[0], axis=0)
        for places in fuller[1:]:
            total += keeps.take(places, axis=0)
        np.divide(total, len(FACES), out=keeps[tier])


def unroll(keeps: Floats) -> Floats:
    """From the chance of holding each keep, which is overwritten, the chance of each throw."""
    for tier, fuller in reversed(_MEANS):
        share = keeps[tier] / len(FACES)
        for places in fuller:  # one face never takes two keeps to the same place
            keeps[places] += share
    return keeps[: len(THROWS)]


def choose(keeps: NDArray[Number]) -> None:
    """Give each keep the worth of the best keep within it: the maximum over one die fewer."""
    for tier, maxima in _CHOICES:
        maxima.raise_to(keeps[tier], keeps)


def batches(space: Space, most_open: int) -> Iterator[tuple[Indices, Indices]]:
    for lowers, tops in space.layers(most_open):
        for some_tops in np.array_split(tops, -(-len(tops) // COLUMNS)):
            step = COLUMNS // len(some_tops)
            for start in range(0, len(lowers), step):
                yield lowers[start : start + step], some_tops


def solve(space: Space, progress: Callable[[float], None]) -> Block:
    """The points still to come in each state, and last a minus infinity for barred endings."""
    future = np.zeros(space.size + 1, np.float32)
    future[-1] = -np.inf
    # Points never hurt, so one row, the best box to waste, stands for every zero of a throw.
    zeros = [n for n, ending in enumerate(space.endings) if not ending.points and not ending.alike]
    waste = len(space.endings)
    score = Maxima(
        [
            endings
            if space.endings[endings[0]].alike
            else [waste, *(ending for ending in endings if ending not in zeros)]
            for endings in space.by_throw
        ]
    )
    top_next, lower_next = space.top_next.T.astype(np.intp), space.lower_next.T.astype(np.intp)
    top_gain, lower_gain = (
        gain.T.astype(np.float32) for gain in (space.top_gain, space.lower_gain)
    )
    done = 0
    for lowers, tops in batches(space, len(space.rules.boxes)):
        states = (lowers[:, None] * len(space.tops) + tops).ravel()
        after = lower_next[:, lowers, None] + top_next[:, None, tops]
        gain = lower_gain[:, lowers, None] + top_gain[:, None, tops]
        worth = np.empty((waste + 1, len(states)), np.float32)
        future.take(after.reshape(waste, -1), mode="clip", out=worth[:waste])
        worth[:waste] += gain.reshape(waste, -1)
        worth[waste] = worth[zeros].max(axis=0)
        keeps = np.empty((len(KEEPS), len(states)), np.float32)
        keeps[: len(THROWS)] = score(worth)
        for _ in range(ROLLS - 1):
            roll(keeps)
            choose(keeps)
        roll(keeps)
        future[states] = keeps[-1]
        done += len(states)
        progress(done / space.size)
    return future
