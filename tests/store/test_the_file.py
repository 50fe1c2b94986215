"""The data directory, and what may become of it while the server runs or does not."""

import os
import re
import shutil
import signal
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import doorserver.cli
from bench import restore as large
from doorserver.errors import Failure
from doorserver.hall.admin import caretaker
from doorserver.store import backups, drafts, file, games, opening, players
from doorserver.sysop import claim
from tests.harness.bbs import door
from tests.harness.calling import eventually
from tests.store.test_formats import restore

DAY = 24 * 3600


def names_in(path):
    file.check(path)
    with closing(file.connect(path)) as db:
        return [row[0] for row in db.execute("SELECT name FROM players ORDER BY id")]


def dailies(board):
    return sorted((board.data / backups.DIRECTORY).glob("daily-*"))


def no_room(monkeypatch, free):
    monkeypatch.setattr(backups.shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free)))


async def test_a_large_backup_is_restored_into_the_live_server_which_then_serves(solved):
    data = large.large_data(100, solved)
    await large.restored(data)
    assert names_in(data / file.FILE_NAME) == ["p0", "p1"]
    assert (data / file.FILE_NAME).stat().st_size > 100e6
    shutil.rmtree(data)


async def test_a_backup_put_in_place_by_hand_starts_however_long_its_check(board, monkeypatch):
    """A check that had gone on in the background would lock out the change to WAL mode."""
    await board.call("Ann")
    await board.stop()
    path = board.data / file.FILE_NAME
    backups.back_up(path, board.data / "copy")
    (board.data / "copy").replace(path)

    def endless_in_the_background(path, stop=None):
        with closing(file.connect(path)) as db:
            db.execute("BEGIN")
            db.execute("SELECT * FROM players").fetchall()
            if threading.current_thread().name == "check":
                stop.wait()

    monkeypatch.setattr(file, "check", endless_in_the_background)
    await (await board.dial()).ask("Ann\r", "Welcome back")


async def test_a_restore_that_cannot_be_made_leaves_the_server_on_its_old_data(server, tmp_path):
    await server.call("Ann")
    await server.run("admin", "backup", tmp_path / "copy")
    await server.call("Bob")
    with closing(file.connect(server.data / file.FILE_NAME)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        done = await server.run("admin", "restore", tmp_path / "copy", "--yes")
    assert done.returncode == 1 and "another program is using" in server.log
    assert (await server.run("admin", "rename", "Bob", "Robert")).returncode == 0
    assert server.process.returncode is None


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"")])
async def test_a_directory_that_has_held_a_board_never_starts_an_empty_one(server, tmp_path, spoil):
    await server.call("Ann")
    await server.run("admin", "backup", tmp_path / "copy")
    await server.stop()
    shutil.rmtree(server.data / backups.DIRECTORY)
    spoil(server.data / file.FILE_NAME)
    for command in ("serve --port 0", "scores", "admin ban 192.0.2.1", "admin players"):
        done = await server.run(*command.split())
        assert done.returncode == 1 and "a board has been kept here" in done.stderr
    assert (await server.run("admin", "restore", tmp_path / "copy", "--yes")).returncode == 0
    await (await server.dial()).ask("Ann\r", "Welcome back")


async def test_what_an_older_releases_killed_restore_left_is_not_an_empty_board(board):
    restore(2, board.data).rename(board.data / "doorserver.db.replaced-20310101-000000")
    with pytest.raises(Failure, match="replaced-20310101"):
        await board.start()


def test_drafts_are_swept_up_unless_their_maker_lives(tmp_path):
    (tmp_path / ".doorserver-abc.new").touch()
    with drafts.draft(tmp_path) as made:
        drafts.sweep(tmp_path)
        assert made.exists() and list(tmp_path.iterdir()) == [made.parent]
    assert not list(tmp_path.iterdir())


