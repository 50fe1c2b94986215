"""A total, split into par, luck and points given away."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.rules.game import Game, Hinted, Left, Rolled, Scored, TimedOut
from doorserver.rules.rulesets import RULESETS, YACHTZEE
from doorserver.solver.advice import choices
from doorserver.solver.bots import decide
from doorserver.solver.review import review
from tests.solver.games import carry_out, faces, roll


def careless_game(rules, seats, chance, leaving):
    game, events = Game.new(rules, seats), []
    while not game.over:
        if chance.random() < leaving:
            seat = chance.choice(list(filter(game.playing, range(seats))))
            event = Left(seat, chance.choice(["resigned", "forfeited"]))
        elif chance.random() < 0.1:
            event = chance.choice([TimedOut, Hinted])(game.seat)
        elif not game.dice:
            event = roll(game, chance)
        elif game.rolls_left and chance.random() < 0.6:
            event = roll(game, chance, frozenset(chance.sample(range(5), chance.randrange(5))))
        else:
            event = Scored(game.seat, *chance.choice(list(game.options.items())))
        game = game.apply(event)
        events.append(event)
    return game, events


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    name=st.sampled_from(list(RULESETS)),
    seats=st.integers(1, 4),
    seed=st.integers(0, 2**32),
    leaving=st.sampled_from([0, 0.02, 0.3]),
)
def test_par_luck_and_points_given_away_add_up_exactly(tables, name, seats, seed, leaving):
    game, events = careless_game(RULESETS[name], seats, random.Random(seed), leaving)
    for card, split in zip(game.cards, review(tables[name], seats, events), strict=True):
        assert split.par + split.luck - split.given_away == split.total == card.total
        par, luck, given_away = (round(part * 10) for part in split.rounded())
        assert par + luck - given_away == card.total * 10
        assert luck / 10 == pytest.approx(split.luck, abs=0.11)
        assert all(decision.cost >= 0 for decision in split.decisions)
        assert split.unplayed == 0 if card.complete else split.unplayed >= 0


def test_perfect_play_gives_nothing_away_and_its_extra_hundreds_are_luck(tables):
    values, chance = tables["yachtzee"], random.Random(1)
    game, events = Game.new(YACHTZEE, 1), []
    while not game.over:
        if game.dice:
            events.append(carry_out(decide("perfect", values, game), game, chance))
        else:
            events.append(roll(game, chance))
        game = game.apply(events[-1])
    (split,) = review(values, 1, events)
    assert game.card.extra >= 200
    assert (split.given_away, split.par + split.luck) == (0, game.card.total)
    assert all(decision.best is decision.chosen for decision in split.decisions)


def test_a_mistake_is_shown_with_its_cost_and_the_better_move(tables):
    values, dice = tables["yachtzee"], faces("23456")
    events = [Rolled(0, dice), Scored(0, "chance", 20)]
    worth = {c.label: c.value for c in choices(values, Game.new(YACHTZEE, 1).card, dice, 2)}
    mine, other = review(values, 2, events)
    (slip,) = mine.decisions
    assert (slip.event, slip.game.round, slip.game.dice, slip.game.rolls_left) == (1, 1, dice, 2)
    assert (slip.chosen.label, slip.best.label) == ("score chance", "score large_straight")
    assert slip.cost == pytest.approx(worth["score large_straight"] - worth["score chance"])
    assert mine.luck == pytest.approx(worth["score large_straight"] - values.par)
    assert (other.luck, other.decisions) == (0, ())


def test_only_the_choices_made_after_the_clock_ran_out_are_marked(tables):
    dice = faces("35336")
    again = Rolled(0, dice, frozenset({0, 2, 3}))
    score = Scored(0, "threes", 9)
    events = [Rolled(0, dice), again, TimedOut(0), score, Rolled(0, dice), again]
    (split,) = review(tables["yachtzee"], 1, events)
    assert [(made.chosen.label, made.game.late) for made in split.decisions] == [
        ("keep 333", False),
        ("score threes", True),
        ("keep 333", False),
    ]


def test_resigning_at_once_gives_away_all_of_par(tables):
    (split,) = review(tables["yachtzee"], 1, [Left(0, "resigned")])
    assert (split.total, split.luck, split.unplayed) == (0, 0, split.given_away)
    assert split.rounded() == (254.6, 0, 254.6)
