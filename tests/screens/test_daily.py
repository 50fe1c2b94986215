import json
from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock
from zoneinfo import ZoneInfo

import pytest

from doorserver.errors import Refused
from doorserver.model.games import DAILY_LADDER
from doorserver.rules.rulesets import YACHTZEE
from doorserver.store import scores
from tests.harness.process import doorserver

OSLO = ZoneInfo("Europe/Oslo")


@pytest.fixture
def oslo(board):
    board.configure(board={"timezone": "Europe/Oslo"})
    return lambda *when: board.clock.set(datetime(*when, tzinfo=OSLO))


async def begin(board, handle):
    caller = await board.call(handle)
    await caller.ask("D\r", "Round 1 of")
    await caller.roll_dice()
    return caller


async def play_daily(caller):
    await caller.ask("D\r", "Round 1 of")
    (total,) = await caller.play_out()
    await caller.ask("Q\r", "Lobby")
    return total


async def days_scored(board):
    found = await board.db.read(scores.top, DAILY_LADDER, "", 0, 99)
    return sorted(entry.day for entry in found)


async def test_everyone_gets_the_same_dice_once_and_can_resume(board, oslo):
    oslo(2031, 5, 1, 12)
    ann = await begin(board, "Ann")
    dice = ann.dice
    await board.restart()
    assert (await begin(board, "Bob")).dice == dice
    ann = await board.call("Ann")
    await ann.see(" ".join(dice))
    (total,) = await ann.play_out()
    await ann.go_on("Daily game", "2031-05-01", str(total))
    await ann.ask("QD\r", "You have had today's game")
    assert board.hall.records.top["yachtzee"] == ()
    while await board.db.read(scores.unreviewed, 1):
        pass
    await ann.ask("2", "[2 By skill]", "Ann")


async def test_resigning_uses_up_the_attempt_and_guests_have_none(board, oslo):
    oslo(2031, 5, 1, 12)
    await (await begin(board, "Ann")).ask("Z\rYQ\rD\r", "You have had today's game")
    await (await board.call("")).ask("D\r", "so it needs a handle")


async def test_a_game_that_spans_midnight_counts_for_the_day_it_began(board, oslo):
    oslo(2031, 5, 1, 23, 55)
    ann = await begin(board, "Ann")
    seed = board.tables.of(1)[0].state.setup.cup.seed
    oslo(2031, 5, 2, 0, 5)
    await begin(board, "Bob")
    assert board.tables.of(2)[0].state.setup.cup.seed != seed
    await ann.play_out()
    await ann.ask("Q\r", "Lobby")
    await play_daily(ann)
    assert await days_scored(board) == ["2031-05-01", "2031-05-02"]
    await ann.ask("D\r3", "2031-05-01   Ann")


async def test_a_game_finished_after_its_dice_are_public_does_not_count(board, oslo):
    oslo(2031, 5, 1, 23, 55)
    ann = await begin(board, "Ann")
    oslo(2031, 5, 2, 1, 5)
    await ann.play_out()
    assert await days_scored(board) == []


async def test_a_streak_runs_through_both_daylight_saving_changes_and_breaks_on_a_gap(board, oslo):
    ann = await board.call("Ann")
    # 30 March has 23 hours, and 26 October has 25.
    for when in ((3, 29, 23, 50), (3, 30, 0, 10), (3, 31, 0, 10)):
        oslo(2031, *when)
        await play_daily(ann)
    await ann.ask("G\r3", "3 daily games (best 3)")
    oslo(2031, 10, 26, 0, 10)
    await ann.ask("Q", "Lobby")
    await play_daily(ann)
    board.clock.advance(24 * 3600)
    await ann.ask("D\r", "You have had today's game", "2031-10-26")
    await ann.ask("4", "[4 Streaks]")
    assert ann.rows[4].split()[-3:] == ["Ann", "1", "3"]


async def test_nothing_gives_the_dice_away_before_the_day_is_over(board, oslo):
    oslo(2031, 5, 1, 12)
    ann, bob = await begin(board, "Ann"), await board.call("Bob")
    assert not board.tables.on_show
    await ann.play_out()
    await ann.ask("V\r", "Costliest")
    await ann.ask("G", "dice, which are secret until")
    await bob.ask("L\rD\r", "secret until")
    await bob.ask("QQW\rFAnn\r2\r", "Past games", "secret until")
    (entry,) = board.hall.records.top[DAILY_LADDER]
    with pytest.raises(Refused, match="secret"):
        await board.hall.matchmaking.race_ghost(board.hall.online[2], entry.game, 0)
    await bob.ask("QQ", "Lobby")
    await play_daily(bob)
    await bob.ask("D\r\r", "Costliest")
    oslo(2031, 5, 2, 1, 1)
    await (await board.call("Cy")).ask("L\rD3\rG", "Ann [ghost]")


@pytest.mark.parametrize(("days_ago", "public"), [(0, False), (2, True)])
async def test_export_waits_for_the_day_to_end(board, days_ago, public):
    board.clock.set(datetime.now(UTC) - timedelta(days=days_ago))
    await play_daily(await board.call("Ann"))
    (entry,) = board.hall.records.top[DAILY_LADDER]
    everything = await doorserver("export", "--data", board.data)
    one = await doorserver("export", "--game", entry.game, "--data", board.data)
    assert everything.stdout == one.stdout
    if public:
        assert json.loads(one.stdout)["kind"] == "daily"
    else:
        assert (one.stdout, one.returncode) == ("", 1) and "secret" in one.stderr


async def test_resigning_gives_neither_the_seed_nor_anyones_game(board, oslo):
    oslo(2031, 5, 1, 12)
    await play_daily(await board.call("Ann"))
    spy = await begin(board, "Spy")
    seed = board.tables.of(2)[0].state.setup.cup.seed
    await spy.resign("Game over")
    await spy.ask("V\r", "secret")
    await spy.go_on("By score")
    await spy.ask("\r", "secret")
    assert seed.hex().encode() not in spy.raw


async def test_a_game_too_old_to_count_is_not_resumed_and_gives_way_to_todays(board, oslo):
    oslo(2031, 5, 1, 12)
    await begin(board, "Ann")
    oslo(2031, 5, 5, 12)
    ann = await board.call("Ann")
    await ann.see("Lobby", "the daily game of 05-01, too late")
    await ann.ask("6\r", "no longer counts")
    await ann.ask("Q\rD\r?\r", "Help")
    assert [table.state.setup.day for table in board.tables.of(1)] == ["2031-05-05"]


async def test_my_race_reviews_the_game_once_however_often_it_is_read(board, monkeypatch):
    ann = await board.call("Ann")
    await play_daily(ann)
    await board.hall.coach.when_ready(YACHTZEE)
    await board.idle()
    review = AsyncMock(wraps=board.hall.coach.review)
    monkeypatch.setattr(board.hall.coach, "review", review)
    await ann.ask("D\r", "[1 By score]")
    for _ in range(2):
        await ann.ask("5", "[5 My race]", "Accuracy")
        await ann.ask("1", "[1 By score]")
    assert review.await_count == 1
