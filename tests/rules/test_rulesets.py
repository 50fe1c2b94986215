"""What each box pays, under each ruleset."""

from itertools import product

import pytest
from attrs import evolve

from doorserver.cli.advise import Position
from doorserver.model.games import DAILY_LADDER
from doorserver.rules.rulesets import FIVE_KIND, RULESETS, YATZY
from tests.rules.playing import card, dice

ROLLS = list(product(range(1, 7), repeat=5))
NAMES = ("yachtzee", "amiga", "classic", "yatzy")


@pytest.mark.parametrize(
    ("digits", "box", "points"),
    [
        ("33333", "threes", (15, 15, 15, 15)),
        ("61314", "ones", (2, 2, 2, 2)),
        ("61314", "fives", (0, 0, 0, 0)),
        ("61314", "chance", (15, 15, 15, 15)),
        ("33552", "one_pair", (None, None, None, 10)),
        ("33352", "one_pair", (None, None, None, 6)),
        ("33355", "two_pairs", (None, None, None, 16)),
        ("55552", "two_pairs", (None, None, None, 0)),
        ("44446", "three_kind", (22, 22, None, 12)),
        ("44226", "three_kind", (0, 0, None, 0)),
        ("44446", "four_kind", (22, 22, 16, 16)),
        ("44444", "four_kind", (20, 20, 16, 16)),
        ("32323", "full_house", (25, 25, 13, 13)),
        ("22222", "full_house", (0, 0, 0, 0)),
        ("12334", "small_straight", (30, 30, 0, 0)),
        ("12346", "small_straight", (30, 30, 0, 0)),
        ("13456", "small_straight", (30, 30, 0, 0)),
        ("12345", "small_straight", (30, 30, 30, 15)),
        ("23456", "small_straight", (30, 30, 0, 0)),
        ("12356", "small_straight", (0, 0, 0, 0)),
        ("54321", "large_straight", (40, 40, 0, 0)),
        ("23456", "large_straight", (40, 40, 30, 20)),
        ("11111", "five_kind", (50, 50, 50, 50)),
        ("11112", "five_kind", (0, 0, 0, 0)),
    ],
)
def test_a_box_pays_what_its_rules_say(digits, box, points):
    assert tuple(card(name).options(dice(digits)).get(box) for name in NAMES) == points


def test_the_rulesets_have_13_13_12_and_15_boxes():
    boxes = {name: len(rules.boxes) for name, rules in RULESETS.items() if name in NAMES}
    assert boxes == {"yachtzee": 13, "amiga": 13, "classic": 12, "yatzy": 15}


@pytest.mark.parametrize(
    ("rules", "box", "paying"),
    [
        ("yachtzee", "small_straight", 1200),
        ("yachtzee", "large_straight", 240),
        ("yachtzee", "full_house", 300),
        ("yachtzee", "three_kind", 1200 + 300 + 150 + 6),
        ("yachtzee", "four_kind", 150 + 6),
        ("yachtzee", "five_kind", 6),
        ("yachtzee", "sixes", 6**5 - 5**5),
        ("classic", "small_straight", 120),
        ("classic", "large_straight", 120),
        ("classic", "full_house", 300),
        ("yatzy", "one_pair", 6**5 - 720),
        ("yatzy", "two_pairs", 1800 + 300),
    ],
)
def test_a_box_pays_for_the_known_share_of_the_7776_rolls(rules, box, paying):
    score = RULESETS[rules].box(box).score
    assert sum(score(roll) > 0 for roll in ROLLS) == paying


def beyond_the_limits(rules):
    """Those of docs/architecture.md, which the screens and the endgame's tables rely on."""
    scores = [box.joker or 0 for box in rules.boxes]
    scores += [
        box.score(roll) for box in rules.boxes for roll in ROLLS if list(roll) == sorted(roll)
    ]
    limits = {
        "id": len(rules.id) <= 8 and rules.id != DAILY_LADDER,
        "boxes": len(rules.boxes) == len(rules.index) <= 15 and FIVE_KIND in rules.index,
        "top": rules.boxes[:6] == YATZY.boxes[:6],
        "labels": all(len(box.on_card) <= 12 for box in rules.boxes),
        "points": max(scores) <= 50 and rules.bonus <= 50 and rules.extra <= 100,
    }
    return [name for name, kept in limits.items() if not kept]


@pytest.mark.parametrize("rules", RULESETS)
def test_every_ruleset_is_within_the_limits(rules):
    assert beyond_the_limits(RULESETS[rules]) == []


@pytest.mark.parametrize(
    ("change", "limit"),
    [
        ({"id": "daily"}, "id"),
        ({"boxes": (*YATZY.boxes, evolve(YATZY.boxes[0], id="more"))}, "boxes"),
        ({"boxes": YATZY.boxes[::-1]}, "top"),
        ({"boxes": (*YATZY.boxes[:-1], evolve(YATZY.boxes[-1], label="Thirteen wide"))}, "labels"),
        ({"extra": 101}, "points"),
    ],
)
def test_a_ruleset_beyond_a_limit_is_noticed(change, limit):
    assert beyond_the_limits(evolve(YATZY, **change)) == [limit]


def test_advise_takes_a_box_that_a_joker_filled(monkeypatch):
    house = evolve(YATZY.box("full_house"), joker=45)
    monkeypatch.setitem(
        RULESETS, "yatzy", evolve(YATZY, boxes=(*YATZY.boxes[:6], house, YATZY.box(FIVE_KIND)))
    )
    assert Position.read("yatzy", {"full_house": 45}, "12345", 0).card["full_house"] == 45
