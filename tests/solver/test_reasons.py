"""The odds of a choice against an enumeration, and each sentence against its position."""

import random
import re

import numpy as np
import pytest

from doorserver.model.coaching import Habit, habit_of, percent
from doorserver.model.par import AVERAGES
from doorserver.rules.card import Card
from doorserver.rules.game import Game
from doorserver.rules.rulesets import RULESETS, YACHTZEE
from doorserver.solver.advice import choices
from doorserver.solver.reasons import prospect, why
from tests.solver import brute
from tests.solver.games import card_with, carry_out, faces, position, roll

BLANK = Card.blank(YACHTZEE)


def positions(values, games):
    """Each with its ranked choices, from games that are played fairly well."""
    chance = random.Random(1)
    for _ in range(games):
        game = Game.new(values.rules, 1)
        while not game.over:
            if game.dice:
                ranked = choices(values, game.card, game.dice, game.rolls_left)
                yield game, ranked
                game = game.apply(carry_out(chance.choice(ranked[:2]), game, chance))
            else:
                game = game.apply(roll(game, chance))


def prospect_of(values, game, choice):
    return prospect(values, game.card, game.dice, game.rolls_left, choice)


def enumerated(values, game, keep, found):
    """Bounds on the chance of each outcome that was found, by its box, points and extra."""
    ends = [(it.box.id, it.points, it.extra) for it in found]

    def payoff(box, after):
        end = box, after[box], after.extra - game.card.extra
        return (np.array([float(it == end) for it in ends]),) * 2

    return brute.bounds(values, game.card, payoff, keep, game.rolls_left)


@pytest.mark.parametrize("name", RULESETS)
def test_the_odds_of_a_keep_agree_with_an_enumeration(tables, name):
    values, chance, exact = tables[name], random.Random(2), 0
    keeps = [(game, it) for game, ranked in positions(values, 2) for it in ranked if not it.box]
    for game, choice in chance.sample(keeps, 16):
        found = prospect_of(values, game, choice).outcomes
        least, most = enumerated(values, game, choice.keep, found)
        ends = [(it.box, it.points, it.extra) for it in found]
        odds = [
            sum(it.chance for it, at in zip(found, ends, strict=True) if at == end) for end in ends
        ]
        assert all(least - 1e-9 <= odds) and all(odds <= most + 1e-9), (game, choice)
        assert sum(it.chance for it in found) == pytest.approx(1)
        assert sum(it.chance * it.value for it in found) == pytest.approx(choice.value, abs=1e-3)
        exact += np.allclose(least, most)
    assert exact >= 10


@pytest.mark.parametrize("name", [name for name, rules in RULESETS.items() if rules.bonus])
def test_the_chance_of_the_bonus_agrees_with_an_enumeration(tables, name):
    values, rules = tables[name], RULESETS[name]
    lower = {box.id: 0 for box in rules.boxes[6:] if box.id != "chance"}
    card = card_with(rules, ones=2, twos=6, threes=9, fives=20, **lower)
    game = position([card], "44626", 2)
    for choice in choices(values, card, game.dice, 2):
        if choice.box:
            least, most = brute.bonus_bounds(values, card.fill(choice.box, game.dice))
        elif choice.keep in ((), (4, 4), (6, 6)):
            least, most = brute.bounds(
                values, card, lambda _, after: brute.bonus_bounds(values, after), choice.keep, 2
            )
            assert 0.1 < least < 0.9
        else:
            continue
        assert least - 1e-5 <= prospect_of(values, game, choice).bonus <= most + 1e-5
        assert most - least < 0.005


def explained(values, card, dice, rolls_left, better, other):
    game = position([card], dice, rolls_left)
    found = {it.label: it for it in choices(values, card, game.dice, rolls_left)}
    assert found[better].value >= found[other].value
    return why(values, game, found[better], found[other])


def test_two_rolls_at_an_open_straight_make_it_five_times_in_nine(tables):
    card = card_with(small_straight=30)
    said = explained(tables["yachtzee"], card, "23455", 2, "keep 2345", "keep 55")
    assert said.reason.startswith("Keeping 2 3 4 5 fills Large straight 56% of the time")
    assert (said.better, said.other) == ("keep 2 3 4 5", "keep 5 5")
    assert said.outcomes[0][:2] == ("Large straight", pytest.approx(5 / 9))


