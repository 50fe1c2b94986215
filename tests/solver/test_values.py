"""The solved values, against independent solvers."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

from bench import solver_plain
from doorserver.rules.card import Card
from doorserver.rules.rulesets import RULESETS, YACHTZEE
from doorserver.solver.advice import Choice, choices
from doorserver.solver.endgame import HORIZON, WIDTH
from doorserver.solver.tables import build
from tests.solver.games import card_with, faces, late_card

POSITIONS = Path(__file__).with_name("positions.jsonl")


@pytest.mark.parametrize(
    ("name", "par"),
    [("yachtzee", 254.5877), ("amiga", 253.9702), ("classic", 166.9551), ("yatzy", 248.44)],
)
def test_perfect_play_expects_the_known_score(tables, name, par):
    assert tables[name].par == pytest.approx(par, abs=0.0002)


def test_every_reference_position_has_the_same_choices_and_values(tables):
    positions = [json.loads(line) for line in POSITIONS.read_text().splitlines()]
    assert len(positions) == 100
    for known in positions:
        values = tables[known["rules"]]
        card = card_with(values.rules, **known["card"])
        ranked = choices(values, card, faces(known["dice"]), known["rolls_left"])
        found = {choice.label: choice.value for choice in ranked}
        assert found == pytest.approx(known["choices"], abs=0.002), known
        assert list(found.values()) == sorted(found.values(), reverse=True)


def test_a_new_ruleset_is_solved_from_its_data_as_the_plain_solver_does(tmp_path):
    lower = [YACHTZEE.box(name) for name in ("five_kind", "large_straight")]
    rules = evolve(YACHTZEE, id="short", boxes=(*YACHTZEE.boxes[:6], *lower), bonus=20, extra=70)
    values, plain = build(rules, tmp_path, lambda fraction: None), solver_plain.solve(rules)
    chance = random.Random(1)
    for _ in range(100):
        card = Card.blank(rules)
        while not card.complete:
            filled = sum(1 << n for n, points in enumerate(card.points) if points is not None)
            to_come = plain[filled, int(bool(card["five_kind"])), min(card.top, 63)]
            assert values.expected(card) == pytest.approx(card.total + to_come, abs=0.001)
            dice = tuple(chance.choices(range(1, 7), k=chance.choice([1, 5]))) * 5
            card = card.fill(chance.choice(list(card.options(dice[:5]))), dice[:5])


def test_a_keep_holds_the_leftmost_of_equal_faces():
    assert Choice((3, 3, 6), None, 0).held(faces("35336")) == {0, 2, 4}


@pytest.mark.parametrize("name", RULESETS)
def test_the_endgames_chances_average_to_the_solved_means(tables, name):
    values = tables[name]
    states = values.space.late(HORIZON)[::7]
    means = values.endgame.chances(states) @ np.arange(WIDTH)
    # Two or three extra 100s run past the last column, which costs such states a little.
    assert means == pytest.approx(values.future[states], abs=0.5 if values.rules.extra else 0.03)


def test_the_endgame_knows_the_chance_of_five_alike_in_three_rolls(tables):
    values = tables["yachtzee"]
    (chances,) = values.endgame.chances(np.array([values.space.state(late_card("five_kind"))]))
    assert list(np.flatnonzero(chances)) == [0, 50]
    assert chances[50] == pytest.approx(2_783_176 / 6**10, rel=0.001)
