"""A database from any release opens whole. `formats/N.sql` is a dump of format N."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from doorserver.errors import Failure
from doorserver.hall.players.accounts import hashed
from doorserver.link.invitation import HubInvitation
from doorserver.model.coaching import Habit
from doorserver.store import (
    careers,
    drills,
    file,
    games,
    migrations,
    news,
    players,
    ratings,
    roster,
)
from doorserver.store.access import Access
from doorserver.store.migrations import VERSION
from tests.harness.bbs import door
from tests.harness.hub import HandLink
from tests.harness.process import doorserver

FORMATS = Path(__file__).parent / "formats"
every_format = pytest.mark.parametrize("version", range(1, VERSION + 1))


def restore(version, data):
    path = data / file.FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FORMATS / f"{version}.sql").read_text("utf-8"))
    return path


def contents(path, like=None):
    """Every row of every table; only the tables and columns of `like`, if that is given."""
    with closing(sqlite3.connect(path)) as db:
        names = like or [name for (name,) in db.execute("SELECT tbl_name FROM sqlite_master")]
        found = {}
        for name in names:
            rows = db.execute(f"SELECT {', '.join(like[name][0]) if like else '*'} FROM {name}")
            found[name] = ([column[0] for column in rows.description], rows.fetchall())
        return found


@every_format
def test_every_row_survives_the_migration(version, data):
    path = restore(version, data)
    before = contents(path)
    file.open_for_writing(path).close()
    assert contents(path, like=before) == before
    file.check(path)


@every_format
async def test_an_export_is_as_it_was_and_leaves_the_file_alone(version, data):
    path = restore(version, data)
    stored = path.read_bytes()
    exported = await doorserver("export", "--data", data)
    assert exported.stdout == (FORMATS / f"{version}.jsonl").read_text("utf-8")
    assert path.read_bytes() == stored


@every_format
def test_a_kept_export_has_every_finished_game_and_so_holds_on_any_later_day(version, data):
    """One taken while a daily game is sealed would gain that game when its day closed."""
    with closing(sqlite3.connect(restore(version, data))) as db:
        (finished,) = db.execute("SELECT count(finished) FROM games").fetchone()
    assert len((FORMATS / f"{version}.jsonl").read_text("utf-8").splitlines()) == finished


@every_format
async def test_players_log_in_and_go_on_with_their_games(version, board):
    restore(version, board.data)
    await (await board.dial()).see("Top 5", "132")
    ann = await board.call("ann")
    await ann.see("Round 2", "Roll 2 of 3: 1 5 1 1 1")
    await ann.play_out()
    await ann.ask("Q\rO\r", "Quick")
    await (await board.call("ZOË")).see("Your turn, Dad. Roll 1 of 3: 4 2 3 6 2")


async def test_games_from_before_ratings_are_counted_in_them(board):
    restore(1, board.data)
    await board.start()
    best = await board.db.read(ratings.best, 0, 9)
    assert [(it.name, str(it.rating), it.won, it.lost) for it in best] == [
        ("Zoë", "1532", 1, 0),
        ("Ann", "1468", 0, 1),
    ]


async def test_door_callers_of_format_2_each_take_a_number_and_keep_everything(board, tmp_path):
    path = restore("2-doors", board.data)
    before = contents(path)
    file.open_for_writing(path).close()
    assert contents(path, like=before) == before
    await board.start()
    await door(board, "DarkStar", user=5).see("Lobby")
    await door(board, "DARK STAR", user=4).see("Dark Star", "Roll 1 of 3: 3 3 1 6 5")
    await door(board, "Zoë".encode().decode("cp437"), user=6).see("Lobby", "Zoë")
    await door(board, "Garbled", user=9).see("Lobby", "─ Top 5")  # whose charset was UTF-8
    listed = await board.db.read(roster.listed)
    assert [(it.name, it.user, it.games) for it in listed] == [
        ("Dark Star", "4", 2),
        ("DarkStar [LOCAL]", "5", 0),
        ("Garbled", "9", 0),
        ("Zoë", "6", 1),
    ]
    assert [(it.name, it.score) for it in board.hall.records.top["yachtzee"]] == [
        ("Dark Star", 92),
        ("Zoë", 90),
    ]
    assert 4 not in board.hall.online  # the id of a player who was deleted


async def test_the_invitations_and_grants_of_format_8_still_hold(board, admin):
    restore(8, board.data)
    board.configure(hub={"enabled": True, "port": 0})
    await board.start()
    quay = HubInvitation("QUAY", "00112233445566778899aabbccddeeff", "", 0, "")
    await (await HandLink.greeted(board, quay)).call("Ann").hear(b"Lobby")
    gone = await HandLink.greeted(board, quay, tag="GONE", secret="ff" * 16)
    assert "shut the board out" in gone.answer["refused"]
    assert "Cy" in await admin("grant")


def test_the_news_of_a_regatta_in_format_9_is_still_read(data):
    with closing(file.open_for_writing(restore(9, data))) as db:
        (item,) = news.waiting(db, 15)
    assert item.sentence == "You won November's Regatta, with 1 point!"


async def test_the_guests_games_and_talk_of_format_9_open_whole(board):
    path = restore("9-guests", board.data)
    before = contents(path)
    file.open_for_writing(path).close()
    assert contents(path, like=before) == before
    ann, guest = await board.call("Ann"), await board.call("")
    await guest.see("<Guest 2> ahoy from a guest")
    assert not board.hall.tables.of(board.hall.online[3])
    await ann.ask("G\r", "My Games", "Guest 2", "52")
    await (await board.call("Bob")).see("Your turn", "Guest 3", "left")
    await board.idle()
    exported = (await doorserver("export", "--data", board.data)).stdout.splitlines()
    totals = [
        [(it["name"], it["total"]) for it in json.loads(game)["players"]] for game in exported
    ]
    assert totals[:2] == [[("Guest 1", 92)], [("Guest 2", 73), ("Ann", 52)]]
    assert [name for name, _ in totals[2]] == ["Guest 4"]


async def test_the_private_table_the_events_and_the_message_of_format_12_are_still_read(board):
    restore(12, board.data)
    board.clock.set(datetime(2027, 1, 4, 12, 30, tzinfo=UTC))
    gil = await board.call("Gil")
    await gil.see("Fay tells you: bring biscuits", "Games night", "Fri 20:00")
    assert any("won an event" in it.sentence() for it in board.hall.records.ships_log.latest)
    await gil.ask("join K7M2QX\r", "Seat 1   Fay", "Seat 2   Gil")
    await (await board.call("Hal")).see("Round 2 of", "Game 2, after round 1")


def test_the_grades_and_the_drills_score_of_format_13_are_still_read(data):
    with closing(file.open_for_writing(restore(13, data))) as db:
        career = careers.of_player(db, 1)
        assert len(drills.of_player(db, 2, "9999", (), Habit.ALL_DICE)) == 1
    assert (career.accuracy, career.habit, career.drills) == ((40,), Habit.STOPPING, (2, 3))


def test_the_guest_the_holds_and_the_former_handle_of_format_11_are_still_read(data):
    with closing(file.open_for_writing(restore(11, data))) as db:
        assert players.by_login(db, hashed("guest-secret"), 0).name == "Guest 7"
        assert players.by_former_handle(db, "Deirdre").name == "Dee"
        (record,) = games.under_way(db, players.by_handle(db, "Ann").id)
        assert record.held == {1, 4}
        (item, *_) = news.waiting(db, players.by_handle(db, "Dee").id)
    assert item.sentence == "The sysop has changed your name to Dee."


def test_the_names_and_the_shelved_access_of_format_10_are_still_read(data):
    with closing(file.open_for_writing(restore(10, data))) as db:
        found = [players.by_handle(db, it).name for it in ("O'Dell", "O’Dell", "Sysop: Al")]
        (shelved,) = Access.of(db).shelved.values()
    assert (shelved.name, shelved.keys) == ("Shelley", ["SHA256:shelved"])
    assert found == ["O'Dell", "O’Dell", '"Sysop: Al"']


@every_format
def test_a_migrated_database_still_holds_its_references(version, data):
    with closing(file.open_for_writing(restore(version, data))) as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        assert db.execute("SELECT count(*) FROM scores").fetchone()[0]
        db.execute("DELETE FROM players")
        assert not db.execute("SELECT count(*) FROM scores").fetchone()[0]


def test_a_migration_that_fails_leaves_the_old_format_whole(data, monkeypatch):
    path = restore(1, data)
    before = contents(path)
    monkeypatch.setattr(migrations.ratings, "record_past_games", lambda db: db.execute("no"))
    with pytest.raises(Failure):
        file.open_for_writing(path)
    assert contents(path) == before


def test_a_newer_format_is_refused_untouched(data):
    path = restore(VERSION, data)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {VERSION + 1}")
    stored = path.read_bytes()
    with pytest.raises(Failure, match="newer doorserver"):
        file.open_for_writing(path)
    assert path.read_bytes() == stored
