"""What perfect play averages in each box. `python -m tools.par` works these out exactly."""

from doorserver.rules.rulesets import Ruleset

BONUS, EXTRA = "bonus", "extra"
AVERAGES = {
    "yachtzee": {
        "ones": 1.882,
        "twos": 5.283,
        "threes": 8.57,
        "fours": 12.159,
        "fives": 15.689,
        "sixes": 19.19,
        "three_kind": 21.66,
        "four_kind": 13.092,
        "full_house": 22.592,
        "small_straight": 29.461,
        "large_straight": 32.711,
        "five_kind": 16.869,
        "chance": 22.007,
        "bonus": 23.843,
        "extra": 9.58,
    },
    "amiga": {
        "ones": 1.879,
        "twos": 5.276,
        "threes": 8.551,
        "fours": 12.149,
        "fives": 15.686,
        "sixes": 19.188,
        "three_kind": 21.722,
        "four_kind": 13.16,
        "full_house": 22.623,
        "small_straight": 29.477,
        "large_straight": 32.295,
        "five_kind": 16.877,
        "chance": 22.006,
        "bonus": 23.773,
        "extra": 9.309,
    },
    "classic": {
        "ones": 1.48,
        "twos": 4.146,
        "threes": 7.152,
        "fours": 9.752,
        "fives": 13.017,
        "sixes": 16.644,
        "four_kind": 15.461,
        "full_house": 20.513,
        "small_straight": 20.72,
        "large_straight": 20.963,
        "five_kind": 13.666,
        "chance": 23.442,
    },
    "yatzy": {
        "ones": 2.179,
        "twos": 5.666,
        "threes": 9.29,
        "fours": 12.8,
        "fives": 16.243,
        "sixes": 19.973,
        "one_pair": 11.185,
        "two_pairs": 19.386,
        "three_kind": 15.504,
        "four_kind": 13.667,
        "full_house": 21.461,
        "small_straight": 3.945,
        "large_straight": 9.728,
        "five_kind": 19.42,
        "chance": 23.09,
        "bonus": 44.903,
    },
}


def par_of(rules: Ruleset) -> float:
    """The average total of perfect play."""
    return sum(AVERAGES[rules.id].values())
