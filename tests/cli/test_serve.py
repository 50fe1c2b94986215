"""`doorserver serve`: starting, refusing to start, and stopping."""

import os
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.harness.bbs import RloginCaller
from tests.harness.player import ENTER, PASSWORD
from tests.harness.process import COMMAND, doorserver, one_line


def refused(done, text, status=1):
    one_line(done, status, text)
    assert not done.stdout


async def test_a_second_server_on_the_same_data_is_refused_and_harms_nothing(server):
    await server.start()
    refused(await server.run("serve", "--port", 0), "another server is already running")
    assert (await server.run("admin", "status")).returncode == 0


async def test_a_busy_or_impossible_port_is_refused(server):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused(await server.run("serve", "--port", busy.getsockname()[1]), "the port is in use")
    refused(await server.run("serve", "--port", 70000), "from 0 to 65535", 2)


async def test_a_data_directory_that_cannot_be_used_is_refused(tmp_path):
    (tmp_path / "file").touch()
    refused(await doorserver("serve", "--data", tmp_path / "file" / "data"), "cannot use the data")
    if os.geteuid():
        (tmp_path / "shut").mkdir(0o500)
        refused(await doorserver("serve", "--data", tmp_path / "shut"), "not writable")


async def test_a_damaged_or_newer_database_is_refused_and_left_as_it_is(server):
    path = server.data / "doorserver.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, reason in ((path.read_bytes(), "newer"), (b"rubbish" * 1000, "damaged")):
        path.write_bytes(content)
        refused(await server.run("serve", "--port", 0), reason)
        assert path.read_bytes() == content


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_it_cleanly_with_a_farewell(server, how):
    ann = await server.solo()
    assert await server.stop(how) == 0
    assert "Your games are saved" in await ann.goodbye()
    assert await server.process.stdout.read() == b""
    assert not (server.data / "link.json").exists()


@pytest.mark.parametrize(("limit", "short"), [("-Sn 100", False), ("-n 100", True)])
async def test_the_open_file_limit_is_raised_or_its_shortfall_reported(server, limit, short):
    server.config.write_text("[limits]\ncallers = 200")
    server.command = ("sh", "-c", f'ulimit {limit} && exec "$@"', "-", *COMMAND)
    await server.start()
    assert ("open-file limit of 100" in server.log) == short
    if not short:
        callers = [await server.dial() for _ in range(110)]
        await callers[-1].see("Handle:")


async def test_the_data_is_private_and_the_log_holds_no_secret(server):
    server.config.write_text(
        '[log]\nlevel = "debug"\nfile = "data/log"\n[rlogin]\nenabled = true\nport = 0\n'
        '[[rlogin.boards]]\ntag = "HBR"\naddresses = "127.0.0.1"\nsecret = "tide-table"'
    )
    server.command, server.ways = ("sh", "-c", 'umask 0 && exec "$@"', "-", *COMMAND), 2
    await server.call("Ann")
    wrong = await server.dial()
    await wrong.see("Handle:")
    await wrong.ask(f"Ann{ENTER}topsail{ENTER}", "Wrong password")
    await (await RloginCaller.dial(server, "tide-table", "Bosun", "ansi")).see("Lobby")
    await server.run("admin", "passwd", "Ann", stdin="staysail\n")
    log = (server.data / "log").read_text() + server.log
    assert "Set the password of Ann" in log
    assert not [it for it in (PASSWORD, "topsail", "staysail", "tide-table") if it in log]
    files = [it for it in server.data.iterdir() if it.is_file()]
    assert len(files) >= 4 and not [it for it in files if it.stat().st_mode & 0o077]
