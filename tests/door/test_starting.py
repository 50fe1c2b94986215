"""The server that a door starts, and what a door does when its server goes away."""

import asyncio
import json
import os
import signal
import socket
from pathlib import Path

import pytest

from tests.harness.bbs import door, is_free, needs_proc, server_pid, sit_alone
from tests.harness.calling import eventually


@needs_proc
async def test_ten_doors_at_once_start_one_detached_server_with_no_listeners(unserved):
    callers = [door(unserved, f"Node {n}", ("socket", "cooked")[n % 2]) for n in range(10)]
    for caller in callers:
        await caller.see("Lobby")
    status = json.loads((await unserved.run("admin", "status", "--json")).stdout)
    assert (status["callers"], status["listeners"]) == (10, [])
    assert "already running" not in (unserved.data / "door.log").read_text()
    pid = status["pid"]
    assert os.getsid(pid) == pid
    held = {os.readlink(it) for it in Path(f"/proc/{pid}/fd").iterdir() if it.exists()}
    assert not held & {os.readlink(f"/proc/self/fd/{caller.theirs}") for caller in callers}
    assert not any("start.lock" in name for name in held)


async def test_a_started_server_listens_as_its_config_says_and_goes_when_idle(unserved):
    unserved.config.write_text("[telnet]\nenabled = true\nport = 0\n[door]\nidle_minutes = 0.001")
    caller = door(unserved)
    await caller.see("Lobby")
    assert "telnet listening on" in (await unserved.run("admin", "status")).stdout
    caller.close_line()
    await eventually(lambda: is_free(unserved.data))
    assert "nobody is on" in (unserved.data / "door.log").read_text()
    assert not server_pid(unserved.data)


async def test_a_game_goes_on_when_its_server_is_killed_replaced_or_restarted(unserved):
    caller = await sit_alone(door(unserved, "Salty", "socket"))
    dice = await caller.roll_dice()

    async def comes_back(times):
        await caller.until(lambda: caller.raw.count(b"is restarting") == times, "the notice")
        await caller.miss("is restarting")
        await caller.see("Roll 1 of 3")
        assert caller.dice == dice

    os.kill(server_pid(unserved.data), signal.SIGKILL)
    await comes_back(1)
    await unserved.start()  # the server that the door started gives way
    await comes_back(2)
    assert server_pid(unserved.data) == unserved.process.pid
    assert await unserved.stop() == 0
    await unserved.start()
    await caller.until(lambda: caller.raw.count(b"is restarting") >= 3, "the notice")
    await eventually(lambda: unserved.log.count("'Salty' is on") == 2)
    await caller.see("Roll 1 of 3")
    await caller.roll_dice()


async def test_admin_stop_sends_door_callers_back_to_the_board(unserved):
    caller = door(unserved)
    await caller.see("Lobby")
    assert (await unserved.run("admin", "stop")).returncode == 0
    await caller.see("The server is stopping")
    assert await caller.exit_status() == 0
    assert is_free(unserved.data) and not server_pid(unserved.data)


async def test_a_server_that_cannot_start_gives_the_caller_its_reason(unserved):
    unserved.config.write_text("[game]\nrulez = 1")
    caller = door(unserved)
    assert await caller.back_to_the_board() == 1
    assert b"did not start" in caller.raw and b'did you mean "rules"' in caller.raw


async def test_a_hang_up_is_heard_while_the_server_keeps_the_door_waiting(unserved):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.setblocking(False)
        about = {"port": silent.getsockname()[1], "token": "t", "countersign": "c"}
        (unserved.data / "link.json").write_text(json.dumps(about))
        caller = door(unserved, "Salty", "socket")
        line, _ = await asyncio.get_running_loop().sock_accept(silent)
        with line:
            caller.close_line()
            assert await caller.exit_status() == 0
    assert not (unserved.data / "start.lock").exists()
    (unserved.data / "link.json").unlink()


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
async def test_root_starts_no_server_in_another_users_data(unserved):
    os.chown(unserved.data, 4321, 4321)
    caller = door(unserved)
    assert await caller.back_to_the_board() == 1
    assert b"not as root" in caller.raw
    assert [it.name for it in unserved.data.iterdir()] == ["solver"]


async def test_a_doors_server_gives_way_only_to_one_that_can_start(unserved):
    unserved.config.write_text("[telnet]\nenabled = true\nport = 0")
    caller = door(unserved)
    await caller.see("Lobby")
    before = json.loads((await unserved.run("admin", "status", "--json")).stdout)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        failed = await unserved.run("serve", "--port", busy.getsockname()[1])
    assert "the port is in use" in failed.stderr
    assert server_pid(unserved.data) == before["pid"] and b"restarting" not in caller.raw
    unserved.flags = ["--port", str(before["listeners"][0]["port"])]  # in use, but by that server
    await unserved.start()
    assert server_pid(unserved.data) == unserved.process.pid
