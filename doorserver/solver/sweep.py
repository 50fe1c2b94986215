"""The solve: every state's expected future points, from the full card back to the blank one.

A batch of states goes through a turn together, one column each, in arrays that fit the cache.

Each worth is the high half of a 64-bit pair, whose low half is the chance of winning the bonus.
Means are taken of the halves, as floats. Maxima are taken of the pairs, as integers, which sort as
their worths do: so the chance follows the best choices, without their being looked up.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from doorserver.rules.rulesets import FACES, ROLLS
from doorserver.solver.states import KEEPS, PLACE, THROWS, TIERS, Floats, Indices, Space

Block = NDArray[np.float32]
Pairs = NDArray[np.int64]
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

    def raise_to(self, rows: Pairs, source: Pairs, skip: int = 0) -> None:
        """Lift `rows`, whose lists must have been given longest first, to their sources."""
        for picks in self._passes[skip:]:
            part = rows[: len(picks)]
            np.maximum(part, source.take(picks, axis=0), out=part)

    def __call__(self, source: Pairs) -> Pairs:
        rows = source.take(self._passes[0], axis=0)
        self.raise_to(rows, source, skip=1)
        return rows if self._back is None else rows.take(self._back, axis=0)


def _one_more(tier: slice) -> Indices:
    """For each face, the keep that each of the tier's becomes with it."""
    return np.array(
        [[PLACE[tuple(sorted((*keep, face)))] for keep in KEEPS[tier]] for face in FACES]
    )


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


def choose(keeps: Pairs) -> None:
    """Give each keep the worth of the best keep within it: the maximum over one die fewer."""
    for tier, maxima in _CHOICES:
        maxima.raise_to(keeps[tier], keeps)


def batches(space: Space, most_open: int) -> Iterator[tuple[Indices, Indices]]:
    for lowers, tops in space.layers(most_open):
        for some_tops in np.array_split(tops, -(-len(tops) // COLUMNS)):
            step = COLUMNS // len(some_tops)
            for start in range(0, len(lowers), step):
                yield lowers[start : start + step], some_tops


def solve(space: Space, progress: Callable[[float], None]) -> tuple[Block, Block]:
    """For each state, the points still to come, and the chance that the bonus is among them.

    After the last state comes one for barred endings, whose points are minus infinity.
    """
    future = _paired(np.append(np.zeros(space.size), -np.inf), 0)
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
    top_gain = _paired(space.top_gain.T, (space.top_gain > space.points).T)
    lower_gain = _paired(space.lower_gain.T, 0)
    done = 0
    for lowers, tops in batches(space, len(space.rules.boxes)):
        states = (lowers[:, None] * len(space.tops) + tops).ravel()
        after = lower_next[:, lowers, None] + top_next[:, None, tops]
        gain = _halves(top_gain.take(tops, axis=1))[:, None]
        gain = gain + _halves(lower_gain[:, lowers, None].repeat(len(tops), axis=2))
        worth = np.empty((waste + 1, len(states)), np.int64)
        future.take(after.reshape(waste, -1), mode="clip", out=worth[:waste])
        _halves(worth)[:waste] += gain.reshape(waste, -1)
        worth[waste] = worth[zeros].max(axis=0)
        keeps = np.empty((len(KEEPS), len(states)), np.int64)
        keeps[: len(THROWS)] = score(worth)
        for _ in range(ROLLS - 1):
            roll(_halves(keeps))
            choose(keeps)
        roll(_halves(keeps))
        future[states] = keeps[-1]
        done += len(states)
        progress(done / space.size)
    return _halves(future)[1::2].copy(), _halves(future)[::2].copy()


def _paired(worth: NDArray[np.number], chance: ArrayLike) -> Pairs:
    halves = np.empty((*worth.shape, 2), "<f4")
    halves[..., 0], halves[..., 1] = chance, worth
    return halves.view("<i8")[..., 0]


def _halves(pairs: Pairs) -> Block:
    return pairs.view(np.float32)
