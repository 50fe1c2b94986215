"""The score bulletins."""

from datetime import UTC, datetime

import pytest
from attrs import evolve

from doorserver.bulletins import pages
from doorserver.hall.tasks import RETRY_SECONDS
from doorserver.store.database import Unavailable
from tests.harness.emulator import Emulator

NAMES = ("top", "today", "month", "champions", "daily", "regatta", "ratings", "events")


@pytest.fixture
def bulletin(board, tmp_path):
    board.configure(bulletins={"directory": tmp_path / "bulletins"})
    board.clock.set(datetime(2031, 1, 31, 23, 0, tzinfo=UTC))

    def read(name, suffix="asc"):
        path = tmp_path / "bulletins" / f"yachtzee-{name}.{suffix}"
        return path.read_bytes() if path.exists() else b""

    return read


async def test_bulletins_follow_the_games_and_the_turn_of_the_month(board, bulletin, tmp_path):
    (total,) = await (await board.solo("Zoë")).play_out()
    await board.idle()
    assert b"Zoe" in bulletin("month")
    assert b"%d  2031-01-31" % total in bulletin("top") and b"Zoe" in bulletin("today")
    assert b"None yet" in bulletin("champions")
    screen = Emulator(None, "cp437")
    screen.take(bulletin("top", "ans"))
    assert screen.row(4).split() == ["1", "Zoë", str(total), "2031-01-31"]
    unchanged = (tmp_path / "bulletins" / "yachtzee-top.ans").stat()
    board.clock.advance(3600)
    await board.idle()
    assert b"Zoe" in bulletin("champions")
    assert b"None yet" in bulletin("today") and b"None yet" in bulletin("month")
    assert (tmp_path / "bulletins" / "yachtzee-top.ans").stat().st_ino == unchanged.st_ino
    files = list((tmp_path / "bulletins").iterdir())
    assert len(files) == 2 * len(NAMES) and all(it.stat().st_mode & 0o777 == 0o644 for it in files)


async def test_no_name_forms_a_code_that_a_board_would_expand(board, bulletin, admin, tmp_path):
    await (await board.solo("Ann")).play_out()
    await board.stop()
    (config := tmp_path / "doorserver.toml").write_text('[bulletins]\ndirectory = "bulletins"')
    await admin("rename", "Ann", "|04@HANGUP@ ║07｜12＠CLS＠%UN", "--config", config)
    assert b"HANGUP" in bulletin("top")
    for text in (bulletin(name, suffix) for name in NAMES for suffix in ("ans", "asc")):
        assert text and not set(text) & set(b"|@%")


async def test_a_directory_that_cannot_be_written_is_logged_and_play_goes_on(
    board, tmp_path, caplog
):
    (tmp_path / "file").touch()
    board.configure(bulletins={"directory": tmp_path / "file" / "bulletins"})
    await (await board.solo()).play_turn()
    await board.idle()
    assert "cannot write the bulletins" in caplog.text


async def test_bulletins_that_could_not_be_read_are_tried_again(board, bulletin, monkeypatch):
    await board.start()
    await board.idle()
    assert bulletin("top")
    as_files, failures = pages.as_files, []

    async def failing_once(hall):
        if hall.config.board.name == "The Quay" and not failures:
            failures.append(Unavailable("the database is locked"))
            raise failures[0]
        return await as_files(hall)

    monkeypatch.setattr(pages, "as_files", failing_once)
    config = board.hall.config
    await board.hall.reconfigure(evolve(config, board=evolve(config.board, name="The Quay")))
    await board.idle(after=RETRY_SECONDS)
    assert b"The Quay" in bulletin("top")
    assert failures
