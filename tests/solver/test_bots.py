"""The four bots."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import get_args

import pytest
from attrs import evolve

from bench.bots import play
from doorserver.rules.game import Game, Left
from doorserver.rules.rulesets import RULESETS
from doorserver.solver.advice import choices
from doorserver.solver.bots import decide
from doorserver.solver.levels import LEVELS, Occasion
from doorserver.solver.winning import winning_turn
from tests.solver.games import card_with, carry_out, faces, late_card, position, roll


def moves(values, level, seats, seed):
    """Each position of a game and the choice made in it. Seats leave now and then."""
    game, chance = Game.new(values.rules, seats), random.Random(seed)
    while not game.over:
        if seed % 2 and chance.random() < 0.015:
            event = Left(chance.choice(list(filter(game.playing, range(seats)))), "resigned")
        elif game.dice:
            choice = decide(level, values, game)
            yield game, choice
            event = carry_out(choice, game, chance)
        else:
            event = roll(game, chance)
        game = game.apply(event)


@pytest.fixture
def move(tables):
    return lambda level, *args, **changes: (
        decide(level, tables["yachtzee"], position(*args, **changes)).label
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", RULESETS)
def test_every_move_is_legal_and_carries_its_true_value(tables, name, level):
    values = tables[name]
    for seats in range(1, 5):
        for seed in range(4):
            for game, choice in moves(values, level, seats, seed):
                assert choice in choices(values, game.card, game.dice, game.rolls_left)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [1, 2])
def test_a_bot_with_only_five_kind_open_rolls_on_then_takes_its_zero(move, level, seats):
    cards = [late_card("five_kind")] * seats
    assert move(level, cards, "61314", 2) == "keep 11"
    assert move(level, cards, "61314", 0) == "score five_kind"


@pytest.mark.parametrize("level", LEVELS)
def test_threads_in_any_order_get_the_same_moves(tables, level):
    values = tables["yachtzee"]
    played = [made for seed in range(3) for made in moves(values, level, 3, seed)]
    random.Random(0).shuffle(played)
    games, wanted = zip(*played, strict=True)
    with ThreadPoolExecutor(4) as pool:
        assert tuple(pool.map(lambda game: decide(level, values, game), games)) == wanted


@pytest.mark.parametrize(("level", "mean"), [("easy", 180), ("medium", 220), ("perfect", 254.6)])
def test_each_level_scores_about_its_mean(tables, level, mean):
    totals = [play(tables["yachtzee"], [level], seed, decide)[0] for seed in range(250)]
    assert fmean(totals) == pytest.approx(mean, abs=9)


def test_the_easy_bot_settles_for_points_in_hand(move):
    assert move("easy", [card_with()], "66543", 2) == "score small_straight"
    assert move("perfect", [card_with()], "66543", 2) == "keep 66"


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_weak_bot_takes_more_points_now_over_the_bonus(move, level):
    assert move(level, [card_with()], "33336", 0) == "score four_kind"
    assert move("perfect", [card_with()], "33336", 0) == "score threes"


def test_the_medium_bot_breaks_up_a_full_house_to_chase_five_alike(move):
    assert move("medium", [card_with()], "33366", 1) == "keep 333"
    assert move("medium", [card_with(five_kind=0)], "33366", 1) == "score full_house"
    assert move("perfect", [card_with()], "33366", 1) == "score full_house"


def test_the_master_gambles_when_only_a_gamble_can_win(move):
    cards = [late_card(total=223), late_card("chance", total=200)]
    assert move("perfect", cards, "44444", 1, seat=1) == "score chance"
    assert move("master", cards, "44444", 1, seat=1) == "keep -"


def test_the_master_takes_a_sure_win_over_a_better_average(move):
    cards = [late_card(total=219), late_card("chance", total=200)]
    assert move("perfect", cards, "66332", 2, seat=1) == "keep 66"
    assert move("master", cards, "66332", 2, seat=1) == "score chance"


def test_the_master_chases_the_leader_and_ignores_one_who_left(move):
    cards = [late_card(total=100), late_card(total=223), late_card("chance", total=200)]
    assert move("master", cards, "44444", 1, seat=2) == "keep -"
    assert move("master", cards, "44444", 1, seat=2, gone=(1,)) == "score chance"


@pytest.mark.parametrize("theirs", [0, 900])
def test_the_master_plays_for_points_once_the_game_is_decided(move, theirs):
    cards = [late_card(total=theirs), late_card("chance", total=200)]
    assert move("master", cards, "66332", 2, seat=1) == "keep 66"


def test_early_in_a_game_the_master_takes_more_risk_behind_than_ahead(move):
    leader, trailer = evolve(card_with(), extra=100), card_with()
    assert move("master", [trailer, leader], "33366", 1) == "keep 333"
    assert move("master", [leader, trailer], "33366", 1) == "score full_house"


def test_the_masters_chance_is_exact_in_the_last_round_and_a_draw_counts_half(tables):
    mine, theirs = late_card("chance", total=200), late_card("five_kind", total=220)
    turn = winning_turn(tables["yachtzee"], mine, (theirs,))
    they_miss = 1 - 2_783_176 / 6**10
    for dice, chance in [("44443", 0), ("44444", they_miss / 2), ("44445", they_miss)]:
        assert turn.boxes(faces(dice))["chance"] == pytest.approx(chance, abs=0.0001)


def test_names_blurbs_and_remarks_fit_the_screens():
    for level in LEVELS.values():
        assert len(level.name) <= 9
        assert len(level.blurb) <= 55
        assert all(0 < len(level.remark(occasion)) <= 36 for occasion in get_args(Occasion))


def test_the_levels_can_be_listed_without_numpy():
    code = "import sys, doorserver.solver.levels; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
