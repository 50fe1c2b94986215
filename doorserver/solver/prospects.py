"""Where a choice leads, with perfect play after it: this turn's outcomes, and the bonus."""

from typing import NamedTuple

import numpy as np

from doorserver.rules.card import Card
from doorserver.rules.rulesets import Box, Dice
from doorserver.solver.advice import Choice
from doorserver.solver.lattice import Floats
from doorserver.solver.tables import Values
from doorserver.solver.turn import perfect_turn


class Outcome(NamedTuple):
    """One way for the turn to end."""

    box: Box
    points: int
    extra: int  # for a further five alike
    chance: float
    value: float  # the expected final total, after it


class Prospect(NamedTuple):
    choice: Choice
    outcomes: tuple[Outcome, ...]  # the likeliest first
    points: float  # of this turn, on average
    bonus: float  # the chance of ending the game with it


def prospect(values: Values, card: Card, dice: Dice, rolls_left: int, choice: Choice) -> Prospect:
    space, rules = values.space, values.rules
    odds: Floats = np.zeros(len(space.endings))
    if choice.box:
        odds[space.endings_of(card, dice)[choice.box]] = 1
    else:
        odds = perfect_turn(values, card).odds(choice.keep or (), rolls_left)
    state = space.state(card)
    lower, top = divmod(state, len(space.tops))
    after, gain = space.steps(state)
    endings = np.flatnonzero(odds)
    chances, after, extra = odds[endings], after[endings], space.lower_gain[lower, endings]
    worths = values.future[after].astype(np.float64) + gain[endings] + card.total
    outcomes = []
    for at, (place, points, *_) in enumerate(space.endings[ending] for ending in endings):
        figures = extra.item(at), chances.item(at), worths.item(at)
        outcomes.append(Outcome(rules.boxes[place], points, *figures))
    mean = sum(it.chance * (it.points + it.extra) for it in outcomes)
    wins_it = space.top_gain[top, endings] > space.points[endings]
    bonus = float(np.sum(chances * (values.bonus[after] + wins_it)))
    outcomes.sort(key=lambda it: -it.chance)
    return Prospect(choice, tuple(outcomes), mean, 1.0 if card.bonus else bonus)
