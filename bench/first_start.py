"""A server's first start, on one core: what callers wait for, and whether 256 MB are enough.

Its data directory is empty, so it builds the solver's tables while the first callers play. It has
the default config. Needs Linux.
"""

import argparse
import asyncio
import os
import re
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from bench import rig
from bench.lines import Line
from doorserver.rules.rulesets import RULESETS

MEGABYTES = 256
BOXES = "ABCDEFGHIJKLM"
THINK_SECONDS = 0.1
PATIENCE = 900  # for the whole run
_FRAME_END = b"H"  # which moves the cursor to the line
_WHERE = b"\x1b[6n"


class ConfirmingLine(Line):
    """It confirms each frame of a tumble, as a terminal does. Otherwise the next is held back."""

    def data_received(self, data):
        if not self._reports:
            self.transport.write(b"\x1b[24;1R" * data.count(_WHERE))
        super().data_received(data)


class Family:
    """The server and its children, and the most memory that each has had.

    The kernel keeps those peaks, so none falls between two looks. Their sum is an upper bound: it
    counts shared pages twice, and takes the peaks to have come together.
    """

    def __init__(self, pid):
        self._server = psutil.Process(pid)
        self.peaks = {}  # megabytes by process id, the server's first

    def look(self):
        """Returns whether the server has a child now."""
        children = self._server.children(recursive=True)
        for process in (self._server, *children):
            with suppress(OSError):
                status = Path(f"/proc/{process.pid}/status").read_text()
                if peak := re.search(r"VmHWM:\s*(\d+)", status):
                    self.peaks[process.pid] = int(peak[1]) * 1024 / 1e6
        return bool(children)


@contextmanager
def one_core():
    """For the processes that are started meanwhile. This one then takes any other cores."""
    first, *others = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [first])
    yield
    os.sched_setaffinity(0, others or [first])


async def solo_game(line):
    """From the lobby and back. Returns when each key was answered, and how long that took."""
    answers = []

    async def press(key, then=b""):
        await asyncio.sleep(THINK_SECONDS)
        seconds = await line.ask(key, _FRAME_END)
        answers.append((time.perf_counter(), seconds))
        await line.hear(then)

    await press("S\r", b"Your turn")
    for box in BOXES:
        for keys in (" ", "12\r", "3\r"):
            for key in keys:
                await press(key)
            await line.hear(b" of 3")
        await press(box)
        await press("\r")
    await line.hear(b"Game over")
    await press("Q\r", b"Lobby")
    return answers


async def bots_and_a_hint(port):
    """A guest asks for a bot at once. Returns when the game began, and when they had a hint."""
    line = await ConfirmingLine.call(port, "")
    await line.ask("B\r", b"Bot 1")
    line.press("\r")
    seated = await line.hear(b"Round 1")
    await line.hear(b"Your turn")
    await line.ask(" ", b"1 of 3")
    await line.ask("X\r", b"Take one?")
    line.press("Y")
    return seated, await line.hear(b"expected total")


async def built(family, tables):
    """Returns when the builder has stored every table, and ended."""
    while family.look() or len(list(tables.glob("*.table"))) < len(RULESETS):
        await asyncio.sleep(0.05)
    return time.perf_counter()


async def measure(data):
    async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
        (data / "doorserver.toml").touch()
        began = time.perf_counter()
        with one_core():
            server = await stack.enter_async_context(rig.started(*rig.serve_command(data)))
        await server.listening()
        moments = {"The server listens": time.perf_counter()}
        family = Family(server.process.pid)
        building = asyncio.create_task(built(family, data / "solver"))
        line = await ConfirmingLine.dial(server.port)
        moments["A caller has the title"] = time.perf_counter()
        await line.ask("Nora\r", b"assword:")
        account = await line.ask("mainsail\r" * 2, b"Lobby")
        moments["They have an account, and the lobby"] = time.perf_counter()
        guest = asyncio.create_task(bots_and_a_hint(server.port))
        answers = await solo_game(line)
        while not building.done():
            answers += await solo_game(line)
        answers += await solo_game(line)  # to compare with
        moments["A game against a bot begins"], moments["A hint is shown"] = await guest
        moments["Every table is built"] = ended = await building
        family.look()
    for what, moment in moments.items():
        print(f"{what:38}{moment - began:6.2f} s after the start")
    print(f"From the new password to the lobby: {account * 1000:.0f} ms")
    print("A key, to its first screen  keys  median ms  slowest ms")
    for when, times in (
        ("during the build", [seconds for at, seconds in answers if at < ended]),
        ("after it", [seconds for at, seconds in answers if at >= ended]),
    ):
        print(f"{when:26}{len(times):6}{median(times) * 1000:11.1f}{max(times) * 1000:12.1f}")
    return list(family.peaks.values())


def main():
    argparse.ArgumentParser(prog="python -m bench.first_start", description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as directory:
        server, *builders = rig.run(measure(Path(directory)))
    total = server + sum(builders)
    print(f"Peak memory: {total:.0f} MB, of which the server has {server:.0f}")
    if len(builders) != 1:
        sys.exit(f"the tables took {len(builders)} builders; one that fails is started again")
    if total > MEGABYTES:
        sys.exit(f"that is over {MEGABYTES} MB")


if __name__ == "__main__":
    main()
