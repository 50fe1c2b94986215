"""The coach: reasons, the chance to win, grades and habits."""

import asyncio
import json
import random
import re
from datetime import UTC, datetime

import pytest

from doorserver.hall.records.drills import lesson_in_a_game
from doorserver.model.coaching import Grade, Habit, habit_of, percent
from doorserver.model.games import Person
from doorserver.model.modes import LIVE
from doorserver.rules.rulesets import YACHTZEE
from doorserver.solver.tables import load
from doorserver.store import careers, drills
from tests.harness.careers import played, store
from tests.harness.player import DOWN
from tests.harness.process import doorserver
from tests.harness.typist import MudCaller
from tests.screens.test_drills import after_a_careless_game, keys_for, read, under_way, words
from tests.store.test_formats import restore

pytestmark = pytest.mark.usefixtures("cup")


def game_of(board, player=1):
    return board.hall.tables.of(board.hall.online[player])[0].state.game


async def reason(board, game, other=None):
    best, second, *_ = ranked = await board.hall.coach.choices(game)
    other = next((it for it in ranked if it.what == other), second)
    return await board.hall.coach.why(game, best, other)


async def test_a_hint_sets_the_best_against_the_next_or_against_what_is_marked(board):
    ann = await board.solo()
    await ann.roll_dice()
    game = game_of(board)
    await ann.ask("X\r", "Take one?")
    ann.press("Y")
    why = await reason(board, game)
    await read(ann, why.reason, " ".join(why.outcomes[0].cells), " ".join(why.bonus.cells))
    await ann.play_turn()
    await ann.roll_dice()
    ann.press(DOWN)
    await ann.answered()
    ann.press("X\r")
    picked = board.hall.tables.of(board.hall.online[1])[0].pick
    why = await reason(board, game_of(board), picked)
    assert why.other == YACHTZEE.box(picked).label
    await read(ann, why.reason)


async def test_a_hint_in_lines_says_why(board):
    await board.start()
    ann = await MudCaller.dial(board.ports["telnet"])
    board.callers.append(ann)
    await ann.log_in("Ann")
    await ann.say("solo", "Round 1")
    await ann.say("roll", "Roll 1")
    why = await reason(board, game_of(board))
    await ann.say("hint", "high score")
    await ann.say("yes", r"\s+".join(map(re.escape, [*why.reason.split(), "How"])))


async def test_a_watcher_sees_the_chance_live_and_the_players_only_afterwards(board):
    first, second = await board.match()
    cy = await board.call("Cy")
    await cy.see("round 1")
    await cy.ask("1\r", "1 watching")
    await read(cy, "Chance to win:", " 50%, ", " 50%.")
    await first.play_turn()
    chances = board.hall.coach.win_chances(game_of(board))
    names = board.hall.tables.of(board.hall.online[1])[0].state.setup.names
    assert chances[0] < 0.5
    await read(cy, *map(percent, chances))
    await second.see("Your turn")
    assert "%" not in first.text + second.text
    await asyncio.gather(first.play_out(), second.play_out())
    await first.ask("V\r", "Chance to win", "100%│", "turning point")
    for seat, name in enumerate(names, 1):
        await first.ask(f"{seat}\r", "choice 1 of")
        first.press("M")  # which passes over the other player's mistakes
        await first.miss("choice 1 of")
        await read(first, f"{name} took")
        await first.ask("Q", "Chance to win")


async def test_a_replay_shows_the_better_choice_with_its_grade_and_reason(board):
    ann = await board.solo()
    (chair,) = board.hall.tables.of(board.hall.online[1])
    await ann.play_out()
    record = await board.hall.records.finished_game(chair.state.setup.id, 1)
    (review,) = await board.hall.coach.review(record)
    worst = max(review.decisions, key=lambda it: it.cost)
    await ann.ask("V\r", f"{review.accuracy}%", "blunder")
    assert "Chance to win" not in ann.text and review.accuracy < 80
    ann.press("A")
    why = await board.hall.coach.why(worst.game, worst.best, worst.chosen)
    await read(ann, f"A blunder. Better: {worst.best.words(worst.game)}", why.reason)
    assert worst.best.keep and words(ann).count("held") == len(worst.best.keep)


async def test_the_profile_names_the_costliest_habit_which_can_be_drilled_for_a_score(board):
    ann = await after_a_careless_game(board)
    career = await board.db.read(careers.of_player, 1)
    assert career.habit is Habit.STOPPING  # the harness never rolls again
    await ann.ask("G\r", "My Games")
    await ann.ask("\x1b[D", f"{career.accuracy[0]}% in the last game", career.habit.value)
    await ann.open("X", "Drill")
    caller, own = board.hall.online[1], board.hall.records.drills.own
    for answer, score in ((0, "So far, 1 right of 1."), (-1, "So far, 1 right of 2.")):
        game = (await own(1, under_way(board, caller), (), career.habit)).game
        await read(ann, career.habit.heading, "You gave away")
        ranked = await board.hall.coach.choices(game)
        ann.press(keys_for(ranked[answer], game))
        box = next(it for it in ranked if it.box and it.box != "chance")  # the habit's best
        await read(
            ann, score, (await reason(board, game, (ranked[-1] if answer else box).what)).reason
        )
        ann.press("N\r")
    await board.restart()
    ann = await board.call("Ann")
    await ann.ask("G\r", "My Games")
    await ann.ask("\x1b[D", "1 right of 2")