async def test_with_the_directory_removed_moves_are_refused_and_the_data_is_rescued(board, caplog):
    ann = await board.solo()
    await ann.roll_dice()
    await board.idle()
    shutil.rmtree(board.data.rename(board.data.with_name("doomed")))
    await ann.ask(" ", "Not saved", "Roll 1 of 3")
    await board.idle(after=caretaker.LOOK_SECONDS)
    assert "all that it held is now in" in caplog.text
    assert caplog.text.count("every move is refused") == 1
    (rescued,) = board.data.glob("backups/rescued-*")
    with closing(file.connect(rescued)) as db:
        (game,) = games.under_way(db, players.by_name(db, "Ann").id)
    assert "".join(map(str, game.replayed().dice)) == ann.dice
    with pytest.raises(Failure, match=rf"a board has been kept here \(see .*{rescued.name}"):
        opening.holds_database(board.data)


async def test_a_rescue_is_pointed_to_until_it_is_restored(server, tmp_path):
    dice = await (await server.solo()).roll_dice()
    path, note = server.data / file.FILE_NAME, server.data / "RESCUED.txt"
    await server.run("admin", "backup", tmp_path / "copy")
    path.unlink()
    await eventually(lambda: note.exists() and f"process {server.process.pid}" in note.read_text())
    await server.stop()
    (tmp_path / "copy").replace(path)
    await server.call("Bob")
    assert "may not be the newest data" in server.log
    await server.run("admin", "restore", *server.data.glob("backups/rescued-*"), "--yes")
    assert not note.exists()
    await (await server.call("Ann")).see(f"Roll 1 of 3: {' '.join(dice)}")


async def test_no_new_board_is_started_where_a_running_servers_directory_was(server):
    await server.call("Ann")
    away = server.data.rename(server.data.with_name("away"))
    assert "still running" in (await server.run("admin", "stop")).stderr
    assert await door(server).back_to_the_board() == 1
    assert "moved or removed" in (server.data / "door.log").read_text()
    assert not (server.data / file.FILE_NAME).exists()
    shutil.rmtree(server.data)
    away.rename(server.data)
    await server.solo("Bob")
    await server.stop()
    assert not list(server.data.parent.glob(".*"))


def test_a_full_disk_is_called_that(tmp_path, monkeypatch):
    no_room(monkeypatch, iter([0]))
    with pytest.raises(Failure, match="the disk is full"), file.explained(tmp_path / "db"):
        raise sqlite3.OperationalError("disk I/O error")


async def test_a_backup_into_a_directory_that_is_not_there_is_refused(board, admin, tmp_path):
    await board.start()
    assert "cannot write in" in await admin("backup", f"{tmp_path}/nodir/", status=1)


async def test_a_backup_that_a_wrong_clock_dated_goes_before_the_others(board):
    board.configure(backup={"keep": 2})
    restore(2, board.data)
    for day in ("2001-01-01", "2999-01-01"):
        (backups.own_directory(board.data) / f"daily-{day}.db").touch()
    await board.start()
    kept = ["daily-2001-01-01.db", f"daily-{board.context.today}.db"]
    await board.idle()
    assert [it.name for it in dailies(board)] == kept


async def test_a_directory_that_is_moved_and_put_back_loses_nothing(board, caplog):
    ann = await board.solo()
    await board.idle()
    away = board.data.rename(board.data.with_name("away"))
    await board.idle(after=caretaker.LOOK_SECONDS)
    assert "every move is refused" in caplog.text
    await ann.ask(" ", "Not saved")
    away.rename(board.data)
    ann.press(" 0")
    await ann.see("Roll 1 of 3")
    await board.restart()
    await (await board.call("Ann")).see(f"Roll 1 of 3: {' '.join(ann.dice)}")


@pytest.mark.parametrize("put_in_place", [os.replace, shutil.copyfile])
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
async def test_a_backup_put_under_a_running_server_is_not_spoilt(
    server, tmp_path, put_in_place, how
):
    await server.call("Ann")
    await server.run("admin", "backup", tmp_path / "copy")
    bob = await server.solo("Bob")
    put_in_place(tmp_path / "copy", server.data / file.FILE_NAME)
    await bob.ask(" ", "Not saved")
    await server.stop(how)
    assert names_in(server.data / file.FILE_NAME) == ["Ann"]


async def test_a_lost_write_ahead_log_loses_no_move(server):
    ann = await server.solo()
    dice = await ann.roll_dice()
    (server.data / f"{file.FILE_NAME}-wal").unlink()
    await eventually(lambda: "every move is refused" in server.log)
    await server.stop(signal.SIGKILL)
    await (await server.call("Ann")).see(f"Roll 1 of 3: {' '.join(dice)}")


