"""`doorserver admin` as the sysop runs it: questions, reloading, backups and stopping."""

import asyncio
import json
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from doorserver.net import link
from tests.harness.bbs import Node, RloginCaller, door, is_free
from tests.harness.calling import eventually
from tests.harness.player import ENTER
from tests.harness.process import doorserver, one_line

RLOGIN = (
    '[rlogin]\nenabled = true\nport = %d\n[[rlogin.boards]]\ntag = "HBR"\naddresses = "127.0.0.1"'
)


def players(path):
    with closing(sqlite3.connect(path)) as db:
        return [name for (name,) in db.execute("SELECT name FROM players ORDER BY id")]


async def test_with_no_server_each_command_says_so_and_makes_nothing(server):
    status = await server.run("admin", "status", "--json")
    one_line(status, 1, "no server is running")
    assert json.loads(status.stdout) == {"running": False}
    assert json.loads((await server.run("admin", "who", "--json")).stdout) == []
    assert (await server.run("admin", "stop")).returncode == 0
    one_line(await server.run("admin", "say", "hello"), 1, "no server is running")
    one_line(await server.run("admin", "rename", "Ann", "Bob"), 1, "no database")
    assert [it.name for it in server.data.iterdir()] == ["solver"]


@pytest.mark.parametrize("words", ["delete Ann", "remove-score GAME", "reset-scores"])
async def test_with_no_terminal_a_destructive_command_needs_yes(board, words):
    await (await board.solo("Ann")).play_out()
    await board.idle()
    [score] = board.hall.records.top["yachtzee"]
    words = words.replace("GAME", score.game).split()
    done = await doorserver("admin", *words, "--data", board.data, stdin="y\n")
    one_line(done, 2, "--yes")
    assert list(board.hall.records.top["yachtzee"]) == [score]


async def test_at_a_terminal_it_asks_first_and_hides_a_password(board):
    async def typed(words, *answers):
        sysop = Node(charset="utf-8").start("admin", *words.split(), "--data", board.data)
        board.callers.append(sysop)
        for question, answer in answers:
            await sysop.see(question)
            sysop.press(answer, ENTER)
        return await sysop.exit_status(), sysop.text

    await board.call("Ann")
    status, screen = await typed("passwd Ann", ("New password", "mizzen"), ("Again", "mizzen"))
    assert status == 0 and "mizzen" not in screen
    assert (await typed("delete Ann", ("Really delete Ann", "")))[0] == 1
    ann = await board.call("Ann", "mizzen")
    assert (await typed("delete Ann", ("Really delete Ann", "y")))[0] == 0
    assert "deleted your account" in await ann.goodbye()


async def test_only_status_and_stop_work_on_a_server_of_another_version(board, monkeypatch):
    monkeypatch.setattr(link, "__version__", "0.9")
    await board.start()
    assert (await doorserver("admin", "status", "--data", board.data)).returncode == 0
    one_line(await doorserver("admin", "who", "--data", board.data), 1, "version 0.9")


async def test_reload_applies_a_config_keeps_the_flags_and_drops_nobody(server, tmp_path):
    ann = await server.call("Ann")
    server.config.write_text(f'[board]\nmotd = "Regatta"\n[log]\nfile = "new.log"\n{RLOGIN % 0}')
    assert (await server.run("admin", "reload")).returncode == 0
    await ann.see("Regatta")
    telnet, server.ports = server.ports["telnet"], await server.listeners()
    assert server.ports["telnet"] == telnet
    bosun = await RloginCaller.dial(server, "", "Bosun", "ansi")
    await bosun.see("Lobby")
    assert "Bosun" in (tmp_path / "new.log").read_text()
    server.config.write_text('[board]\nmotd = "Calm"')
    server.process.send_signal(signal.SIGHUP)
    await bosun.see("Calm")
    assert await server.listeners() == {"telnet": telnet}


async def test_a_bad_reload_changes_nothing(server):
    server.config.write_text(f'[board]\nmotd = "Regatta"\n{RLOGIN % 0}')
    server.ways = 2
    await server.start()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        for text, status, reason in (
            ("[game]\nrulez = 1", 2, "rulez"),
            (RLOGIN % busy.getsockname()[1], 1, "the port is in use"),
            ('[log]\nfile = "nowhere/log"', 1, "cannot write the log"),
        ):
            server.config.write_text(f'[board]\nmotd = "Calm"\n{text}')
            one_line(await server.run("admin", "reload"), status, reason)
    assert await server.listeners() == server.ports
    await (await RloginCaller.dial(server, "", "Bosun", "ansi")).see("Regatta")


async def test_a_backup_made_during_play_is_restored_into_the_live_server(server, tmp_path):
    ann, backup = await server.solo("Ann"), tmp_path / "backup.db"
    _, made = await asyncio.gather(ann.play_out(), server.run("admin", "backup", backup))
    assert made.returncode == 0 and backup.stat().st_mode & 0o777 == 0o600
    one_line(await server.run("admin", "backup", backup), 2, "--yes")
    one_line(await server.run("admin", "backup", server.data / "doorserver.db"), 2, "itself")
    await server.call("Late")
    salty = door(server)
    await salty.see("Lobby")
    one_line(await server.run("admin", "restore", backup), 2, "--yes")
    restored = await server.run("admin", "restore", backup, "--yes")
    assert players(restored.stdout.split()[-1]) == ["Ann", "Late", "Salty"]
    await eventually(lambda: server.log.count("'Salty' is on") == 2)
    assert players(server.data / "doorserver.db") == ["Ann", "Salty"]
    assert (await server.run("admin", "stop")).returncode == 0
    assert await server.process.wait() == 0 and is_free(server.data)


async def test_restore_replaces_a_damaged_database_but_never_with_a_bad_backup(board, tmp_path):
    async def admin(*words):
        return await doorserver("admin", *words, "--yes", "--data", board.data)

    await board.call("Ann")
    await board.stop()
    (tmp_path / "kept").mkdir()
    await admin("backup", tmp_path / "kept")
    (good,) = (tmp_path / "kept").iterdir()
    whole, bad, database = good.read_bytes(), tmp_path / "bad.db", board.data / "doorserver.db"
    database.write_bytes(b"rubbish" * 1000)
    for content, reason in (
        (whole[:8192] + b"\xff" * 8192 + whole[16384:], "damaged"),
        (whole[:60] + (99).to_bytes(4) + whole[64:], "newer"),
        (b"", "empty"),
    ):
        bad.write_bytes(content)
        one_line(await admin("restore", bad), 1, reason)
    assert (await admin("restore", good)).returncode == 0
    assert players(database) == ["Ann"]
    (aside,) = board.data.glob("*.replaced-*[0-9]")
    assert aside.read_bytes() == b"rubbish" * 1000
    assert not list(board.data.glob(".*"))
