"""A door meets a server of another version."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import doorserver
from doorserver import __version__
from tests.harness.bbs import door, server_pid, sit_alone
from tests.harness.calling import eventually


@pytest.fixture
def installed(unserved, tmp_path):
    """Installs a copy of this source, under any version, as what `unserved.start` runs."""
    package = tmp_path / "site" / "doorserver"
    source = Path(doorserver.__file__).parent
    shutil.copytree(source, package, ignore=shutil.ignore_patterns("__pycache__"))
    environment = (f"PYTHONPATH={package.parent}", "PYTHONDONTWRITEBYTECODE=1")
    unserved.command = ("env", *environment, sys.executable, "-m", "doorserver")

    def install(version):
        (package / "__init__.py").write_text(f'__version__ = "{version}"')

    return install


async def status(host):
    return json.loads((await host.run("admin", "status", "--json")).stdout)


async def test_an_idle_server_that_a_door_started_is_replaced(unserved, installed):
    installed("1.0.0")
    unserved.flags = ["--for-doors", "--port", "0"]
    await unserved.start()
    await eventually(lambda: server_pid(unserved.data))
    for caller in [door(unserved, alias) for alias in ("Ann", "Bob", "Cy")]:
        await caller.see("Lobby")
    now = await status(unserved)
    assert (now["version"], now["callers"], now["listeners"]) == (__version__, 3, [])
    assert await unserved.process.wait() == 0


async def test_an_upgraded_serve_starts_itself_again_with_its_flags(unserved, installed):
    installed("1.0.0")
    await unserved.start()
    installed(__version__)
    await door(unserved).see("Lobby")
    now = await status(unserved)
    assert (now["version"], now["pid"]) == (__version__, unserved.process.pid)
    assert [it["way"] for it in now["listeners"]] == ["telnet"]


async def test_a_serve_from_another_installation_keeps_its_ports(unserved, installed):
    installed("1.0.0")
    await unserved.start()
    assert await door(unserved).back_to_the_board() == 1
    assert "the sysop must upgrade and restart it" in unserved.door_log
    assert (await status(unserved))["pid"] == unserved.process.pid
    await unserved.call("Ann")


async def test_an_older_server_keeps_its_callers_and_is_replaced_once_they_leave(
    unserved, installed
):
    installed("1.0.0")
    ann = await sit_alone(await unserved.call("Ann"))
    installed(__version__)
    early = door(unserved)
    assert await early.back_to_the_board() == 1
    assert b"try again soon" in early.raw and b"admin" not in early.raw
    dice = await ann.roll_dice()
    ann.drop()
    await eventually(lambda: "'Ann' has left" in unserved.log)
    await door(unserved).see("Lobby")
    unserved.ports = await unserved.listeners()
    await (await unserved.call("Ann")).see(f"Roll 1 of 3: {' '.join(dice)}")


async def test_a_newer_server_is_left_alone(unserved, installed):
    installed("10.0.0")
    await unserved.start()
    assert await door(unserved).back_to_the_board() == 1
    assert "server is version 10.0.0" in (unserved.data / "door.log").read_text()
    assert (await status(unserved))["pid"] == unserved.process.pid
