"""Steps of the wall clock, and changes of time zone."""

import json
from datetime import UTC, datetime

import pytest

from doorserver.hall import timekeeper
from doorserver.hall.players.limits import TALK_LINES, TALK_SECONDS
from doorserver.model.games import DAILY_LADDER
from doorserver.store import scores
from doorserver.store.daily import GRACE_SECONDS
from tests.harness.process import doorserver
from tests.screens.test_daily import begin, days_scored, play_daily
from tests.screens.test_post import DAY, as_if_a_door_had_started, challenged

HOUR = 3600


def at(board, *when):
    board.clock.set(datetime(*when, tzinfo=UTC))


async def reload_in(board, zone):
    board.configure(board={"timezone": zone})
    board.app.reread = lambda: board.config
    await board.app.reload()


async def restart_in(board, zone):
    board.configure(board={"timezone": zone})
    await board.restart()


@pytest.mark.parametrize("step", [HOUR, -HOUR])
async def test_a_step_hangs_up_on_nobody_and_leaves_a_live_clock_alone(board, admin, step):
    board.configure(limits={"idle_minutes": 15})
    mover, other = await board.match()
    board.clock.step(step)
    board.clock.advance(61)
    await mover.roll_dice()
    await mover.until(lambda: "0:2" in mover.text)
    assert [it["minutes"] for it in json.loads(await admin("who", "--json"))] == [1, 1]
    board.clock.advance(30)
    await other.see("Your turn")


async def test_after_a_step_back_talk_is_refused_no_longer_than_usual(board):
    ann = await board.call("Ann")
    await ann.ask("ahoy\r" * (TALK_LINES + 1), "Too much talk")
    board.clock.step(-HOUR)
    board.clock.advance(TALK_SECONDS)
    await ann.ask("\x15again\r", "<Ann> again")


async def time_left_is(board, shown):
    ann = await board.call("Ann")
    await ann.see("against Bob, by post")
    assert "late" not in ann.text
    await ann.ask("6\r", shown)


@pytest.mark.parametrize("on_demand", [False, True])
@pytest.mark.parametrize("step", [4 * DAY, -4 * DAY])
async def test_a_step_moves_no_clock_by_post_then_or_after_a_restart(
    board, monkeypatch, caplog, step, on_demand
):
    await challenged(board, monkeypatch)
    if on_demand:
        as_if_a_door_had_started(board)
    board.clock.advance(DAY)
    board.clock.step(step)
    await time_left_is(board, "2d 0h")
    await board.idle(after=timekeeper.LOOK_SECONDS)
    assert "the clock was set by" in caplog.text
    await board.stop()
    board.clock.reboot()
    await time_left_is(board, "2d 0h")
    board.clock.advance(2 * DAY)
    await (await board.call("Ann")).see("they are late")


async def test_a_machine_that_boots_with_its_old_time_gives_the_downtime_back(board, monkeypatch):
    await challenged(board, monkeypatch)
    await board.call("Cy")
    await (await board.call("Ann")).ask("C\rcy\r", "How")
    await board.callers[-1].ask("H\r", "in the post")
    await board.stop()
    board.clock.step(-HOUR)  # it saves the time once an hour
    board.clock.reboot()
    await board.start()
    board.clock.step(20 * DAY)
    await time_left_is(board, "3d 0h")
    await (await board.call("Cy")).see("Ann challenges you by post")


@pytest.mark.parametrize("move_to", [reload_in, restart_in])
async def test_a_day_that_has_closed_stays_closed_in_another_time_zone(board, move_to):
    at(board, 2031, 5, 1, 12)
    await play_daily(await board.call("Ann"))
    await begin(board, "Cy")
    at(board, 2031, 5, 2, 2)
    await move_to(board, "America/New_York")
    await play_daily(await board.call("Bob"))
    cy = await board.call("Cy")
    await cy.ask("6\r", "no longer counts")
    await cy.play_out()
    assert await days_scored(board) == ["2031-05-01", "2031-05-02"]
    await board.restart()
    assert board.context.today == "2031-05-02"
    exported = (await doorserver("export", "--data", board.data)).stdout.splitlines()
    assert [json.loads(it)["players"][0]["name"] for it in exported] == ["Ann", "Cy"]


async def test_a_day_that_ended_while_the_server_was_down_stays_closed_too(board):
    at(board, 2031, 5, 1, 12)
    await play_daily(await board.call("Ann"))
    await board.stop()
    at(board, 2031, 5, 2, 2)
    await restart_in(board, "America/New_York")
    assert board.context.today == "2031-05-02"


async def test_a_step_back_reopens_no_day(board):
    at(board, 2031, 5, 1, 12)
    await play_daily(await board.call("Ann"))
    at(board, 2031, 5, 2, 2)
    assert board.context.today == "2031-05-02"
    board.clock.step(-5 * HOUR)
    await play_daily(await board.call("Bob"))
    assert await days_scored(board) == ["2031-05-01", "2031-05-02"]


@pytest.mark.parametrize(("dawdling", "scored"), [(0, 1), (GRACE_SECONDS, 0)])
async def test_a_daily_game_that_a_step_overtakes_has_an_hour_to_finish(board, dawdling, scored):
    at(board, 2031, 5, 1, 12)
    ann = await begin(board, "Ann")
    board.clock.step(4 * DAY)
    assert board.context.today == "2031-05-05"
    board.clock.advance(dawdling)
    await ann.play_out()
    assert len(await board.db.read(scores.top, DAILY_LADDER, "2031-05-01", 0, 9)) == scored


async def test_a_clock_that_was_a_year_fast_does_not_stop_the_calendar(board):
    at(board, 2031, 5, 1, 12)
    ann = await board.call("Ann")
    await play_daily(ann)
    board.clock.step(365 * DAY)
    await play_daily(ann)
    board.clock.step(-365 * DAY)
    days = []
    for _ in range(3):
        days.append(board.context.today)
        board.clock.advance(DAY)
    assert days == ["2031-05-02", "2031-05-02", "2031-05-03"]


async def test_the_scores_command_goes_by_the_boards_date(board):
    ann = await board.solo()
    for step in (5 * DAY, -5 * DAY):
        board.clock.step(step)
        board.context.calendar.catch_up()
    (total,) = await ann.play_out()
    listed = await doorserver("scores", "--period", "day", "--json", "--data", board.data)
    assert [it["score"] for it in json.loads(listed.stdout)] == [total]
