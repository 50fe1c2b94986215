"""`kill -9` before each step of each command leaves the old data or the new."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from doorserver.model.names import DELETED_NAME
from doorserver.store import backups, file, opening
from doorserver.store.migrations import VERSION
from doorserver.store.offline import reading
from tests.store.test_formats import restore

ROOT = Path(__file__).parents[2]


def dump(path):
    with closing(file.connect(path)) as db:
        db.row_factory = None
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return [db.execute("PRAGMA user_version").fetchone(), *db.iterdump()]


def after_a_start(data):
    with opening.ready(data):
        assert not list(data.rglob(".doorserver-*"))
        return dump(data / file.FILE_NAME)


def runs(data, *words):
    """The data directory after each run. The last was not killed."""
    out = data.parent / "runs"
    command = [sys.executable, "-m", "tests.harness.killing", data, out, "admin", *words, "--yes"]
    subprocess.run(command, cwd=ROOT, check=True, input=b"", capture_output=True, timeout=300)
    return sorted(out.iterdir(), key=lambda it: int(it.name))


@pytest.fixture
def crashed(data, tmp_path):
    """A board whose server was killed, with its last change only in the write-ahead log."""
    live = tmp_path / "live"
    live.mkdir()
    with closing(file.open_for_writing(restore(VERSION, live))) as db:
        db.execute("INSERT INTO banned_networks VALUES ('192.0.2.9')")
        shutil.copytree(live, data, dirs_exist_ok=True)
    assert (data / f"{file.FILE_NAME}-wal").stat().st_size
    return dump(live / file.FILE_NAME)


@pytest.mark.parametrize(
    "words",
    [
        ("delete", "Eve"),
        ("merge", "Ann", "Zoë"),
        ("retag", "LOCAL", "NEW"),
        ("forget-numbers",),
        ("rename", "Ann", "Annika"),
        ("ban", "Ann"),
        ("unban", "192.0.2.9"),
        ("reset-scores",),
    ],
    ids=lambda words: words[0],
)
def test_a_command_is_done_whole_or_not_at_all(data, crashed, words):
    *killed, whole = map(after_a_start, runs(data, *words))
    assert whole != crashed and killed[0] == crashed
    assert all(it in (crashed, whole) for it in killed)


def anns_game(data):
    """Whose it is, and whether it is over."""
    query = "SELECT name, finished FROM seats JOIN games ON number = game WHERE number = 2"
    with reading(data) as db:
        name, finished = db.execute(query).fetchone()
    return name, finished is not None


async def test_a_resignation_that_a_kill_parts_from_its_deletion_comes_at_the_next_start(
    data, crashed, board
):
    found, deleted = {}, []
    for directory in runs(data, "delete", "Ann"):
        content, stage = after_a_start(directory), anns_game(directory)
        assert (content == crashed) == (stage == ("Ann", False))
        if stage == (DELETED_NAME, False):
            deleted.append(content)
        found[stage] = directory
    assert list(found) == [("Ann", False), (DELETED_NAME, False), (DELETED_NAME, True)]
    assert all(it == deleted[0] for it in deleted)

    shutil.rmtree(data)
    shutil.copytree(found[DELETED_NAME, False], data, symlinks=True)
    await board.start()
    await board.idle()
    assert anns_game(data) == (DELETED_NAME, True)


def test_a_restore_leaves_the_old_data_or_the_new_with_the_old_beside_it(data, crashed, tmp_path):
    (tmp_path / "kept").mkdir()
    *killed, whole = runs(data, "restore", restore(1, tmp_path / "kept"))
    new = after_a_start(whole)
    assert new != crashed and new[0] == (VERSION,)
    found = [after_a_start(it) for it in killed]
    assert crashed in found and new in found
    for directory, content in zip(killed, found, strict=True):
        if content != crashed:
            (aside,) = directory.glob("*.replaced-*")
            assert (content, dump(aside)) == (new, crashed)


def test_a_backup_replaces_an_older_one_whole_or_not_at_all(data, crashed, tmp_path):
    (tmp_path / "kept").mkdir()
    older = dump(restore(1, tmp_path / "kept").replace(data / "copy.db"))
    directories = runs(data, "backup", "{}/copy.db")
    copies = [dump(it / "copy.db") for it in directories]
    assert (copies[0], copies[-1]) == (older, crashed)
    assert all(it in (older, crashed) for it in copies)
    assert all(after_a_start(it) == crashed for it in directories)


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration_is_whole_and_never_without_its_backup(data, version):
    old = dump(restore(version, data))
    directories = runs(data, "ban")
    new = dump(directories[-1] / file.FILE_NAME)
    assert new[0] == (VERSION,)
    for directory in directories:
        assert dump(directory / file.FILE_NAME) in (old, new)
        assert after_a_start(directory) == new
        assert dump(directory / backups.DIRECTORY / f"format-{version}.db") == old


def test_a_file_that_was_killed_on_its_way_to_wal_mode_opens_as_it_was(data, tmp_path):
    (tmp_path / "live").mkdir()
    path = restore(VERSION, tmp_path / "live")
    before = dump(path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA cache_size = 1")  # so that the change reaches the file unfinished
        db.execute("INSERT INTO banned_networks VALUES (randomblob(200000))")
        shutil.copytree(path.parent, data, dirs_exist_ok=True)
    assert after_a_start(data) == before
