"""A finished game: each total as par, luck and points given away, and how the game was won.

A seat's expected final total starts at par and ends at its total. Only two things move it: a
roll, which is luck, and a choice short of the best, which gives points away.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from attrs import frozen

from doorserver.model.coaching import Grade, Habit, habit_of
from doorserver.rules.game import Event, Game, Rolled, Scored
from doorserver.solver.advice import Choice, Worths, perfect_turn
from doorserver.solver.tables import Values
from doorserver.solver.winning import rivals_in, win_chances, winning_turn

_GRAIN = 2.0**-30  # whole multiples of this add and subtract with no rounding


@frozen
class Decision:
    """A choice that a player made, beside the best one."""

    event: int  # the index of the roll or score that carried the choice out
    game: Game  # as it was before that
    chosen: Choice
    best: Choice  # `chosen` itself, if nothing was better
    cost: float
    # The chance to win after `chosen` and after `best`, if there is a rival and a cost.
    wins: tuple[float, float] = (0, 0)

    @property
    def grade(self) -> Grade:
        return Grade.GAMBLE if self.wins[0] > self.wins[1] else Grade.for_cost(self.cost)

    @property
    def habit(self) -> Habit:
        return habit_of(self.game.card, self.game.dice, self.chosen.what, self.best.what)


@frozen
class Review:
    """One seat's game, as par, luck and points given away."""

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

    @property
    def accuracy(self) -> int | None:
        """The percentage of par that the choices kept, over the rounds played, if any were."""
        if not self.decisions:
            return None
        last = self.decisions[-1].game
        par = self.par * last.round / len(last.rules.boxes)
        lost = sum(decision.cost for decision in self.decisions if decision.grade.is_short)
        return max(0, int(100 * (1 - lost / par)))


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
            decision = _decision(values, index, before, event, worths)
            decisions[seat].append(decision)
            expected[seat] = _grained(decision.chosen.value)
        if isinstance(event, Rolled):
            worths = perfect_turn(values, game.card).worths(game.dice, game.rolls_left)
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


def _decision(
    values: Values, index: int, game: Game, event: Rolled | Scored, worths: Worths
) -> Decision:
    if isinstance(event, Scored):
        chosen = Choice.of(event.box, worths)
    else:
        chosen = Choice.of(tuple(sorted(game.dice[slot] for slot in event.held)), worths)
    top = max(worths, key=worths.__getitem__)
    best = Choice.of(top, worths) if worths[top] > chosen.value else chosen
    cost = _grained(best.value) - _grained(chosen.value)
    if Grade.for_cost(cost) is Grade.BEST or not (rivals := rivals_in(game)):
        return Decision(index, game, chosen, best, cost)
    wins = winning_turn(values, game.card, rivals).worths(game.dice, game.rolls_left)
    return Decision(index, game, chosen, best, cost, (wins[chosen.what], wins[best.what]))


def _grained(value: float) -> float:
    return round(value / _GRAIN) * _GRAIN


class TurningPoint(NamedTuple):
    """The turn that did most for the winner; in a draw, for the first of them."""

    turn: int  # the index of the chances that follow it
    winner: int
    cause: Literal["luck", "choice", "leaving"]
    seat: int  # whose luck, choice or leaving it was
    decision: Decision | None  # the choice that cost most; or for luck, the score
    is_gain: bool = False  # to that seat


class Contest(NamedTuple):
    """How a game was won. It is empty for a game of one seat."""

    chances: tuple[tuple[float, ...], ...]  # each seat's, at the start and after every turn
    turning_point: TurningPoint | None  # None if no turn moved them


def contest(values: Values, events: Sequence[Event], reviews: Sequence[Review]) -> Contest:
    """Work out how a game was won. The last chances are its result, even if a leaver ended it."""
    if len(reviews) == 1:
        return Contest((), None)
    game = Game.new(values.rules, len(reviews))
    stages, turns = [game], []
    decisions = {decision.event: decision for review in reviews for decision in review.decisions}
    turn: list[Decision] = []
    for index, event in enumerate(events):
        game = game.apply(event)
        if index in decisions:
            turn.append(decisions[index])
        if isinstance(event, Scored):
            stages.append(game)
            turns.append([decision for decision in turn if decision.game.seat == event.seat])
            turn = []
    if turns:
        stages[-1] = game
    chances = tuple(_chances(values, stage) for stage in stages)
    winner = game.places.index(1)
    gains = {at: chances[at][winner] - chances[at - 1][winner] for at in range(1, len(chances))}
    at = max(gains, key=gains.__getitem__, default=0)
    if not at or gains[at] <= 0:
        return Contest(chances, None)
    if leavers := stages[at].gone[len(stages[at - 1].gone) :]:
        return Contest(chances, TurningPoint(at, winner, "leaving", leavers[-1], None))
    made = turns[at - 1]
    seat, costliest = made[-1].game.seat, max(made, key=_harm)
    fall = chances[at - 1][seat] - chances[at][seat]
    if seat != winner and 0 < fall <= 2 * sum(map(_harm, made)):
        return Contest(chances, TurningPoint(at, winner, "choice", seat, costliest))
    return Contest(chances, TurningPoint(at, winner, "luck", seat, made[-1], fall < 0))


def _harm(decision: Decision) -> float:
    """What a choice took from the chooser's chance to win."""
    return decision.wins[1] - decision.wins[0]


def _chances(values: Values, game: Game) -> tuple[float, ...]:
    if game.over:
        return tuple((place == 1) / game.places.count(1) for place in game.places)
    return win_chances(values, game.cards, game.gone)
