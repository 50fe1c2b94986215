"""More callers than the open-file limit allows: each is told, and the server keeps working."""

import asyncio
import json
from contextlib import suppress

import psutil
import pytest

from doorserver.hall.players.limits import FULL
from doorserver.net import capacity
from tests.harness.bbs import RloginCaller, door
from tests.harness.calling import eventually
from tests.harness.player import PATIENCE
from tests.harness.process import COMMAND
from tests.harness.ssh import call_by_ssh, finished, ssh_command
from tests.harness.web import fetch

LIMIT, CROWD = 128, 140
# The daily backup would hold descriptors at the start, and leave a few places free afterwards.
CONFIG = """
backup.keep = 0
ssh = {enabled = true, port = 0}
web = {enabled = true, port = 0}
rlogin = {enabled = true, port = 0, proxies = "127.0.0.3", boards = [
    {tag = "HBR", addresses = "127.0.0.1"},
]}
"""


@pytest.fixture
async def server(server):
    server.config.write_text(CONFIG)
    server.command, server.ways = ("sh", "-c", f'ulimit -n {LIMIT} && exec "$@"', "-", *COMMAND), 4
    await server.start()
    yield server
    server.hang_up_all()
    assert "Too many open files" not in server.log


async def crowd(server, size=CROWD):
    """Calls all at once, and returns those who got in. The rest must be told why."""
    callers = await asyncio.gather(*(server.dial() for _ in range(size)))
    for caller in callers:
        await caller.until(lambda it=caller: "Handle:" in it.text or FULL in it.text)
    return [it for it in callers if "Handle:" in it.text]


async def silent_lines(port, count, opening=b"", source="127.0.0.1"):
    async def connect():
        _, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(source, 0))
        writer.write(opening)
        return writer

    return await asyncio.gather(*(connect() for _ in range(count)))


def open_files(server):
    return psutil.Process(server.process.pid).num_fds()


async def test_a_crowd_is_told_why_on_every_way_in_and_all_recovers(server):
    idle = open_files(server)
    assert 50 <= len(await crowd(server)) <= LIMIT - capacity.RESERVED

    assert FULL in await (await RloginCaller.dial(server, "", "Bosun", "ansi")).goodbye()
    assert FULL in (await finished(ssh_command(server.ports["ssh"]))).stderr
    page = await fetch(server.ports["web"], "/")
    assert (page.status, page.text) == (503, f"{FULL}\n")
    await door(server).see(FULL)
    assert "raise it (ulimit -n)" in server.log

    server.hang_up_all()
    await eventually(lambda: open_files(server) < idle + 10)
    await server.call("Ann")
    await (await RloginCaller.dial(server, "", "Bosun", "ansi")).see("Lobby")
    await call_by_ssh(server).see("Handle:")
    assert (await fetch(server.ports["web"], "/")).status == 200
    await door(server).see("Lobby")


async def test_play_backups_reloads_and_the_stop_work_in_a_crowd(server, tmp_path):
    ann = await server.solo()
    await crowd(server)
    await ann.play_out()
    assert (await server.run("admin", "backup", tmp_path / "copy.db")).returncode == 0
    server.config.write_text(CONFIG + 'log.file = "new.log"')
    assert (await server.run("admin", "reload")).returncode == 0
    assert (await server.run("admin", "stop")).returncode == 0
    assert await asyncio.wait_for(server.process.wait(), PATIENCE) == 0


@pytest.mark.parametrize("way", ["web", "ssh", "rlogin", "link"])
async def test_lines_that_are_not_yet_callers_cannot_use_up_the_reserve(server, way):
    ports = server.ports | {"link": json.loads((server.data / "link.json").read_text())["port"]}
    unfinished_header = {"opening": b"PROXY TCP4", "source": "127.0.0.3"} if way == "rlogin" else {}
    most = 0

    async def watch():
        nonlocal most
        while True:
            most = max(most, open_files(server))
            await asyncio.sleep(0.001)

    watching = asyncio.create_task(watch())
    lines = await silent_lines(ports[way], CROWD, **unfinished_header)
    try:
        await eventually(lambda: most >= LIMIT - capacity.RESERVED)
        assert len(await crowd(server, 10)) < 10
        assert (await server.run("admin", "status")).returncode == 0
    finally:
        watching.cancel()
        for line in lines:
            line.close()
    assert most <= LIMIT - capacity.RESERVED + 2 * capacity.LENT + 4
    for line in lines:
        with suppress(ConnectionError):
            await line.wait_closed()
    await eventually(lambda: open_files(server) < LIMIT // 2)
    await server.call("Ann")
