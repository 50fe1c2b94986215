"""The end of a month, and its winners."""

import sqlite3
from contextlib import closing

import pytest

from doorserver.hall.coach import Coach
from tests.hall.test_time import restart_in
from tests.harness.web import fetch
from tests.regatta.sailing import at, enter, logged, sail, scored, standings, winners
from tests.screens.test_daily import begin, play_daily
from tests.store.test_formats import restore

pytestmark = pytest.mark.usefixtures("known_fleet")
DAY = 24 * 3600
CY_WON_MAY = [("2031-05", "Cy", 3, "", 3)]


@pytest.fixture
async def last_day(board):
    at(board, 2031, 5, 31, 12)
    await sail(board, {"2031-05-31": {"Cy": 800}})


def pinned(board):
    log = board.hall.records.ships_log
    return [it.sentence(log.yesterday) for it in log.winners]


async def test_a_regatta_runs_across_the_end_of_a_month(board):
    at(board, 2031, 5, 30, 12)
    await play_daily(await board.call("Ann"))
    at(board, 2031, 5, 31, 23, 55)
    await sail(board, {"2031-05-31": {"Cy [HBR]": 800}})
    ann = await begin(board, "Ann")
    at(board, 2031, 6, 1, 0, 30)
    await ann.play_out()
    await ann.go_on("4th of 5", "In May's Regatta you are 4th, with 4 points")
    await ann.ask("QR\r", "June's Regatta is wide open")
    await ann.ask("5", "Nobody has won")
    at(board, 2031, 6, 1, 1, 1)
    news = ["Cy [HBR] won yesterday's game with 800.", "Cy [HBR] won May's Regatta, 4 points."]
    await board.idle()
    assert pinned(board) == news
    await board.restart()
    ann = await board.call("Ann")
    await ann.ask("R\r5", "2031-05", "Cy [HBR]")
    assert ann.rows[4].split() == [">", "2031-05", "Cy", "[HBR]", "4", "HBR"]
    await ann.ask("\r", "Past Regatta", "May 2031", "Navigator", "you")
    assert len(await logged(board)) == 3


async def test_the_winner_of_a_month_is_told_as_it_ends(board):
    at(board, 2031, 5, 31, 23, 55)
    board.configure(limits={"idle_minutes": 0})
    ann = await board.call("Ann")
    await sail(board, {"2031-05-31": {"Ann": 800}})
    at(board, 2031, 6, 1, 1, 1)
    await ann.see("You won May's Regatta, with 3 points!")


async def test_a_month_that_ended_while_the_server_was_off_is_settled_at_its_start(board, last_day):
    await board.restart(downtime=70 * DAY)
    await (await board.call("Ann")).ask("R\r4", "2031-05", "Cy")
    assert await logged(board) == [
        "Cy won May's Regatta, 3 points.",
        "Cy won the daily game with 800.",
    ]


async def test_a_month_lasts_to_its_last_day_though_nobody_sails(board):
    at(board, 2031, 5, 31, 23)
    await sail(board, {"2031-05-02": {"Cy": 800}})
    assert not await winners(board)
    at(board, 2031, 6, 1, 1, 1)
    await board.idle()
    assert pinned(board)
    assert await winners(board) == CY_WON_MAY


async def test_a_month_waits_for_the_bots_if_the_solver_was_not_ready(board, monkeypatch):
    at(board, 2031, 6, 2, 12)
    with monkeypatch.context() as unready:
        unready.setattr(Coach, "ready", lambda self, rules: False)
        await board.start()
        await board.db.write(enter, "2031-05-31", {"Cy": 800})
        board.hall.records.regatta.wake()
        await board.idle()
        assert await standings(board, "2031-05") == [("Cy", 1)]
        assert not await winners(board)
    board.hall.coach.topic.changed()
    await board.idle()
    assert pinned(board)
    assert await winners(board) == CY_WON_MAY


async def test_a_month_ends_by_the_boards_time_zone_and_stays_ended_in_another(board, last_day):
    await restart_in(board, "America/New_York")
    at(board, 2031, 6, 1, 4, 30)
    await scored(board)
    assert not await winners(board)
    at(board, 2031, 6, 1, 5, 30)
    await scored(board)
    await restart_in(board, "Pacific/Honolulu")
    await scored(board)
    assert await winners(board) == CY_WON_MAY


