"""`python -m tools.par` works out what perfect play averages in each box, for `model/par.py`.

The figures are exact, and not simulated. The chance of reaching each of the solver's states is
followed from the blank card to the full one, and each way of ending a turn there adds its points,
times its chance, to its box.
"""

import numpy as np

from doorserver.model.par import BONUS, EXTRA
from doorserver.rules.card import Card
from doorserver.rules.rulesets import RULESETS
from doorserver.solver.endgame import _odds
from doorserver.solver.states import space_of
from doorserver.solver.sweep import Maxima, batches, solve


def averages(space, future):
    """By box, and then for the bonus and the extra where the rules have them."""
    rules, score = space.rules, Maxima(space.by_throw)
    reached = np.zeros(space.size + 1)
    reached[space.state(Card.blank(rules))] = 1
    endings, bonus, extra = np.zeros(len(space.endings)), 0.0, 0.0
    for lowers, tops in reversed(list(batches(space, len(rules.boxes)))):
        states = (lowers[:, None] * len(space.tops) + tops).ravel()
        states = states[reached[states] > 0]
        if not len(states):
            continue
        after, gain = (steps.T.astype(np.intp) for steps in space.steps(states))
        chances = _odds(future.take(after, mode="clip") + gain, score) * reached[states]
        np.add.at(reached, np.minimum(after, space.size), chances)
        lower, top = divmod(states, len(space.tops))
        endings += chances.sum(axis=1)
        bonus += (chances.T * (space.top_gain[top] - space.points)).sum()
        extra += (chances.T * space.lower_gain[lower]).sum()
    boxes = np.bincount([it.place for it in space.endings], endings * space.points)
    found = dict(zip(rules.index, boxes, strict=True))
    found |= {name: points for name, points in ((BONUS, bonus), (EXTRA, extra)) if points}
    return {name: round(float(points), 3) for name, points in found.items()}


def main():
    for rules in RULESETS.values():
        space = space_of(rules)
        print(
            f'"{rules.id}": {averages(space, solve(space, lambda fraction: None)[0])},', flush=True
        )


if __name__ == "__main__":
    main()
