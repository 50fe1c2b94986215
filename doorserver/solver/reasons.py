"""Why one choice is better than another. Every sentence is made from the figures of the two.

The gap between their values has three parts: this turn's points, the bonus, and what is left for
later turns. The reason names the widest, unless one outcome of the turn explains the gap as well.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from doorserver.model.coaching import Grade, Odds, Why, percent
from doorserver.model.par import AVERAGES
from doorserver.rules.card import Card
from doorserver.rules.game import Game
from doorserver.rules.rulesets import DICE, FACES, Box, Dice
from doorserver.solver.advice import Choice, perfect_turn
from doorserver.solver.states import Floats
from doorserver.solver.tables import Values
from doorserver.text import capitalised, spaced

_TELLING = 0.05  # how much likelier an outcome must be, to be the reason
_VIVID = 2  # an outcome is easier to picture than an average, and so weighs this much more
_STRAIGHTS = ("small_straight", "large_straight")
_WINDFALL = 1.2  # times a box's average, from which its points are worth taking now
_USUAL_UNTIL = 6  # open boxes; with fewer, a whole game's averages would mislead


class Outcome(NamedTuple):
    """One way for the turn to end."""

    box: Box
    points: int
    extra: int  # for a further five alike
    chance: float
    value: float  # the expected final total, after it


class Prospect(NamedTuple):
    """What a choice may lead to, with the best play after it."""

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
    mean = sum(outcome.chance * (outcome.points + outcome.extra) for outcome in outcomes)
    wins_it = space.top_gain[top, endings] > space.points[endings]
    bonus = float(np.sum(chances * (values.bonus[after] + wins_it)))
    outcomes.sort(key=lambda outcome: -outcome.chance)
    return Prospect(choice, tuple(outcomes), mean, 1.0 if card.bonus else bonus)


class _Group(NamedTuple):
    """Outcomes that a player would take as one."""

    label: str
    phrase: str  # what a choice does, when it comes to this
    is_welcome: bool = True
    meets_quota: bool = False  # three or more of a face, in its top box
    is_straight: bool = False


class _Reason(NamedTuple):
    weight: float  # the points of the gap that it accounts for
    sentence: str
    groups: Sequence[_Group] = ()  # that it speaks of


class _Side:
    """One of the two choices: its figures, and the words for it."""

    def __init__(self, card: Card, prospect: Prospect) -> None:
        self.choice, self.outcomes, self.points, self.bonus = prospect
        self.groups: dict[_Group, list[Outcome]] = defaultdict(list)
        for outcome in self.outcomes:
            self.groups[_group_of(outcome)].append(outcome)
        self.box = card.rules.box(self.choice.box) if self.choice.box else None
        if self.box:
            self.name = f"taking {self.outcomes[0].points} in {self.box.label}"
            self.heading = self.box.label
        elif faces := spaced(self.choice.keep or ()):
            self.name, self.heading = f"keeping {faces}", f"keep {faces}"
        else:
            self.name, self.heading = "rolling all five", "roll all"

    def chance(self, *groups: _Group) -> float:
        return sum(outcome.chance for group in groups for outcome in self.groups.get(group, ()))


def why(values: Values, game: Game, *pair: Choice) -> Why:
    """Explain the gap between a pair of choices, of which the better comes first."""
    card, dice, rolls_left = game.card, game.dice, game.rolls_left
    better, other = (_Side(card, prospect(values, card, dice, rolls_left, one)) for one in pair)
    _, sentence, named = _reason(card, better, other)
    groups = [] if better.box and other.box else list(better.groups | other.groups)
    odds = {group: Odds(group.label, better.chance(group), other.chance(group)) for group in groups}
    groups.sort(key=lambda group: (group not in named, -max(odds[group].better, odds[group].other)))
    outcomes = tuple(odds[group] for group in groups)
    is_in_doubt = card.bonus_is_open and round(max(better.bonus, other.bonus), 2)
    bonus = Odds("Top bonus", better.bonus, other.bonus) if is_in_doubt else None
    return Why(capitalised(sentence), better.heading, other.heading, outcomes, bonus)


def _group_of(outcome: Outcome) -> _Group:
    box = outcome.box
    if outcome.extra:
        return _Group(f"Extra {outcome.extra}", f"earns the extra {outcome.extra} for five alike")
    if not outcome.points:
        return _Group("A zero", "ends in a zero", is_welcome=False)
    if box.id == "chance":
        return _Group(box.label, f"uses up {box.label}", is_welcome=False)
    if not box.quota:
        return _Group(box.label, f"fills {box.label}", is_straight=box.id in _STRAIGHTS)
    if outcome.points >= box.quota:
        return _Group(f"{box.label}, 3+", f"fills {box.label} with three or more", meets_quota=True)
    return _Group(f"{box.label}, 1-2", f"spends {box.label} on one or two", is_welcome=False)


def _reason(card: Card, better: _Side, other: _Side) -> _Reason:
    gap = better.choice.value - other.choice.value
    if Grade.for_cost(gap) is Grade.BEST:
        return _Reason(0, "The two are as good as each other.")
    now, bonus = better.points - other.points, card.rules.bonus * (better.bonus - other.bonus)
    if 2 * now >= gap and _rolls_for_free(card, better, other):
        floor = f"{other.heading} would still pay at least {other.outcomes[0].points}"
        return _Reason(gap, f"Another roll is free: after {better.name}, {floor}.")
    if not any(outcome.box.quota for outcome in better.outcomes + other.outcomes):
        bonus = 0  # it is then only a consequence of which box is left for later
    later = gap - now - bonus
    reasons = [*_likelier(better, other, welcome=True), *_likelier(other, better, welcome=False)]
    if percent(better.bonus) != percent(other.bonus) and bonus > 0:
        chances = (f"{percent(side.bonus)} after {side.name}" for side in (better, other))
        reasons.append(_Reason(bonus, f"The chance of the bonus is {', and '.join(chances)}."))
    if round(now, 1) > 0:
        reasons.append(_Reason(now + min(0, later), _pays_more(better, other)))
    if round(later, 1) > 0 and round(gap - now, 1) > 0:
        reasons.append(_Reason(later + min(0, now), _leaves_more(card, better, other)))
    close = _Reason(0, f"It is close: {better.name} averages {_figure(gap)} more over the game.")
    return max(reasons, key=lambda reason: reason.weight, default=close)


def _rolls_for_free(card: Card, better: _Side, other: _Side) -> bool:
    """Whether the better choice is a roll, after which the other's box cannot pay less."""
    keep, box, points = better.choice.keep, other.choice.box, other.outcomes[0].points
    if not (keep and box and points):
        return False
    rests = combinations_with_replacement(FACES, DICE - len(keep))
    return all(card.options(keep + rest).get(box, 0) >= points for rest in rests)


