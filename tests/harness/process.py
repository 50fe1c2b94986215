"""The `doorserver` command, run as a user runs it."""

import asyncio
import json
import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from tests.harness.calling import Calling
from tests.harness.player import PATIENCE

COMMAND = (sys.executable, "-m", "doorserver")


def program(name):
    """An outside program's path. Without it the test is skipped; in CI it fails."""
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin:/usr/games"):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def doorserver(*arguments, stdin=""):
    return await asyncio.to_thread(
        subprocess.run,
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE,
    )


def one_line(done, status, text):
    """The command has ended with this status, and one line of complaint."""
    assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
    assert text in done.stderr


class ServerProcess(Calling):
    def __init__(self, data, command=COMMAND):
        self.data, self.command = data, command
        self.config = data.parent / "doorserver.toml"
        self.config.write_text("")
        self.flags = ["--port", "0"]
        self.ways = 1  # how many listeners `start` waits for
        self.ports, self.callers = {}, []
        self.process = None
        self._log = data.parent / "stderr.log"
        self._log.touch()

    @property
    def places(self):
        return "--config", str(self.config), "--data", str(self.data)

    @property
    def log(self):
        return self._log.read_text()

    @property
    def door_log(self):
        path = self.data / "door.log"
        return path.read_text() if path.exists() else ""

    async def listeners(self):
        """The port of each way in, as `admin status` gives it."""
        status = json.loads((await self.run("admin", "status", "--json")).stdout)
        return {it["way"]: it["port"] for it in status["listeners"]}

    async def start(self):
        with self._log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(*self.command, "serve", *self.places, *self.flags),
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=self.data.parent,
            )
        async with asyncio.timeout(PATIENCE):
            while len(self.ports) < self.ways:
                words = (await self.process.stdout.readline()).decode().split()
                assert words[1:3] == ["listening", "on"], self.log
                self.ports[words[0]] = int(words[3].rpartition(":")[2])

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
        status = self.process and await asyncio.wait_for(self.process.wait(), PATIENCE)
        self.ports = {}
        return status

    async def run(self, *arguments, stdin=""):
        """Another command, on the same config and data."""
        return await doorserver(*arguments, *self.places, stdin=stdin)
