"""The chance to win, good gambles, and how a game was won."""

import random
from itertools import pairwise

import pytest

from doorserver.model.coaching import Grade
from doorserver.model.games import Person
from doorserver.rules.card import Card
from doorserver.rules.game import Left, Scored
from doorserver.rules.rulesets import RULESETS, YACHTZEE
from doorserver.screens.records.coaching import graph_of, verdict_on
from doorserver.solver.review import contest, review
from doorserver.solver.winning import win_chances
from tests.harness.careers import played
from tests.solver.games import late_card
from tests.solver.test_review import careless_game

PAIR = Person("Ann", 1), Person("Bob", 2, 1)
FIVE_ALIKE = 2_783_176 / 6**10  # in three rolls


def judged(values, events, seats=2):
    reviews = review(values, seats, events)
    return reviews, contest(values, events, reviews)


@pytest.mark.parametrize("name", RULESETS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_blank_cards_have_even_chances(tables, name, seats):
    cards = (Card.blank(RULESETS[name]),) * seats
    assert win_chances(tables[name], cards, ()) == pytest.approx([1 / seats] * seats)


@pytest.mark.parametrize(("lead", "chance"), [(49, FIVE_ALIKE), (50, FIVE_ALIKE / 2), (51, 0)])
def test_in_the_last_turn_the_chance_is_exact_and_a_draw_counts_half(tables, lead, chance):
    cards = late_card(total=lead), late_card("five_kind")
    assert win_chances(tables["yachtzee"], cards, ()) == pytest.approx([1 - chance, chance], 1e-3)


def test_whoever_has_left_has_no_chance_whatever_their_lead(tables):
    cards = late_card("ones", total=300), late_card("ones"), late_card("ones")
    assert win_chances(tables["yachtzee"], cards, (0,)) == pytest.approx([0, 0.5, 0.5])


@pytest.mark.parametrize("name", RULESETS)
def test_the_chances_run_from_even_to_the_result_one_for_each_turn(tables, name):
    chance = random.Random(1)
    for seats, leaving in ((2, 0), (4, 0), (2, 0.01), (3, 0.02), (2, 0.3), (4, 0.3)):
        game, events = careless_game(RULESETS[name], seats, chance, leaving)
        _, found = judged(tables[name], events, seats)
        assert len(found.chances) == 1 + sum(isinstance(it, Scored) for it in events)
        assert all(sum(it) == pytest.approx(1) and min(it) >= 0 for it in found.chances)
        if len(found.chances) > 1:
            assert found.chances[0] == pytest.approx([1 / seats] * seats)
            assert [it > 0 for it in found.chances[-1]] == [it == 1 for it in game.places]


def test_a_solo_game_has_no_chances_and_no_gambles(tables):
    _, events = careless_game(YACHTZEE, 1, random.Random(1), 0)
    (alone,), found = judged(tables["yachtzee"], events, 1)
    assert found == ((), None) and Grade.GAMBLE not in {it.grade for it in alone.decisions}


def test_who_plays_to_win_makes_good_gambles_and_no_mistakes(tables):
    values, gambles = tables["yachtzee"], []
    for seed in range(12):
        record = played(values, PAIR, seed, level="master")
        for seat in review(values, 2, record.events):
            assert {it.grade for it in seat.decisions} <= {Grade.BEST, Grade.GAMBLE}
            assert seat.accuracy == 100
            gambles += [it for it in seat.decisions if it.grade is Grade.GAMBLE]
    costliest = max(gambles, key=lambda it: it.cost)
    assert costliest.cost > 1 and costliest.wins[0] > costliest.wins[1]
    assert verdict_on(costliest).startswith("A good gamble: it raised the chance to win")


@pytest.mark.parametrize(
    ("cost", "grade"),
    [(0.04, "best"), (0.06, "fine"), (0.94, "fine"), (0.96, "slip"), (4.9, "slip"), (5, "blunder")],
)
def test_a_grade_follows_the_cost_as_it_is_shown(cost, grade):
    assert Grade.for_cost(cost).value == grade


def test_the_turning_point_is_named_as_luck_as_a_choice_or_as_a_leaving(tables):
    values, causes = tables["yachtzee"], set()
    for seed in range(30):
        record = played(values, PAIR, seed, level="easy")
        _, found = judged(values, record.events)
        point, game = found.turning_point, record.replayed()
        mine = [it[point.winner] for it in found.chances]
        gains = [after - before for before, after in pairwise(mine)]
        assert game.places[point.winner] == 1 and gains[point.turn - 1] == max(gains)
        assert point.seat == (point.turn - 1) % 2 == point.decision.game.seat
        story = graph_of(found, ["Ann", "Bob"], 0).story
        assert story.count(". ") == 1 and f"in round {(point.turn + 1) // 2} " in story
        cause = "good luck" if point.seat == point.winner else "bad luck"
        if point.cause == "choice":
            cause = "a choice"
            assert point.seat != point.winner and point.decision.grade.is_short
        assert f"The turning point was {cause}:" in story
        causes.add(cause)
    assert causes == {"good luck", "bad luck", "a choice"}

    events = played(values, PAIR).events
    scores = [at for at, it in enumerate(events) if isinstance(it, Scored)]
    rest = [it for it in events[scores[3] + 1 :] if it.seat == 0]
    _, found = judged(values, [*events[: scores[3] + 1], Left(1, "resigned"), *rest])
    assert (
        "The turning point was when Bob left: Ann went" in graph_of(found, ["Ann", "Bob"], 0).story
    )
