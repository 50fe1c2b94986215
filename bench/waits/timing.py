"""A watched server, and times that a busy machine does not spoil. They are read from /proc."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bench import history, rig

PATIENCE = 900  # seconds, for any one thing


class Timing(NamedTuple):
    wait: float
    held: float  # the server's loop, at the longest
    bystander: float = 0  # the longest that another caller waited meanwhile


def _threads(*processes):
    """By each thread's id: the seconds that it has run, and those that it has queued for a core."""
    found = {}
    for pid in processes:
        for thread in Path(f"/proc/{pid}/task").glob("*"):
            with suppress(OSError):  # it has just ended
                ran, queued, _ = (thread / "schedstat").read_text().split()
                found[int(thread.name)] = int(ran) / 1e9, int(queued) / 1e9
    return found


class Stopwatch:
    """Leaves out the time for which this process and those others have queued for a core."""

    def __init__(self, *processes):
        self._processes = processes
        self._before = _threads(os.getpid(), *processes)
        self._began = time.perf_counter()

    def read(self, *started_since):
        passed, ran, queued = time.perf_counter() - self._began, 0, 0
        for thread, now in _threads(os.getpid(), *self._processes, *started_since).items():
            before = self._before.get(thread, (0, 0))
            ran += (now[0] - before[0]) * (thread != os.getpid())
            queued += now[1] - before[1]
        # Threads may queue side by side, and then too much is left out.
        return min(passed, max(passed - queued, ran))


def watched(*command):
    """The command that runs a module on the day at which the boards' histories end."""
    words = ("bench.waits.watched", history.NOW.timestamp(), *command)
    return [sys.executable, "-m", *map(str, words)]


class Server(rig.Server):
    def __init__(self, process, watch):
        super().__init__(process)
        self.pid, self._watch = process.pid, watch

    async def held(self, skip=0):
        """The loop's longest hold since this was last asked. Then its clocks `skip` forward."""
        loop = asyncio.get_running_loop()
        with suppress(BrokenPipeError):
            await loop.sock_sendall(self._watch, b"%d\n" % skip)
        return float(await asyncio.wait_for(loop.sock_recv(self._watch, 64), PATIENCE) or 0)

    async def held_until_idle(self):
        """The same, once none of its other threads has anything to do."""
        longest, before = 0, None
        async with asyncio.timeout(PATIENCE):
            while before != (before := self._workers()) or any(map(self._is_awake, before)):
                await asyncio.sleep(0.003)
                longest = max(longest, await self.held())
        return longest

    def _workers(self):
        return {thread: it for thread, it in _threads(self.pid).items() if thread != self.pid}

    def _is_awake(self, thread):
        with suppress(OSError):
            return "(sleeping)" not in Path(f"/proc/{self.pid}/task/{thread}/status").read_text()


@asynccontextmanager
async def serving(command, ways=1):
    """A server that is listening on so many ports."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.setblocking(False)
        process = await asyncio.create_subprocess_exec(
            *watched(*command), stdin=theirs, stdout=subprocess.PIPE
        )
        theirs.close()
        try:
            server = Server(process, ours)
            await server.listening()
            for _ in range(ways - 1):
                await server.next_port()
            yield server
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()
