"""Writing a game down, and checking what was written."""

import json
from functools import cache, reduce
from operator import getitem

import pytest
from hypothesis import given, settings

from doorserver.rules.dice import METHODS
from doorserver.rules.game import Hinted, Left, Rolled, Scored, TimedOut
from doorserver.rules.record import BadRecord, check, turns_of
from tests.rules.playing import Played, dice, games


def refusal(record):
    with pytest.raises(BadRecord) as caught:
        check(record)
    assert str(caught.value).isprintable()
    return str(caught.value)


def changed(record, path, value):
    copy = json.loads(json.dumps(record))
    reduce(getitem, path[:-1], copy)[path[-1]] = value
    return copy


def paths(value, above=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*above, key)
            yield from paths(value[key], (*above, key))


@cache
def short_game():
    """A few turns and two departures: every kind of field, and quick to replay."""
    tries = (Played(seed=seed, mishaps=True).export() for seed in range(1000))
    return next(it for it in tries if 2 <= len(it["turns"]) <= 6 and it["left"][0]["after"])


def test_turns_are_written_with_their_rolls_holds_and_mishaps():
    events = [
        Rolled(0, dice("35336")),
        Hinted(0),
        Rolled(0, dice("31332"), frozenset({3, 0, 2})),
        Scored(0, "threes", 9),
        TimedOut(1),
        Rolled(1, dice("12345")),
        Left(1, "forfeited"),
    ]
    first = {"seat": 0, "rolls": ["35336", "31332"], "holds": [[], [0, 2, 3]], "hinted": True}
    second = {"seat": 1, "rolls": ["12345"], "holds": [[]], "timed_out": True}
    assert turns_of(events) == {
        "turns": [first | {"box": "threes", "points": 9}],
        "left": [second | {"why": "forfeited", "after": 1}],
    }


@settings(derandomize=True, max_examples=60, deadline=None)
@given(games)
def test_any_honest_game_checks_out_to_the_same_end(played):
    assert check(json.loads(json.dumps(played.export()))) == played.game


@pytest.mark.parametrize("method", METHODS)
def test_any_one_altered_die_is_caught_and_named(method):
    record = Played(seats=1, method=method).export()
    for number, turn in enumerate(record["turns"]):
        for roll, digits in enumerate(turn["rolls"]):
            for slot, face in enumerate(digits):
                forged = f"{digits[:slot]}{int(face) % 6 + 1}{digits[slot + 1 :]}"
                assert refusal(changed(record, ("turns", number, "rolls", roll), forged)) == (
                    f'turn {number + 1}: roll {roll + 1}: the seed gives "{digits}", not "{forged}"'
                )


def test_any_one_altered_score_is_caught_even_with_a_total_to_match():
    record = Played().export()
    for number, turn in enumerate(record["turns"]):
        forged = changed(record, ("turns", number, "points"), turn["points"] + 1)
        forged["players"][turn["seat"]]["total"] += 1
        assert refusal(forged).startswith(f"turn {number + 1}: {turn['box']} takes ")


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("seed",), "ff" * 16, "the seed does not match its hash"),
        (("hash",), "ff" * 32, "the seed does not match its hash"),
        (("seed",), "abc", "hexadecimal"),
        (("dice",), "rotated", "the seed gives"),
        (("dice",), "loaded", "one of fair, plain, rotated"),
        (("rules",), "poker", "one of yachtzee"),
        (("players",), [], "1 to 4 players"),
        (("players", 1, "total"), 999, "seat 1: the total is"),
        (("players", 0, "place"), 3, "seat 0: the place is"),
        (("players", 1, "stream"), 2, "turn 2: roll 1: the seed gives"),
        (("players", 1, "stream"), 4, "from 0 to 3"),
        (("turns", 0, "seat"), 1, "it is seat 0 to move"),
        (("turns", 0, "seat"), False, "a whole number"),
        (("turns", 0, "holds"), [], "one entry for each"),
        (("turns", 0, "holds", 0), [5], "slots from 0 to 4"),
        (("turns", 0, "box"), "\x1b[2J", "no such box"),
        (("left",), [{"after": 27}], '"after" must be from 0 to 26'),
    ],
)
def test_a_wrong_field_is_named(path, value, reason):
    assert reason in refusal(changed(Played().export(), path, value))


def test_a_missing_or_an_extra_turn_is_caught():
    record = Played().export()
    turns = record["turns"]
    assert "stops short" in refusal(record | {"turns": turns[:-1]})
    assert refusal(record | {"turns": [*turns, turns[-1]]}) == "turn 27: The game is over."


def test_a_missing_field_is_named():
    record = Played().export()
    for key in ("rules", "dice", "seed", "hash", "players", "turns", "left"):
        assert refusal({k: v for k, v in record.items() if k != key}) == f'"{key}" is missing'


@pytest.mark.parametrize("junk", [None, -1, 10**30, 1.5, "\n", [[[]]], {"a": 1}])
def test_junk_in_any_checked_field_gets_one_line(junk):
    record = short_game()
    for path in paths(record):
        if path[-1] not in ("id", "kind", "started", "finished", "name"):
            refusal(changed(record, path, junk))