@pytest.mark.parametrize("habit", [Habit.ALL_DICE, Habit.CHASING, Habit.TOO_MANY])
async def test_a_lesson_on_a_habit_is_one_in_which_it_would_cost(board, habit):
    await board.start()
    coach, chance = board.hall.coach, random.Random(1)
    found = [await lesson_in_a_game(coach, YACHTZEE, chance, habit) for _ in range(6)]
    assert any(found)
    for game in filter(None, found):
        best, *others = await coach.choices(game)
        costly = (it for it in others if best.value - it.value >= 2)
        assert habit in {habit_of(game.card, game.dice, it.what, best.what) for it in costly}


@pytest.mark.parametrize("is_from_before", [False, True])
async def test_a_good_gamble_is_no_drill_and_no_habit(board, solved, is_from_before):
    await board.call("Ann"), await board.call("Bob")
    values, pair = load(YACHTZEE, solved), (Person("Ann", 1), Person("Bob", 2, 1))
    for seed in range(99):
        record = played(values, pair, seed, LIVE, "master")
        ann, _ = await board.hall.coach.review(record)
        if (gamble := max(ann.decisions, key=lambda it: it.cost)).cost > 2:
            break
    assert gamble.grade is Grade.GAMBLE and gamble.cost > 2
    number = (await board.db.write(store, record)).setup.number
    if is_from_before:
        await board.restart()
        await board.idle()
        drill = "INSERT INTO drills (game, event, player, cost) VALUES (?, ?, 1, ?)"
        await board.db.write(lambda db: db.execute(drill, (number, gamble.event, gamble.cost)))
    await board.restart()
    await board.idle()
    career = await board.db.read(careers.of_player, 1)
    assert (career.accuracy, career.habit) == ((100,), None)
    assert not await board.db.read(lambda db: db.execute("SELECT * FROM drills").fetchall())


async def test_games_from_before_grades_are_graded_and_keep_their_scores_and_drills(board):
    restore(12, board.data)
    board.clock.set(datetime(2027, 1, 4, 12, 30, tzinfo=UTC))
    await board.start()
    await board.idle()
    career = await board.db.read(careers.of_player, 2)
    assert career.scores == {"classic": [71], "yachtzee": [132]}
    assert len(career.accuracy) == 2 and career.habit is Habit.STOPPING
    for habit, count in ((None, 6), (Habit.STOPPING, 5), (Habit.ALL_DICE, 1)):
        assert len(await board.db.read(drills.of_player, 2, "9999", (), habit)) == count
    assert not await board.db.read(careers.ungraded, 1)


async def test_the_command_prints_the_review_that_the_screen_shows(board):
    first, second = await board.match()
    await asyncio.gather(first.play_out(), second.play_out())
    await board.idle()
    exported = json.loads((await doorserver("export", "--data", board.data)).stdout)
    command = "review", exported["id"], "--data", board.data
    text = (await doorserver(*command)).stdout
    found = json.loads((await doorserver(*command, "--json")).stdout)
    await first.ask("V\r", *(f"{it['accuracy']}%" for it in found["players"]))
    story = found["turning_point"]["story"]
    assert story in text and story in " ".join(first.text.split())
    totals = [it["total"] for it in exported["players"]]
    assert len(found["win_chances"]) == 27 and found["win_chances"][0] == [0.5, 0.5]
    assert found["win_chances"][-1] == [it == max(totals) for it in totals]
    for player, total in zip(found["players"], totals, strict=True):
        assert round(player["par"] + player["luck"] - player["given_away"]) == total
        for choice in player["choices"]:
            assert choice["grade"] == "best" or choice["reason"] in text


async def test_the_command_keeps_an_open_daily_game_and_a_game_under_way_secret(board):
    ann = await after_a_careless_game(board, "D")
    await ann.ask("S\r", "Round 1 of")
    await ann.play_turn()
    await board.idle()
    ids = await board.db.read(lambda db: db.execute("SELECT id FROM games").fetchall())
    said = []
    for game in (*(it for (it,) in ids), "nonesuch"):
        result = await doorserver("review", game, "--json", "--data", board.data)
        assert (result.returncode, result.stdout) == (1, "")
        said.append(result.stderr)
    for cause in ("is a daily game, secret until", "still being played", "there is no game"):
        assert sum(cause in it for it in said) == 1
