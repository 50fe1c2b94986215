"""The server and the sysop's commands, where Windows has its own ways with files and processes."""

import shutil
import socket
import struct
import subprocess
from pathlib import Path

import doorserver
from doorserver import __version__
from doorserver.link.client import described
from tests.harness.calling import eventually
from tools.wine.bbs import OnPipes, OnSocket


async def serve(bbs, **how):
    with open(bbs.home / "serve.log", "ab") as log:
        process = bbs.start(
            "serve", "--port", 0, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **how
        )
    await eventually(lambda: described(bbs.data))
    return process


async def telnet_answers(bbs):
    [telnet] = (await bbs.status())["listeners"]
    with socket.create_connection((telnet["host"], telnet["port"]), timeout=10) as line:
        return line.recv(1) == b"\xff"


async def test_stop_sends_callers_back_to_the_board(bbs):
    caller = OnSocket(bbs)
    await caller.see("Lobby")
    await bbs.run("admin", "stop")
    assert await caller.back_to_the_board("The server is stopping") == 0
    assert "no server is running" in await bbs.run("admin", "status", status=1)


async def test_a_backup_is_restored_under_a_running_server_and_with_none(bbs):
    await serve(bbs)
    caller = OnPipes(bbs, "Ann")
    await caller.see("Lobby")
    (bbs.home / "copies").mkdir()
    await bbs.run("admin", "backup", bbs.home / "copies")
    [copy] = (bbs.home / "copies").glob("*.db")
    await bbs.run("admin", "rename", "Ann", "Anne")
    await bbs.run("admin", "restore", "--yes", copy)
    assert "Anne" not in await bbs.run("admin", "players")
    await caller.until(lambda: b"is restarting" in caller.raw and "Lobby" in caller.text)
    assert await telnet_answers(bbs)
    await bbs.run("admin", "stop")
    await bbs.run("admin", "rename", "Ann", "Anne")
    await bbs.run("admin", "restore", "--yes", copy)
    assert "Anne" not in await bbs.run("admin", "players")


async def test_a_server_starts_although_a_door_is_reading_the_old_link_file(bbs):
    bbs.data.mkdir()
    (bbs.data / "link.json").write_text("{}")
    with open(bbs.data / "link.json"):
        caller = OnPipes(bbs)
        draft = bbs.data / "link.new"
        await eventually(lambda: draft.exists() and draft.stat().st_size)
    await caller.see("Lobby")


async def test_serve_takes_over_from_a_doors_server(bbs):
    caller = await OnSocket(bbs).sit_alone()
    dice = await caller.roll_dice()
    await serve(bbs)
    await caller.see("The server is restarting")
    await caller.see(f"Roll 1 of 3: {' '.join(dice)}")
    assert await telnet_answers(bbs)


async def test_an_upgraded_serve_starts_itself_again_with_its_flags(bbs):
    package = bbs.home / "site" / "doorserver"
    shutil.copytree(Path(doorserver.__file__).parent, package)
    (package / "__init__.py").write_text('__version__ = "0.1"')
    process = await serve(bbs, env=bbs.environment | {"PYTHONPATH": str(package.parent)})
    (package / "__init__.py").write_text(f'__version__ = "{__version__}"')
    await OnPipes(bbs).see("Lobby")
    assert (await bbs.status())["version"] == __version__
    assert await telnet_answers(bbs) and process.poll() is None
    await bbs.run("admin", "stop")
    await eventually(lambda: process.poll() == 0)


async def test_calls_that_are_reset_before_they_are_taken_do_not_close_the_port(bbs):
    await serve(bbs)
    [telnet] = (await bbs.status())["listeners"]
    for _ in range(8):
        with socket.create_connection((telnet["host"], telnet["port"])) as line:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))
    assert await telnet_answers(bbs)