async def test_a_backup_is_made_each_day_and_the_newest_are_kept(board):
    board.configure(backup={"keep": 2})
    for name in ("Ann", "Bob", "Cy"):
        await board.call(name)
        await board.idle(after=DAY)
        assert dailies(board)[-1].name == f"daily-{board.context.today}.db"
    assert [names_in(it) for it in dailies(board)] == [["Ann", "Bob"], ["Ann", "Bob", "Cy"]]
    assert {it.stat().st_mode & 0o777 for it in dailies(board)} == {0o600}


async def test_a_keep_of_0_makes_none_until_a_reload_asks_for_some(board):
    board.configure(backup={"keep": 0})
    await board.solo()
    assert not dailies(board)
    board.configure(backup={"keep": 1})
    board.app.reread = lambda: board.config
    await board.app.reload()
    await board.idle(after=caretaker.LOOK_SECONDS)
    assert names_in(dailies(board)[0]) == ["Ann"]


@pytest.mark.parametrize("free", [[backups.SPARE_BYTES], [10**9, 1000]], ids=["at once", "midway"])
async def test_too_little_room_for_a_backup_is_logged_and_costs_no_older_one(
    board, monkeypatch, caplog, free
):
    board.configure(backup={"keep": 1})
    ann = await board.solo()
    await board.idle()
    older = dailies(board)
    with monkeypatch.context() as patched:
        no_room(patched, iter(free))
        board.clock.advance(DAY)
        await board.idle()
        assert "too little room" in caplog.text
    assert list((board.data / backups.DIRECTORY).iterdir()) == older
    await ann.roll_dice()
    board.clock.advance(caretaker.RETRY_SECONDS)
    await board.idle()
    assert older[0] not in dailies(board)


async def test_with_no_room_for_its_backup_a_migration_says_so_and_goes_on(
    board, monkeypatch, caplog
):
    restore(2, board.data)
    board.configure(backup={"keep": 0})
    no_room(monkeypatch, iter([0]))
    await (await board.call("Ann")).see("Round 2")
    assert "migrating from format 2 with no copy: too little room" in caplog.text


async def test_a_server_that_does_not_answer_is_reported_as_that(server, monkeypatch, capsys):
    monkeypatch.setattr(claim, "CLAIM_SECONDS", 0)
    monkeypatch.setattr("doorserver.link.client.ANSWER_SECONDS", 0.1)
    await server.start()
    await eventually(lambda: (server.data / "link.json").exists())
    server.process.send_signal(signal.SIGSTOP)
    try:
        for words in ("stop", "status", "who", "reload", "ban"):
            assert doorserver.cli.main(["admin", words, *server.places]) == 1
            said = capsys.readouterr().err
            assert "does not answer" in said and f"process {server.process.pid}" in said
    finally:
        server.process.send_signal(signal.SIGCONT)


async def test_too_old_an_sqlite_is_named_at_the_start(board, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(Failure, match=r"needs SQLite 3\.24\.0"):
        await board.start()


def test_the_sql_has_nothing_that_came_after_the_oldest_sqlite():
    newer = re.compile(
        r"\b(iif|unixepoch|concat|format)\(|\b(RETURNING|NULLS (FIRST|LAST)|DROP COLUMN|STRICT"
        r"|OVER \(|FILTER \(|MATERIALIZED|RIGHT JOIN|FULL JOIN|RENAME COLUMN|sqlite_schema)"
    )
    store = Path(doorserver.__file__).parent / "store"
    sources = [*store.rglob("*.py"), *store.rglob("*.sql")]
    assert len(sources) > 10
    assert not [it.name for it in sources if newer.search(it.read_text("utf-8"))]


def test_commits_ask_macos_for_a_full_sync(tmp_path):
    with closing(file.open_for_writing(tmp_path / "test.db")) as db:
        assert db.execute("PRAGMA fullfsync").fetchone()[0] == 1


def test_the_systemd_unit_may_bind_port_23():
    unit = (Path(__file__).parents[2] / "config/doorserver.service").read_text()
    assert "\nAmbientCapabilities=CAP_NET_BIND_SERVICE\n" in unit
