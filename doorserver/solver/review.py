"""A game's totals, each split into par, luck and points given away.

A seat's expected final total starts at par and ends at its total. Only two things move it: a
roll, which is luck, and a choice short of the best, which gives points away.
"""

from collections.abc import Sequence

from attrs import frozen

from doorserver.rules.events import Event, Rolled, Scored
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Dice
from doorserver.solver.advice import Choice, Worths, worths_of
from doorserver.solver.tables import Values

_GRAIN = 2.0**-30  # whole multiples of this add and subtract with no rounding


@frozen
class Decision:
    event: int  # the index of the roll or score that carried the choice out
    round: int
    dice: Dice
    rolls_left: int
    chosen: Choice
    best: Choice  # `chosen` itself, if nothing was better
    cost: float
    timed_out: bool = False  # made for the seat, which still bears the cost


@frozen
class Review:
    total: int
    par: float
    luck: float
    given_away: float  # the decisions' costs, and `unplayed`
    decisions: tuple[Decision, ...]
    unplayed: float = 0.0  # what a card left unfinished could still have expected

    def rounded(self) -> tuple[float, float, float]:
        """Par, luck and points given away in tenths that add up. Luck takes the rounding."""
        par, given_away = round(self.par * 10), round(self.given_away * 10)
        return par / 10, (self.total * 10 - par + given_away) / 10, given_away / 10


def review(values: Values, seats: int, events: Sequence[Event]) -> tuple[Review, ...]:
    """A review for each seat."""
    game = Game.new(values.rules, seats)
    par = _grained(values.par)
    expected = [par] * seats
    luck = [0.0] * seats
    decisions: list[list[Decision]] = [[] for _ in range(seats)]
    worths: Worths = {}  # of the choices that the last roll left
    for index, event in enumerate(events):
        before, game, seat = game, game.apply(event), event.seat
        if isinstance(event, Rolled | Scored) and before.dice:
            decision = _decision(index, before, event, worths)
            decisions[seat].append(decision)
            expected[seat] = _grained(decision.chosen.value)
        if isinstance(event, Rolled):
            worths = worths_of(values, game.card, game.dice, game.rolls_left)
            now = _grained(max(worths.values()))
            luck[seat] += now - expected[seat]
            expected[seat] = now
    reviews = []
    for seat, card in enumerate(game.cards):
        unplayed = expected[seat] - card.total
        given_away = sum(decision.cost for decision in decisions[seat]) + unplayed
        made = tuple(decisions[seat])
        reviews.append(Review(card.total, par, luck[seat], given_away, made, unplayed))
    return tuple(reviews)


def _decision(index: int, game: Game, event: Rolled | Scored, worths: Worths) -> Decision:
    if isinstance(event, Scored):
        chosen = Choice.of(event.box, worths)
    else:
        chosen = Choice.of(tuple(sorted(game.dice[slot] for slot in event.held)), worths)
    top = max(worths, key=worths.__getitem__)
    best = Choice.of(top, worths) if worths[top] > chosen.value else chosen
    cost = _grained(best.value) - _grained(chosen.value)
    return Decision(index, game.round, game.dice, game.rolls_left, chosen, best, cost, game.late)


def _grained(value: float) -> float:
    return round(value / _GRAIN) * _GRAIN
