"""The log and the server's own tasks outlive their faults."""

import logging
import shutil
import sqlite3
from contextlib import closing

import pytest

from doorserver import logs
from doorserver.bulletins import following
from doorserver.hall import tasks
from doorserver.hall.coach import Coach
from doorserver.hall.tables import umpire
from doorserver.store import file, games, scores
from tests.harness.bbs import door, end_started_server
from tests.screens.test_post import challenged


@pytest.fixture
def log_file(server, tmp_path):
    (tmp_path / "logs").mkdir()
    server.config.write_text('log.file = "logs/log"')
    return tmp_path / "logs" / "log"


def failing(work, times=1):
    """`work`, but for its first calls."""
    faults = [OSError(24, "Too many open files")] * times

    def stand_in(*args):
        if faults:
            raise faults.pop()
        return work(*args)

    return stand_in


async def test_play_goes_on_without_the_logs_directory_and_the_log_comes_back(server, log_file):
    ann = await server.solo("Ann")
    shutil.rmtree(log_file.parent)
    await server.solo("Bob")
    await ann.play_turn()
    assert server.log.count("cannot write the log") == 1 and "'Bob' is on" in server.log
    log_file.parent.mkdir()
    await server.call("Cy")
    assert "'Cy' is on" in log_file.read_text()


async def test_a_rotated_log_is_its_owners_alone_and_a_full_disk_stops_no_call(server, log_file):
    server.command = ("sh", "-c", 'umask 0 && exec "$@"', "-", *server.command)
    await server.call("Ann")
    log_file.rename(log_file.with_name("log.1"))
    await server.call("Bob")
    assert log_file.stat().st_mode & 0o777 == 0o600 and "'Bob' is on" in log_file.read_text()
    log_file.unlink()
    log_file.symlink_to("/dev/full")
    await server.solo("Cy")
    assert "No space left" in server.log and "'Cy' is on" in server.log


async def test_a_log_that_cannot_be_written_keeps_no_door_caller_out(server, log_file):
    log_file.parent.rmdir()
    try:
        await door(server).see("Lobby")
        assert "cannot write the log" in (server.data / "door.log").read_text()
    finally:
        await end_started_server(server)


def test_logging_never_raises_even_with_nowhere_to_write(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    handler = logs._Appender(tmp_path / "later" / "log")
    for arguments in (("%d", ("not a number",)), ("lost", ())):
        handler.handle(logging.LogRecord("", 0, "", 0, *arguments, None))
    (tmp_path / "later").mkdir()
    handler.handle(logging.makeLogRecord({"msg": "kept \udc80"}))
    assert (tmp_path / "later" / "log").read_text() == "kept \\udc80\n"


@pytest.fixture
def faulty(board, monkeypatch):
    board.faults_expected = True
    monkeypatch.setattr(umpire, "RETRY_SECONDS", 0.01)
    return lambda owner, name, times=1: monkeypatch.setattr(
        owner, name, failing(getattr(owner, name), times)
    )


@pytest.mark.parametrize("broken", [(Coach, "review"), (Coach, "_load"), (scores, "unreviewed")])
async def test_reviews_go_on_after_a_fault(board, faulty, caplog, broken):
    faulty(*broken, 2)
    await (await board.solo()).play_out()
    await board.idle(after=tasks.FIRST_PAUSE)
    await board.idle(after=2 * tasks.FIRST_PAUSE)
    assert await board.db.read(scores.by_skill, "yachtzee", 0, 1)
    assert caplog.text.count("failed, and starts again") == 2


async def test_bulletins_are_written_after_a_fault(board, faulty, tmp_path):
    faulty(following, "_save")
    board.configure(bulletins={"directory": tmp_path / "text"})
    await board.start()
    await board.idle(after=tasks.FIRST_PAUSE)
    assert (tmp_path / "text" / "yachtzee-top.asc").exists()


async def test_a_bot_moves_again_after_a_fault(board, faulty, caplog):
    faulty(Coach, "decide", 2)
    ann = await board.call("Ann")
    await ann.ask("B\r\r", "Round 1 of")
    await ann.past_instructions("Round 1 of")
    assert len(await ann.play_out()) == 2
    assert caplog.text.count("is held up") == 2


async def test_a_delete_on_a_locked_database_changes_nothing(board, admin, monkeypatch):
    monkeypatch.setattr(file, "BUSY_SECONDS", 0.05)
    pair = await board.match("Ann", "Bob")
    with closing(sqlite3.connect(board.data / file.FILE_NAME, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert "Nothing has changed" in await admin("delete", "Ann", "--yes", status=1)
    board.clock.advance(umpire.RETRY_SECONDS)
    for caller in (*pair, *pair):
        await caller.play_turn()
    await pair[0].see("Round 3 of")


async def test_an_opponent_who_calls_during_a_delete_finds_the_seat_resigned(board, monkeypatch):
    _, bob = await challenged(board, monkeypatch)
    await bob.roll_dice()
    await board.restart()
    read, deleted = board.db.read, []

    async def overtaken(query, *args, **kwargs):
        found = await read(query, *args, **kwargs)
        if query is games.under_way and not deleted:
            deleted.append(await board.app.obey("delete", ["Bob"]))
        return found

    monkeypatch.setattr(board.db, "read", overtaken)
    await (await board.call("Ann")).see("against [deleted], by post: your turn")


async def test_a_player_who_is_deleted_as_they_log_in_is_not_let_in(board, monkeypatch):
    await board.call("Ann")
    await board.restart()
    proves = board.hall.players.accounts.proves

    async def overtaken(*args):
        await board.app.obey("delete", ["Ann"])
        return await proves(*args)

    monkeypatch.setattr(board.hall.players.accounts, "proves", overtaken)
    ann = await board.dial()
    await ann.ask("Ann\rmainsail\r", "deleted your account")