def test_a_box_that_is_spent_cheaply_is_said_to_be_worth_more_later(tables):
    said = explained(tables["yachtzee"], BLANK, "11246", 0, "score ones", "score chance")
    assert said.reason.startswith(
        "All dice is usually worth 22, so save it: taking 2 in Ones pays 12"
    )
    assert said.outcomes == () and said.bonus.cells == ("Top bonus", "58%", "57%")


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.001, "<1%"), (0.556, "56%"), (0.999, ">99%"), (1, "100%")]
)
def test_only_what_is_certain_is_shown_as_certain(chance, shown):
    assert percent(chance) == shown


class Claims:
    """Each kind of sentence has a method that checks it, with its pattern as the docstring."""

    def __init__(self, values, game, better, other):
        self.game, self.rules, self.gap = game, game.rules, better.value - other.value
        self.better, self.other = (prospect_of(values, game, it) for it in (better, other))
        self.outcomes = self.better.outcomes + self.other.outcomes
        self.now = self.better.points - self.other.points

    def check(self, sentence):
        kinds = (it for name, it in vars(Claims).items() if name.startswith("says_"))
        matches = ((it, re.fullmatch(it.__doc__, sentence, re.IGNORECASE)) for it in kinds)
        kind, match = next(it for it in matches if it[1])
        kind(self, *match.groups())
        return kind.__name__

    def side(self, name):
        (found,) = (it for it in (self.better, self.other) if self.name(it) == name.lower())
        return found

    def name(self, side):
        if side.choice.box:
            box = self.rules.box(side.choice.box)
            return f"taking {self.game.options[box.id]} in {box.label.lower()}"
        keep = side.choice.keep
        return f"keeping {' '.join(map(str, keep))}" if keep else "rolling all five"

    def share(self, side, deed):
        return percent(sum(it.chance for it in side.outcomes if self.does(it, deed)))

    def does(self, outcome, deed):
        box, face = outcome.box, self.rules.index[outcome.box.id] + 1
        if outcome.extra:
            return deed == f"earns the extra {outcome.extra} for five alike"
        if not outcome.points:
            return deed == "ends in a zero"
        if face <= 6:
            if outcome.points // face < 3:
                return deed == f"spends {box.label} on one or two"
            return deed == f"fills {box.label} with three or more"
        if deed == "fills one of the straights":
            return "straight" in box.id
        return deed in (f"fills {box.label}", f"uses up {box.label}")

    def says_equal(self):
        r"""The two are as good as each other\."""
        assert self.gap < 0.0501

    def says_close(self, name, more):
        r"""It is close: (.*) averages (.*) more over the game\."""
        assert self.side(name) is self.better and is_about(more, self.gap) and self.gap < 1

    def says_free(self, name, label, floor):
        r"""Another roll is free: after (.*), (.*) would still pay at least (\d+)\."""
        box, keep = self.other.choice.box, self.side(name).choice.keep
        assert label == self.rules.box(box).label
        worst = min(self.game.card.options(dice)[box] for dice in brute.rolls(keep))
        assert worst >= self.game.options[box] == int(floor)

    def says_bonus(self, ours, name, theirs, rival):
        r"""The chance of the bonus is (\S+) after (.*), and (\S+) after (.*)\."""
        assert (self.side(name), self.side(rival)) == (self.better, self.other)
        assert (ours, theirs) == (percent(self.better.bonus), percent(self.other.bonus))
        assert self.better.bonus > self.other.bonus
        assert any(self.rules.index[it.box.id] < 6 for it in self.outcomes)

    def says_likelier(self, name, deed, chance, rest):
        r"""(.*?) ((?:fills|earns|ends|uses|spends) .*) (\S+) of the time(.*)\."""
        side = self.side(name)
        rival = self.other if side is self.better else self.better
        assert chance == self.share(side, deed)
        assert (side is self.better) == deed.startswith(("fills", "earns"))
        theirs = self.share(rival, deed)
        if rest.startswith(";"):
            words = {"0%": "never", "<1%": "under 1%"}.get(theirs, f"only {theirs}")
            assert rest == f"; {self.name(rival)}, {words}"
        else:
            assert rival.choice.box and theirs == "0%"

    def says_pays(self, label, ours, rival, theirs):
        r"""(.*) pays (\d+) points?, and (.*) only (\d+)\."""
        boxes = [self.rules.box(it.choice.box).label for it in (self.better, self.other)]
        assert [label, rival] == boxes and self.now > 0
        assert (int(ours), int(theirs)) == (self.better.points, self.other.points)

    def says_sure(self, name, rival, theirs):
        r"""(.*) is sure; (.*) averages only (.*) this turn\."""
        assert (self.side(name), self.side(rival)) == (self.better, self.other)
        assert self.better.choice.box and is_about(theirs, self.other.points) and self.now > 0

    def says_averages(self, name, ours, rival, theirs):
        r"""(.*) averages (.*) points? this turn(?:, which beats|;) (.*?)(?:, only (.*))?\."""
        assert (self.side(name), self.side(rival)) == (self.better, self.other) and self.now > 0
        assert is_about(ours, self.better.points)
        assert not theirs or (is_about(theirs, self.other.points) and float(theirs) < float(ours))

    def says_save(self, label, usual, trade):
        r"""(.*) is (?:usually worth (\d+), so save it|worth saving): (.*)\."""
        box = self.other.choice.box
        assert label == self.rules.box(box).label
        assert not usual or int(usual) == round(AVERAGES[self.rules.id][box]) > self.other.points
        assert not usual or self.game.card.points.count(None) > 5
        self.trade(trade)

    def says_fill(self, label, usual, trade):
        r"""(.*) is usually worth only (\d+), so fill it now: (.*)\."""
        box = self.better.choice.box
        assert label == self.rules.box(box).label
        assert int(usual) == round(AVERAGES[self.rules.id][box]) < self.better.points
        self.trade(trade)

    def says_uses_up(self, name, trade):
        r"""(.*) tends to use up better boxes: (.*)\."""
        assert self.side(name) is self.other
        self.trade(trade)

    def trade(self, words):
        pattern = r"(.*) (?:pays (.*) less now, but|leaves) (.*) more (?:later|for later turns)"
        name, given_up, later = re.fullmatch(pattern, words).groups()
        assert self.side(name) is self.better and is_about(later, self.gap - self.now)
        assert is_about(given_up, -self.now) if given_up else self.now > -0.0501


