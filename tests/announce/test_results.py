"""Announcing records and winners: once, and only while they are news."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from doorserver.announce import results
from doorserver.announce.results import NEWS_DAYS, RECORDS_AN_HOUR
from doorserver.announce.sending import QUEUED
from tests.announce.steps import all_told, open_table, reload, set_record
from tests.regatta.sailing import at, logged, sail, scored
from tests.screens.test_daily import play_daily
from tests.store.test_formats import restore

pytestmark = pytest.mark.usefixtures("known_fleet")
HOUR, DAY = 3600, 24 * 3600
WINNERS = [
    "[Yacht-Zee!] Cy [HBR] won the daily game of 31 May with 800.",
    "[Yacht-Zee!] Cy [HBR] won May's Regatta with 4 points.",
]


async def sail_the_last_race(board):
    at(board, 2031, 5, 31, 12)
    await sail(board, {"2031-05-31": {"Cy [HBR]": 800, "Di": 100}})


async def close_the_month(board):
    at(board, 2031, 6, 1, 1, 1)
    await scored(board)
    assert len(await logged(board)) == 2


async def told_after_a_restart(board, channel, downtime=0):
    await board.restart(downtime)
    await scored(board)
    return await all_told(board, channel)


async def test_a_record_is_announced_once_whatever_follows(board, channel, admin, cup):
    (total,) = await (await board.solo("Ann")).play_out()
    told = [f"[Yacht-Zee!] Ann set a new record under the yachtzee rules: {total}."]
    assert await channel.hears(1) == told
    await (await board.solo("Bob")).play_out()
    await admin("rename", "Ann", "Anne")
    await reload(board)
    assert await all_told(board, channel) == told
    assert await told_after_a_restart(board, channel) == told


async def test_a_record_that_takes_the_id_of_a_removed_one_is_announced(board, channel, admin):
    await board.start()
    await set_record(board, 300)
    await admin("delete", "Rex", "--yes")
    await set_record(board, 200, "Ann")
    assert len(await all_told(board, channel)) == 2


async def test_only_so_many_records_are_announced_in_an_hour(board, channel):
    await board.start()
    for score in range(RECORDS_AN_HOUR + 2):
        await set_record(board, score)
    board.clock.advance(HOUR)
    assert len(await all_told(board, channel)) == RECORDS_AN_HOUR


async def test_a_daily_game_is_not_spoken_of_until_its_day_has_closed(board, channel):
    at(board, 2031, 5, 20, 12)
    await play_daily(await board.call("Ann"))
    at(board, 2031, 5, 21, 0, 30)
    await scored(board)
    assert await all_told(board, channel) == []
    at(board, 2031, 5, 21, 1, 1)
    await scored(board)
    (told,) = await all_told(board, channel)
    assert told.startswith("[Yacht-Zee!] Ann won the daily game of 20 May with ")


@pytest.mark.parametrize("downtime", [DAY, 3 * DAY])
async def test_winners_decided_as_the_server_starts_are_announced_once(board, channel, downtime):
    await sail_the_last_race(board)
    assert await told_after_a_restart(board, channel, downtime) == WINNERS
    assert await told_after_a_restart(board, channel) == WINNERS


async def test_so_they_are_at_the_first_start_with_a_url(board, web):
    await sail_the_last_race(board)
    board.configure(announce={"urls": (web.url,)})
    assert await told_after_a_restart(board, web, DAY) == WINNERS


async def test_a_server_that_stopped_before_it_could_announce_leaves_them_to_the_next(
    board, channel
):
    await sail_the_last_race(board)
    async with board.app.announcements._changing:
        board.hall.records.ships_log.topic.watchers.clear()
        await close_the_month(board)
    assert await told_after_a_restart(board, channel) == WINNERS


async def test_a_winner_who_still_waits_at_a_stop_is_sent_at_the_next_start_and_only_there(
    board, channel, other
):
    board.configure(announce={"urls": (channel.url, other.url)})
    await sail_the_last_race(board)
    channel.held = "/"
    await close_the_month(board)
    assert await other.hears(2) == WINNERS and await channel.hears(1) == WINNERS[:1]
    await board.stop()
    channel.held = ""
    assert await told_after_a_restart(board, channel, 3 * DAY) == WINNERS
    assert await told_after_a_restart(board, other) == WINNERS


async def test_winners_of_over_a_week_ago_are_history(board, channel):
    await sail_the_last_race(board)
    assert await told_after_a_restart(board, channel, (NEWS_DAYS + 1) * DAY) == []
    assert len(await logged(board)) == 2


async def test_a_restore_that_closes_the_day_again_repeats_nothing(board, channel, admin, tmp_path):
    await sail_the_last_race(board)
    await set_record(board, 300)
    await admin("backup", tmp_path / "copy.db")
    await close_the_month(board)
    told = await all_told(board, channel)
    assert told[1:] == WINNERS
    await board.stop()
    await admin("restore", tmp_path / "copy.db", "--yes")
    assert await told_after_a_restart(board, channel) == told
    assert len(await logged(board)) == 2


async def test_a_contest_that_a_sysop_has_decided_again_is_not_repeated(board, channel, admin):
    await sail_the_last_race(board)
    await close_the_month(board)
    assert await all_told(board, channel) == WINNERS
    await admin("delete", "Cy [HBR]", "--yes")
    await scored(board)
    assert "Di won" in (await logged(board))[0]
    assert await all_told(board, channel) == WINNERS


async def test_the_first_url_brings_no_history_by_reload_or_at_the_next_start(board, web):
    await sail_the_last_race(board)
    await close_the_month(board)
    await reload(board, urls=(web.url,))
    assert await all_told(board, web) == []
    assert await told_after_a_restart(board, web) == []


async def test_nor_does_a_url_that_is_put_back(board, channel):
    await sail_the_last_race(board)
    board.configure(announce={"urls": ()})
    await board.restart()
    await close_the_month(board)
    board.configure(announce={"urls": (channel.url,)})
    assert await told_after_a_restart(board, channel) == []


@pytest.mark.parametrize("version", [2, 3, 4, 5, 6])
async def test_a_migration_announces_none_of_the_winners_that_it_finds(board, channel, version):
    with closing(sqlite3.connect(restore(version, board.data))) as db, db:
        (day,) = db.execute("SELECT max(day) FROM scores WHERE ladder = 'daily'").fetchone()
        if version >= 4:  # its server has seen the day close
            db.execute("INSERT OR IGNORE INTO closed_days VALUES (?)", (day,))
    board.clock.set(datetime.fromisoformat(day).replace(tzinfo=UTC))
    assert await told_after_a_restart(board, channel, 2 * DAY) == []
    assert await logged(board)
    assert await told_after_a_restart(board, channel) == []


async def test_a_damaged_ledger_repeats_nothing(board, channel):
    await sail_the_last_race(board)
    await close_the_month(board)
    assert await all_told(board, channel) == WINNERS
    (board.data / results.LEDGER_NAME).write_bytes(b'{"since": \xff')
    assert await told_after_a_restart(board, channel) == WINNERS


async def test_a_ledger_that_cannot_be_written_is_logged(board, channel, caplog):
    (board.data / results.LEDGER_NAME).mkdir()
    await sail_the_last_race(board)
    await close_the_month(board)
    assert await all_told(board, channel) == []
    assert "no winner is announced until it can be written" in caplog.text


async def test_only_the_chosen_events_are_announced(board, channel):
    board.configure(announce={"events": ("regatta", "record")})
    await sail_the_last_race(board)
    await open_table(board, await board.call("Ann"))
    await close_the_month(board)
    assert await all_told(board, channel) == WINNERS[1:]
    await reload(board, events=("daily", "record"))
    assert await all_told(board, channel) == WINNERS[1:]


async def test_winners_go_before_all_that_a_slow_service_has_in_its_queue(board, channel):
    await sail_the_last_race(board)
    channel.held = "/"
    for score in range(QUEUED + 3):
        board.clock.advance(HOUR / 2)
        await set_record(board, score)
    await open_table(board, await board.call("Ann"))
    await close_the_month(board)
    channel.held = ""
    await all_told(board, channel)
    assert channel.said[1:3] == WINNERS
    assert len(channel.said) == 1 + len(WINNERS) + QUEUED + 1
