"""Which player a board's caller is."""

from contextlib import closing
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doorserver.model.names import fold
from doorserver.model.players import BoardIdentity
from doorserver.store import admin, file, identity, roster
from doorserver.store.offline import reading
from doorserver.store.players import set_last_call

_moments = count(1)


@pytest.fixture
def db(tmp_path):
    with closing(file.open_for_writing(tmp_path / "test.db")) as db:
        yield db


def call(db, alias, user=None, stable=False, realm="HBR"):
    voucher, now = BoardIdentity(realm, alias, user, stable), next(_moments)
    known = identity.unchanged(db, voucher)
    player = identity.admit(db, voucher, "HBR", now).player
    assert known in (None, player) and identity.unchanged(db, voucher) == player
    set_last_call(db, player.id, now + 0.5)
    return player


def key(alias, user):
    return alias, user, True


@pytest.mark.parametrize(
    ("calls", "players"),
    [
        ([("Bob", "3"), ("BOB", "3")], [1, 1]),
        ([("Bob", "3"), ("Robert", "3"), ("Bob", "10"), ("Bob", "3")], [1, 2, 3, 1]),
        ([("Dark Star",), ("DarkStar",), ("dark star",), ("Dark  Star",)], [1, 2, 1, 3]),
        ([("Bosun",), ("B\u043esun",), ("Bo\u200bsun",), ("ก็",), ("ก",)], [1, 2, 3, 4, 5]),
        ([("x" * 64 + "a",), ("x" * 64 + "b",)], [1, 2]),
        ([("Zoë",), ("ZOE\u0308",), ("Zo├½",)], [1, 1, 2]),
        # A number is taken once, and an alias alone counts while it is one player's.
        ([("Joe",), ("Joe", "6"), ("Joe",), ("Joe", "7")], [1, 1, 1, 2]),
        ([("Joe", "6"), ("Joe", "7"), ("Joe",), ("Joe",), ("Joe", "8")], [1, 2, 3, 3, 4]),
        ([key("Bob", "u3"), key("Robert", "u3"), key("Bob", "u10")], [1, 1, 2]),
        ([("Bob", "3"), key("Bob", "3"), ("Bob", "3"), key("Robert", "3")], [1, 1, 1, 1]),
        ([("Bob", "3"), key("Robert", "3")], [1, 2]),
        ([key("Bob", "3"), ("Robert", "3")], [1, 2]),
        ([key("Ann", "a"), key("Bob", "b"), key("Bob", "a"), key("Ann", "b")], [1, 2, 1, 2]),
        ([("Bob", "3"), ("Bob", "3", False, "COVE")], [1, 2]),
    ],
)
def test_a_caller_is_an_earlier_player_only_beyond_doubt(db, calls, players):
    assert [call(db, *it).id for it in calls] == players


def test_any_number_of_namesakes_are_shown_apart(db):
    shown = [call(db, "Joe", str(user)).name for user in range(6)]
    assert shown == ["Joe", "Joe [HBR]", *(f"Joe {number} [HBR]" for number in (2, 3, 4, 5))]


@given(st.lists(st.tuples(st.sampled_from(["Al", "AL", "A l", "Bo"]), st.sampled_from("123"))))
def test_each_number_and_alias_is_one_player_whatever_the_order(tmp_path_factory, calls):
    with reading(tmp_path_factory.getbasetemp() / "empty") as db:
        seen = {(alias.lower(), user, call(db, alias, user).id) for alias, user in calls}
        assert len(seen) == len({it[:2] for it in seen}) == len({it[2] for it in seen})
        assert len({fold(it.name) for it in roster.listed(db)}) == len(seen)


def test_a_doubt_names_the_likelier_pair_and_ends_when_the_older_player_calls(db):
    for it in [("Bob", "3"), ("Robert", "3"), ("Bob", "10"), ("Joe", "6"), ("Joe", "7")]:
        call(db, *it)
    assert roster.doubts(db) == [("Bob", "Robert", ("3", "3")), ("Joe", "Joe [HBR]", ("6", "7"))]
    call(db, "Joe", "6")
    assert roster.doubts(db) == [("Bob", "Robert", ("3", "3"))]


def test_a_newcomer_is_doubted_for_a_number_or_an_alias_that_another_has(db):
    calls = [("Bob", "3"), ("Robert", "3"), ("Joe", "6"), ("Joe", "7")]
    doubts = [roster.doubts_about(db, call(db, *it)) for it in calls]
    assert [[it.older for it in each] for each in doubts] == [[], ["Bob"], [], ["Joe"]]


@pytest.mark.parametrize("number_of", [str, lambda _: "1"], ids=["their own", "one for all"])
def test_a_newcomer_who_is_like_nobody_takes_no_more_steps_on_a_larger_board(db, number_of):
    def steps_for_the_last(numbers):
        *_, last = [call(db, f"Hand {it}", number_of(it)) for it in numbers]
        steps = []
        db.set_progress_handler(lambda: steps.append(1), 1)
        assert not roster.doubts_about(db, last)
        db.set_progress_handler(None, 1)
        return len(steps)

    db.execute("BEGIN")
    assert steps_for_the_last(range(10)) * 1.2 > steps_for_the_last(range(10, 100))


def test_one_number_for_everybody_raises_no_doubts(db):
    for alias in ("Ann", "Bob", "Cy", "Di"):
        call(db, alias, "1")
    assert not roster.doubts(db)


def test_with_numbers_forgotten_an_alias_decides_unless_two_have_it(db):
    for it in [("Bob", "3"), key("Ann", "4"), ("Joe", "6"), ("Joe", "7")]:
        call(db, *it)
    assert admin.forget_numbers(db, "HBR") == (4, ["Joe", "Joe [HBR]"], [])
    calls = [key("Bob", "4"), ("Ann", "3"), ("Joe", "7"), ("Joe",), ("Joe",)]
    assert [call(db, *it).id for it in calls] == [1, 2, 5, 6, 6]
