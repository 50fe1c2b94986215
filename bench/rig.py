"""Servers in processes of their own, on loopback, and what they cost."""

import asyncio
import resource
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, closing, suppress
from functools import cache
from pathlib import Path

import psutil
import uvloop
from argon2 import PasswordHasher

from doorserver.model.players import Options
from doorserver.store import file, players

PASSWORD = "p"
CONFIG = """
game = {turn_seconds = 600}
limits = {callers = 10000, login_seconds = 3600}
log = {level = "warning"}
"""
OTHER_WAYS = """
petscii = {enabled = true, port = 0}
web = {enabled = true, port = 0}
"""
_scratch = tempfile.TemporaryDirectory(prefix="doorserver-bench-")


def run(main):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 20000), hard))
    return uvloop.run(main)


@cache
def solved():
    data = Path(_scratch.name) / "solved"
    command = [sys.executable, "-m", "doorserver", "solve", "--rules", "all", "--data", data]
    subprocess.run(command, check=True, capture_output=True)
    return data / "solver"


def new_data(accounts=0, tables=None, lines=False, every_way=False):
    """A data directory with the accounts p0, p1 and so on, which use Quick controls.

    Their passwords are hashed as cheaply as argon2 allows, so that thousands log in at once.
    """
    data = Path(tempfile.mkdtemp(dir=_scratch.name))
    (data / "solver").symlink_to(tables or solved())
    (data / "doorserver.toml").write_text(CONFIG + OTHER_WAYS * every_way)
    hashed = PasswordHasher(1, 8, 1).hash(PASSWORD)
    with closing(file.open_for_writing(data / file.FILE_NAME)) as db, db:
        db.execute("BEGIN")
        for number in range(accounts):
            player = players.create(db, "", f"p{number}", [f"p{number}"], hashed, 0)
            players.set_options(db, player.id, Options(controls="quick", taught=True, lines=lines))
    return data


class Server:
    def __init__(self, process):
        self.process = process
        self.port, self.ports = 0, {}
        self._usage = psutil.Process(process.pid)

    async def listening(self):
        self.port = await self.next_port()

    async def next_port(self):
        """A server prints a line for each way in, in the order of its config's sections."""
        said = (await self.process.stdout.readline()).decode()
        return self.ports.setdefault(said.split()[0], int(said.rpartition(":")[2]))

    @property
    def cpu(self):
        """Seconds, in all of its threads."""
        return sum(self._usage.cpu_times()[:2])

    @property
    def memory(self):
        return self._usage.memory_info().rss

    async def settled(self):
        before = None
        while before != (before := self.cpu):
            await asyncio.sleep(0.3)


@asynccontextmanager
async def started(*arguments):
    """Ends with SIGKILL."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", *map(str, arguments), stdout=subprocess.PIPE
    )
    try:
        yield Server(process)
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


def serve_command(data):
    return "doorserver", "serve", "--port", 0, "--data", data, "--config", data / "doorserver.toml"


@asynccontextmanager
async def ready(*arguments):
    async with started(*arguments) as server:
        await server.listening()
        await server.settled()
        yield server


def ours(data):
    return ready(*serve_command(data))


@asynccontextmanager
async def ours_by_every_way(data):
    """The data must have been made with `every_way`."""
    async with ours(data) as server:
        for _ in OTHER_WAYS.strip().splitlines():
            await server.next_port()
        yield server


def stock(loop="uvloop"):
    return ready("bench.echo", loop)
