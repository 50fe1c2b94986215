"""Turns, refusals, leaving and places."""

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from doorserver.rules.card import Card
from doorserver.rules.game import Game, Hinted, Illegal, Left, Rolled, Scored, TimedOut
from doorserver.rules.rulesets import RULESETS, YACHTZEE
from tests.rules.playing import Played, card, dice, games, turn

quick = settings(derandomize=True, max_examples=40, deadline=None)
PAIR = Game.new(YACHTZEE, 2)
ROLL = Rolled(0, dice("35336"))


@pytest.mark.parametrize(
    ("before", "event", "reason"),
    [
        ([], Rolled(1, dice("35336")), "another player's turn"),
        ([], Scored(0, "chance", 0), "Roll first"),
        ([], Rolled(0, dice("3533")), "five dice"),
        ([], Rolled(0, dice("35337")), "from 1 to 6"),
        ([], Rolled(0, dice("35336"), frozenset({0})), "Only rolled dice"),
        ([ROLL], Rolled(0, dice("35336"), frozenset({5})), "Only rolled dice"),
        ([ROLL], Rolled(0, dice("35336"), frozenset(range(5))), "All five are held"),
        ([ROLL], Rolled(0, dice("45336"), frozenset({0})), "cannot change"),
        ([ROLL] * 3, ROLL, "No rolls left"),
        ([ROLL], Scored(0, "threes", 12), "takes 9"),
        ([ROLL], Scored(0, "one_pair", 6), "no such box"),
        ([ROLL, Scored(0, "threes", 9)], Scored(0, "threes", 9), "another player's turn"),
        ([Left(1, "resigned")], Left(1, "resigned"), "no turns left"),
        ([], Left(-1, "resigned"), "no turns left"),
        ([Left(1, "resigned"), Left(0, "resigned")], ROLL, "game is over"),
    ],
)
def test_an_illegal_event_is_refused_with_its_reason(before, event, reason):
    game = PAIR.replay(before)
    with pytest.raises(Illegal, match=reason):
        game.apply(event)


@pytest.mark.parametrize(
    ("filled", "box", "reason"),
    [
        ({"ones": 3}, "ones", "Ones is already filled"),
        ({"five_kind": 0}, "chance", "A joker must go in Fours"),
        ({"five_kind": 50, "fours": 4}, "ones", "A joker must go in a lower box"),
    ],
)
def test_a_closed_box_is_refused_with_its_reason(filled, box, reason):
    with pytest.raises(Illegal, match=reason):
        turn(evolve(PAIR, cards=(card(**filled), card())), "44444", box)


@pytest.mark.parametrize("seats", [0, 5])
def test_a_game_has_one_to_four_seats(seats):
    with pytest.raises(Illegal, match="1 to 4"):
        Game.new(YACHTZEE, seats)


def test_a_held_die_may_be_released_again():
    held, released = Rolled(0, dice("31111"), frozenset({0})), Rolled(0, dice("61111"))
    game = PAIR.replay([ROLL, held, released])
    assert (game.dice, game.rolls_left) == (dice("61111"), 0)


def test_scoring_passes_a_fresh_turn_to_the_next_seat():
    game = turn(PAIR, "35336", "threes")
    assert (game.seat, game.dice, game.rolls_left, game.round, game.options) == (1, (), 3, 1, {})
    assert turn(game, "35336", "fives").round == 2


def test_time_outs_count_only_while_they_are_in_a_row():
    game = Game.new(YACHTZEE, 1)
    for box in ("ones", "twos"):
        game = turn(game.apply(TimedOut(0)), "35336", box)
    assert game.misses == (2,)
    assert turn(game, "35336", "threes").misses == (0,)


def test_a_hint_marks_its_seat_for_the_rest_of_the_game():
    assert turn(PAIR.apply(Hinted(0)), "35336", "threes").hinted == {0}


def test_a_leaver_does_not_disturb_the_turn_of_another():
    game = turn(Game.new(YACHTZEE, 3), "35336", "ones")
    game = game.replay([Rolled(1, dice("12345")), Left(2, "resigned")])
    assert (game.seat, game.dice, game.rolls_left) == (1, dice("12345"), 2)
    assert turn(game, "12345", "ones").seat == 0


def test_the_last_player_left_may_play_the_card_out():
    game = PAIR.apply(Left(0, "forfeited"))
    for box in YACHTZEE.boxes:
        game = turn(game, "12356", box.id)
    assert (game.over, game.places) == (True, (2, 1))


@pytest.mark.parametrize(
    ("totals", "gone", "places"),
    [
        ((200, 200), (), (1, 1)),
        ((150, 200, 200, 100), (), (3, 1, 1, 4)),
        ((300, 10, 200), (0, 2), (3, 1, 2)),
    ],
)
def test_equal_totals_draw_and_leavers_come_last(totals, gone, places):
    cards = tuple(card(chance=total) for total in totals)
    assert evolve(PAIR, cards=cards, gone=gone).places == places


@quick
@given(games)
def test_every_game_ends_with_each_card_full_or_its_player_gone(played):
    for seat, final in enumerate(played.game.cards):
        scores = [e for e in played.events if isinstance(e, Scored) and e.seat == seat]
        assert (len(scores) == len(final.rules.boxes)) != (seat in played.game.gone)
        assert len({score.box for score in scores}) == len(scores)
        assert final.total == sum(score.points for score in scores) + final.bonus + final.extra


@quick
@given(games)
def test_no_event_lowers_a_total_or_touches_another_card(played):
    game = played.start
    for event in played.events:
        before, game = game, game.apply(event)
        for seat, (old, new) in enumerate(zip(before.cards, game.cards, strict=True)):
            assert new.total >= old.total
            assert new == old or (isinstance(event, Scored) and seat == event.seat)


@pytest.mark.parametrize("rules", RULESETS)
def test_seats_take_their_turns_in_order(rules):
    order = [event.seat for event in Played(rules, 3).events if isinstance(event, Scored)]
    assert order == [0, 1, 2] * len(RULESETS[rules].boxes)


@settings(quick, max_examples=150)
@given(st.sampled_from(list(RULESETS.values())), st.data())
def test_an_open_card_always_has_a_move_whatever_the_order_of_the_dice(rules, data):
    faces = st.integers(1, 6)
    roll = data.draw(st.tuples(*[faces] * 5) | faces.map(lambda face: (face,) * 5))
    empty = data.draw(st.sets(st.sampled_from(list(rules.index)), min_size=1))
    partial = Card(rules, tuple(None if box.id in empty else 0 for box in rules.boxes))
    assert set() < set(partial.options(roll)) <= empty
    assert partial.options(roll) == partial.options(tuple(data.draw(st.permutations(roll))))
