"""Drills: a caller's own costliest choices, and lessons for those who have none."""

import random
import re
from datetime import UTC, datetime

import pytest
from attrs import evolve

from doorserver.hall.records.drills import lesson_in_a_game
from doorserver.model.coaching import WORTH_DRILLING
from doorserver.pages.table import BOX_LETTERS
from doorserver.rules.rulesets import RULESETS, YACHTZEE
from doorserver.store import drills
from tests.harness.player import ENTER
from tests.harness.typist import MudCaller

pytestmark = pytest.mark.usefixtures("cup")


async def after_a_careless_game(board, key="S"):
    ann = await board.call("Ann")
    await ann.ask(key + ENTER, "Round 1 of")
    await ann.play_out()
    await board.idle()
    await ann.ask("Q\r", "Lobby")
    return ann


async def slips(board):
    (player,) = board.hall.online
    return await board.db.read(drills.of_player, player, "9999", ())


async def first_drill(board):
    (caller,) = board.hall.online.values()
    own = board.hall.records.drills.own
    return await own(caller.player.id, under_way(board, caller), (), None)


def under_way(board, caller):
    return [(it.state.setup.cup, it.state.game) for it in board.hall.tables.of(caller)]


def keys_for(choice, game):
    if choice.box:
        return BOX_LETTERS[game.rules.index[choice.box]] + ENTER
    return "".join(str(slot + 1) for slot in choice.held(game.dice)) + "r" + ENTER


def words(caller):
    """What stands beside the card, however it is wrapped."""
    return " ".join(" ".join(row[39:] for row in caller.rows[1:22]).split())


async def read(caller, *phrases):
    await caller.until(lambda: all(it in words(caller) for it in phrases), repr(phrases))


async def test_the_costliest_choice_comes_first_and_is_done_when_it_is_got_right(board):
    ann = await after_a_careless_game(board)
    own = await slips(board)
    assert len(own) == drills.OF_A_CARD
    game = (await first_drill(board)).game
    await ann.ask("X\r", "Drill", f"Roll 1 of 3: {' '.join(map(str, game.dice))}")
    await read(ann, f"You gave away {max(it.cost for it in own):.1f} points")
    ranked = await board.hall.coach.choices(game)
    assert f"{ranked[0].value:.1f}" not in ann.text
    ann.press(keys_for(ranked[0], game))
    await read(ann, "Right!", "2 more to go", *(f"{it.value:.1f}" for it in ranked[:3]))
    await board.restart()
    await board.call("Ann")
    assert await slips(board) == own[1:]


async def test_a_wrong_answer_comes_back_after_three_others_and_at_the_next_call(board):
    ann = await after_a_careless_game(board)
    game = (await first_drill(board)).game
    ranked = await board.hall.coach.choices(game)
    await ann.ask("X\r", "Drill")
    ann.press(keys_for(ranked[-1], game))
    await read(ann, f"gives away {ranked[0].value - ranked[-1].value:.1f}", "It will come back.")
    ann.press("N\r")
    for slip in (await slips(board))[1:]:
        await read(ann, f"You gave away {slip.cost:.1f}")
        ann.press("Z\r")
    await read(ann, "A lesson")
    ann.press("Z\r")
    await read(ann, "Here it is again.")
    ann = await board.call("Ann")
    ann.press("X\r")
    await read(ann, "Here it is again.")
    assert ann.dice == "".join(map(str, game.dice))


@pytest.mark.parametrize("handle", ["Ann", ""])
async def test_a_newcomer_gets_lessons_with_the_best_answers(board, handle):
    caller = await board.call(handle)
    await caller.ask("X\r", "Drill", "A lesson", "of 3:")
    board.clock.stop()
    await caller.ask(next(iter(caller.options)) + ENTER, "Enter: next drill")
    await caller.ask(ENTER, "not so fast")  # doubled
    assert len(re.findall(r"(keep|score|roll all).* \d+\.\d", caller.text)) >= 2
    board.clock.advance(2)
    await caller.ask(ENTER, "Z skip")
    await caller.ask("Q\r", "Lobby")


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
async def test_in_a_lesson_a_beginner_would_go_wrong(board, rules):
    await board.start()
    coach, chance = board.hall.coach, random.Random(1)
    found = [game for _ in range(8) if (game := await lesson_in_a_game(coach, rules, chance))]
    assert len({game.round for game in found}) >= 3
    for game in found:
        best, obvious = (await coach.choices(game))[0], await coach.decide("easy", game)
        assert best.value - obvious.value >= WORTH_DRILLING


async def test_the_daily_game_gives_no_drill_until_its_day_has_closed(board):
    board.clock.set(datetime(2031, 5, 1, 12, tzinfo=UTC))
    ann = await after_a_careless_game(board, "D")
    assert await slips(board)
    await ann.ask("X\r", "A lesson")
    board.clock.advance(12.5 * 3600)  # a game that was begun before midnight still counts
    assert await first_drill(board) is None
    board.clock.advance(3600)
    await ann.ask("Z\r", "Your game of 2031-05-01")


async def test_a_game_gives_no_drill_while_its_ghost_is_being_raced(board):
    await after_a_careless_game(board)
    (caller,) = board.hall.online.values()
    slip = (await first_drill(board)).slip
    await board.hall.matchmaking.race_ghost(caller, slip.game, 0)
    assert await first_drill(board) is None


async def test_no_lesson_is_a_hint_for_a_game_under_way(board, monkeypatch):
    ann = await board.solo()
    await ann.roll_dice()
    (caller,) = board.hall.online.values()
    (chair,) = board.hall.tables.of(caller)
    other = evolve(chair.state.game, dice=(1, 1, 1, 1, 1))
    made = [other, evolve(chair.state.game, dice=chair.state.game.dice[::-1])]

    async def lesson(*_):
        return made.pop()

    monkeypatch.setattr("doorserver.hall.records.drills.lesson_in_a_game", lesson)
    posed = await board.hall.records.drills.lesson(YACHTZEE, under_way(board, caller), None)
    assert posed.game == other


async def test_only_the_costliest_are_kept_but_one_that_was_missed_stays(board, monkeypatch):
    monkeypatch.setattr(drills, "UNTRIED", 2)
    ann = await after_a_careless_game(board)
    costliest, missed = await slips(board)
    await board.db.write(drills.miss, missed)
    await ann.ask("S\r", "Round 1 of")
    await ann.play_out()
    await board.idle()
    kept = [(it.cost, it.missed) for it in await slips(board)]
    assert kept == [(costliest.cost, 0), (costliest.cost, 0), (missed.cost, 1)]


async def test_a_drill_is_answered_in_words(board):
    await after_a_careless_game(board)
    game = (await first_drill(board)).game
    best = (await board.hall.coach.choices(game))[0]
    ann = await MudCaller.dial(board.ports["telnet"])
    board.callers.append(ann)
    await ann.log_in("Ann")
    await ann.say("drill", "You gave away")
    keep = f"keep {''.join(map(str, best.keep or ())) or 'none'}"
    answer = f"score {game.rules.box(best.box).label}" if best.box else keep
    await ann.say(answer, f"(?s)Right!.*{best.value:.1f}")
    await ann.say("next", "You gave away")
    await ann.say("leave", "Lobby")
