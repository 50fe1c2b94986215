"""Bonuses, extra hundreds and the joker."""

import pytest

from doorserver.rules.rulesets import YACHTZEE
from tests.rules.playing import card, dice

FOURS = dice("44444")
LOWER = {box.id: 0 for box in YACHTZEE.boxes[6:]}


@pytest.mark.parametrize(
    ("rules", "bonus"), [("yachtzee", 35), ("amiga", 35), ("classic", 0), ("yatzy", 50)]
)
@pytest.mark.parametrize(("ones", "earned"), [(2, False), (3, True), (4, True)])
def test_the_bonus_comes_with_a_top_half_of_63_or_more(rules, bonus, ones, earned):
    filled = card(rules, ones=ones, fives=25, fours=20, threes=15, chance=9)
    assert (filled.top, filled.bonus) == (60 + ones, bonus * earned)
    assert filled.total == 69 + ones + bonus * earned


def test_a_first_five_alike_may_go_in_its_top_box():
    filled = card().fill("threes", dice("33333"))
    assert (filled["threes"], filled["five_kind"], filled.total) == (15, None, 15)


def test_five_alike_is_no_joker_while_its_own_box_is_open():
    options = card(fours=12).options(FOURS)
    assert (options["full_house"], options["large_straight"], options["ones"]) == (0, 0, 0)


@pytest.mark.parametrize("five_kind", [0, 50])
def test_a_joker_must_take_its_top_box_if_that_is_open(five_kind):
    assert card(five_kind=five_kind).options(FOURS) == {"fours": 20}


@pytest.mark.parametrize("five_kind", [0, 50])
def test_a_joker_otherwise_takes_any_lower_box_at_full_pay(five_kind):
    assert card(five_kind=five_kind, fours=8).options(FOURS) == {
        "three_kind": 20,
        "four_kind": 20,
        "full_house": 25,
        "small_straight": 30,
        "large_straight": 40,
        "chance": 20,
    }


def test_a_joker_with_no_lower_box_takes_nothing_in_a_top_box():
    assert card(**LOWER, ones=1, twos=2, fours=8).options(FOURS) == dict.fromkeys(
        ("threes", "fives", "sixes"), 0
    )


@pytest.mark.parametrize("rules", ["amiga", "classic", "yatzy"])
def test_the_other_rules_have_no_joker(rules):
    options = card(rules, five_kind=50).options(FOURS)
    assert (options["full_house"], options["ones"], options["fours"]) == (0, 0, 20)


@pytest.mark.parametrize(
    ("rules", "five_kind", "extra"),
    [
        ("yachtzee", 50, 100),
        ("yachtzee", 0, 0),
        ("yachtzee", None, 0),
        ("amiga", 50, 100),
        ("amiga", 0, 0),
        ("classic", 50, 0),
        ("yatzy", 50, 0),
    ],
)
def test_another_five_alike_earns_100_only_while_its_box_holds_50(rules, five_kind, extra):
    assert card(rules, five_kind=five_kind).fill("fours", FOURS).extra == extra


def test_four_alike_earns_no_extra():
    assert card(five_kind=50).fill("fours", dice("44441")).total == 66


def test_the_last_box_takes_any_dice():
    others = {box.id: 0 for box in YACHTZEE.boxes if box.id != "five_kind"}
    assert card(**others).options(dice("61314")) == {"five_kind": 0}


def test_thirteen_five_alikes_make_the_highest_possible_score():
    best = card().fill("five_kind", dice("66666"))
    for place, box in enumerate(YACHTZEE.boxes):
        if box.id != "five_kind":
            best = best.fill(box.id, (min(place + 1, 6),) * 5)
    assert (best.complete, best.total) == (True, 1575)