async def test_a_step_of_the_clock_leaves_the_last_race_its_hour(board, last_day):
    board.clock.step(2 * DAY)
    await scored(board)
    assert not await winners(board)
    board.clock.advance(3601)
    await scored(board)
    assert await winners(board) == CY_WON_MAY


async def test_a_month_that_a_wrong_clock_ended_goes_on_at_its_next_race(board):
    at(board, 2031, 5, 12, 12)
    await sail(board, {"2031-05-10": {"Cy": 800}})
    board.clock.step(365 * DAY)
    await scored(board)
    assert await winners(board) == CY_WON_MAY
    board.clock.step(-365 * DAY)
    await sail(board, {"2031-05-13": {"Di": 900}})
    assert not await winners(board) and "Regatta" not in str(await logged(board))
    at(board, 2031, 6, 1, 2)
    await scored(board)
    assert await winners(board) == [("2031-05", "Di", 4, "", 7)]


async def test_an_earlier_format_gets_its_races_and_winners_with_no_flood(board):
    days = [f"2031-0{month}-0{day}" for month in (2, 3, 4) for day in (1, 3, 5)]
    with closing(sqlite3.connect(restore(6, board.data))) as db, db:
        db.execute("DELETE FROM scores WHERE ladder = 'daily'")
        for day in days:
            number = db.execute(
                "INSERT INTO games (id, kind, rules, clock, public, rated, sheet, dice, seed,"
                " started, day, finished)"
                " VALUES (?1, 'daily', 'yachtzee', 0, 0, 0, ?1, 'fair', x'00', 0, ?1, 1)",
                (day,),
            ).lastrowid
            db.execute(
                "INSERT INTO seats VALUES (?, 0, 'person', 'Ann', NULL, 0, '', 800, 1, '')",
                (number,),
            )
            db.execute(
                "INSERT INTO scores VALUES (NULL, 'daily', ?, 0, 1, 800, ?, ?, 0)",
                (number, day, day[:7]),
            )
    at(board, 2031, 5, 9, 12)
    await board.start()
    await scored(board)
    assert await winners(board) == [(f"2031-0{month}", "Ann", 9, "", 9) for month in (4, 3, 2)]
    assert await logged(board) == [
        "Ann won April's Regatta, 9 points.",
        "Ann won the daily game with 800.",
    ]


async def test_the_bulletins_and_the_web_name_the_winners_and_keep_an_open_race_secret(
    board, tmp_path
):
    board.configure(bulletins={"directory": tmp_path}, web={"enabled": True, "port": 0})

    def bulletin(name):
        path = tmp_path / f"yachtzee-{name}.asc"
        return " ".join(path.read_text().split()) if path.exists() else ""

    async def page():
        return (await fetch(board.ports["web"], "/scores")).text

    at(board, 2031, 5, 31, 12)
    await sail(board, {"2031-05-31": {"<b>Cy|07 [HBR]": 800}})
    await board.idle()
    assert "1 <b>Cy!07 [HBR] 800" in bulletin("daily")
    assert "[bot]" not in bulletin("daily") + bulletin("regatta") + await page()
    assert "Cy" not in bulletin("regatta") + (await page()).partition("Regatta so far")[2]
    at(board, 2031, 6, 1, 1, 1)
    await board.idle()
    assert "2031-05 winner: <b>Cy!07 [HBR], 3 points" in bulletin("regatta")
    assert "Best board: HBR, 3 points" in bulletin("regatta")
    await board.idle()
    assert "1 Navigator [bot] 888 4" in bulletin("daily")
    assert "2031-05-31 winner: <b>Cy!07 [HBR]" in bulletin("daily")
    name = "<bdi>&lt;b&gt;Cy|07 [HBR]</bdi>"
    assert f"<td>2031-05<td>{name}<td>3" in await page()
    assert "<td>2031-05<td><bdi>HBR</bdi><td>3" in await page()
    assert f"<td>2031-05-31<td>{name}<td>800" in await page()


async def test_the_ratings_bulletin_follows_a_rated_game(board, tmp_path):
    board.configure(bulletins={"directory": tmp_path})
    loser, winner = pair = await board.match()
    for caller in pair * 2:
        await caller.play_turn()
    await loser.resign("resigned")
    await winner.play_out()
    path = tmp_path / "yachtzee-ratings.asc"
    await board.idle()
    assert path.exists() and "1532 new 1-0-0" in " ".join(path.read_text().split())