def is_about(shown, exact):
    return abs(float(shown) - exact) < 0.0501


def test_every_kind_of_sentence_is_true_of_its_position(tables):
    seen, chance = set(), random.Random(3)
    for values in tables.values():
        for game, (best, *others) in positions(values, 8):
            for other in others[:2] + chance.sample(others, min(2, len(others))):
                said = why(values, game, best, other)
                seen.add(Claims(values, game, best, other).check(said.reason))
                assert values.rules.bonus or not said.bonus
                for most in (3, 12) if said.outcomes else ():
                    rows = [it for it in said.odds(most) if it is not said.bonus]
                    assert np.sum([it[1:] for it in rows], axis=0) == pytest.approx([1, 1])
                    assert len(said.odds(most)) <= most
    card = Card(
        RULESETS["yatzy"], (1, None, 6, 20, 15, 24, 12, 18, None, 8, 24, None, None, 50, 30)
    )
    game, values = position([card], "56111", 2), tables["yatzy"]
    pair = choices(values, card, game.dice, 2)[:2]  # as seldom, no one part makes the gap
    seen.add(Claims(values, game, *pair).check(why(values, game, *pair).reason))
    assert seen == {name for name in vars(Claims) if name.startswith("says_")}


@pytest.mark.parametrize(
    ("dice", "chosen", "better", "habit"),
    [
        ("11246", "chance", "ones", Habit.ALL_DICE),
        ("33356", "threes", (3, 3, 3), Habit.STOPPING),
        ("23456", (2, 3, 4, 5), "large_straight", Habit.ROLLING_ON),
        ("22356", "sixes", "twos", Habit.TOP_SHORT),
        ("22356", "five_kind", "ones", Habit.ZERO),
        ("44412", "three_kind", "fours", Habit.TOP_PASSED),
        ("11166", "three_kind", "full_house", Habit.WRONG_BOX),
        ("23466", (2, 3, 4), (6, 6), Habit.CHASING),
        ("23455", (5, 5), (2, 3, 4, 5), Habit.BREAKING),
        ("11662", (1, 1, 6, 6), (6, 6), Habit.TOO_MANY),
        ("66612", (6, 6), (6, 6, 6), Habit.TOO_FEW),
        ("11662", (1, 1), (6, 6), Habit.WRONG_DICE),
    ],
)
def test_a_mistake_is_put_down_to_a_habit(dice, chosen, better, habit):
    assert habit_of(BLANK, faces(dice), chosen, better) is habit