def _likelier(side: _Side, rival: _Side, welcome: bool) -> Iterator[_Reason]:
    """The outcomes of that kind to which a roll leads more often than the rival choice does."""
    middle = (side.choice.value + rival.choice.value) / 2
    aims = {group.phrase: [group] for group in side.groups}
    if len(straights := [group for group in side.groups if group.is_straight]) > 1:
        aims["fills one of the straights"] = straights
    for phrase, groups in aims.items():
        group, chance, theirs = groups[0], side.chance(*groups), rival.chance(*groups)
        outcomes = (outcome for one in groups for outcome in side.groups[one])
        # Three of one face are no reason, if the rival makes three of another.
        alike = [one for one in rival.groups if one.meets_quota] if group.meets_quota else groups
        lead = chance - rival.chance(*alike)
        if side.box or group.is_welcome != welcome or lead < _TELLING:
            continue
        gain = sum(outcome.chance * outcome.value for outcome in outcomes) / chance - middle
        sentence = f"{side.name} {phrase} {percent(chance)} of the time"
        if not rival.box:
            rarely = f"only {percent(theirs)}".replace("only <", "under ") if theirs else "never"
            sentence += f"; {rival.name}, {rarely}"
        elif welcome:
            sentence += ", a chance that scoring now throws away"
        yield _Reason(_VIVID * lead * (gain if welcome else -gain), f"{sentence}.", groups)


def _pays_more(better: _Side, other: _Side) -> str:
    ours, theirs = _figure(better.points), _figure(other.points)
    if better.box and other.box:
        return f"{better.box.label} pays {ours} points, and {other.box.label} only {theirs}."
    if better.box:
        return f"{better.name} is sure; {other.name} averages only {theirs} this turn."
    if other.box:
        return f"{better.name} averages {ours} points this turn, which beats {other.name}."
    return f"{better.name} averages {ours} points this turn; {other.name}, only {theirs}."


def _leaves_more(card: Card, better: _Side, other: _Side) -> str:
    usual, now = AVERAGES[card.rules.id], better.points - other.points
    later = _figure(better.choice.value - other.choice.value - now)
    trade = f"{better.name} leaves {later} more for later turns"
    if round(now, 1) < 0:
        trade = f"{better.name} pays {_figure(-now)} less now, but {later} more later"
    is_early = card.points.count(None) >= _USUAL_UNTIL
    if is_early and other.box and other.points < round(usual[other.box.id]):
        return f"{other.box.label} is usually worth {usual[other.box.id]:.0f}, so save it: {trade}."
    if is_early and better.box and better.points > _WINDFALL * round(usual[better.box.id]):
        worth = f"{better.box.label} is usually worth only {usual[better.box.id]:.0f}"
        return f"{worth}, so fill it now: {trade}."
    if other.box:
        return f"{other.box.label} is worth saving: {trade}."
    return f"{other.name} tends to use up better boxes: {trade}."


def _figure(points: float) -> str:
    return f"{round(points, 1):g}"
