"""The seconds for which a caller waits for the screen in a whole solo game at 2400 baud.

A new caller, with the default options, starts a game from the lobby. In each turn they roll, hold
two dice, roll, hold a third, roll, pick the next box and score it. A key's wait lasts until the
last byte that it brings, and only then is the next key pressed.
"""

import argparse
import asyncio
import json
import shutil
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median

from websockets.asyncio.client import connect

from bench import rig
from bench.slow_line import SlowLine
from tests.harness.commodore import CommodoreCaller
from tests.harness.player import ENTER, PASSWORD
from tests.harness.telnet import TelnetCaller
from tests.harness.typist import RawCaller

BOXES = "abcdefghijklm"
QUIET_SECONDS = 0.3  # after which a screen that has the right words is whole
PATIENCE = 120
PARTS = ("start", "rolls", "holds", "picks", "scores")


class Screen:
    """A caller at a terminal, which answers `CSI 6n` when that has come down the line."""

    def __init__(self, terminal):
        self._terminal, self._receive = terminal, terminal.receive
        terminal.receive = self._heard
        self.heard_at = 0.0

    async def connect(self, port):
        loop = asyncio.get_running_loop()
        await loop.create_connection(lambda: self._terminal, "127.0.0.1", port)

    def _heard(self, data):
        self.heard_at = time.monotonic()
        self._receive(data)

    @property
    def text(self):
        return self._terminal.text

    def press(self, keys):
        self._terminal.press(keys)

    def drop(self):
        self._terminal.drop()

    def turn(self, box):
        """Each key, with the part of the game that it belongs to."""
        rolls = [("rolls", " "), ("holds", "1"), ("holds", "2"), ("rolls", ENTER), ("holds", "3")]
        return [*rolls, ("rolls", ENTER), ("picks", box), ("scores", ENTER)]


class Lines(Screen):
    """Types the holds with their roll, and a box to score it."""

    def __init__(self):
        super().__init__(RawCaller())

    @property
    def text(self):
        return self._terminal.unread

    def press(self, keys):
        self._terminal.raw.clear()
        self._terminal.press(keys.replace(ENTER, "\n"))

    def turn(self, box):
        return [("rolls", "r\r"), ("rolls", "12\r"), ("rolls", "3\r"), ("scores", f"{box}\r")]


class Document(Screen):
    """The web page's socket. Its scripts and styles are taken to be in the browser's cache."""

    def __init__(self):
        self._told, self._sending = {"edition": 0}, None
        self.heard_at = 0.0

    async def connect(self, port):
        url = f"ws://127.0.0.1:{port}/socket"
        self._socket = await connect(url, proxy=None, ping_interval=None, open_timeout=PATIENCE)
        await self._socket.send(json.dumps({"hello": "", "login": "", "document": True}))
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for text in self._socket:
            if message := json.loads(text):  # an empty one only says that the line lives
                self._told |= message
                self.heard_at = time.monotonic()

    @property
    def text(self):
        return json.dumps(self._told)

    def press(self, keys):
        message = {"text": keys.replace(ENTER, "\n"), "seen": self._told["edition"]}
        self._sending = asyncio.create_task(self._socket.send(json.dumps(message)))

    def drop(self):
        self._reading.cancel()
        self._socket.transport.abort()


def _ansi(terminal_type, charset, columns):
    terminal = TelnetCaller(charset, columns=columns, rows=24)
    terminal.terminal_type = terminal_type
    return Screen(terminal)


RENDERINGS = {
    "wide-cp437": ("telnet", partial(_ansi, b"ANSI", "cp437", 80)),
    "wide-utf8": ("telnet", partial(_ansi, b"XTERM", "utf-8", 80)),
    "narrow-cp437": ("telnet", partial(_ansi, b"ANSI", "cp437", 40)),
    "petscii": ("petscii", lambda: Screen(CommodoreCaller())),
    "lines": ("telnet", Lines),
    "document": ("web", Document),
}


async def until(condition, caller):
    ends = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > ends:
            raise TimeoutError(f"the game is stuck at:\n{caller.text}")
        await asyncio.sleep(0.05)


async def wait_for(caller, line, keys, words=""):
    """Presses the keys, and returns the seconds until the screen was whole and had the words."""

    def is_whole():
        quiet = time.monotonic() - caller.heard_at > QUIET_SECONDS and not line.busy
        return caller.heard_at > began and quiet and words in caller.text

    began = time.monotonic()
    caller.press(keys)
    await until(is_whole, caller)
    return caller.heard_at - began


async def game(port, caller, handle, turns):
    """The seconds of waiting in each of `PARTS`, and the bytes."""
    async with SlowLine(port) as line:
        await caller.connect(line.port)
        await until(lambda: "Handle" in caller.text, caller)
        await wait_for(caller, line, handle + ENTER, "assword")
        await wait_for(caller, line, (PASSWORD + ENTER) * 2, "Lobby")
        line.slow = True
        waits = Counter(start=await wait_for(caller, line, "s" + ENTER, "Your turn"))
        for box in BOXES[:turns]:
            rolls = 0
            for part, keys in caller.turn(box):
                rolls += part == "rolls"
                words = f"Roll {rolls} of 3" if part == "rolls" else ""
                waits[part] += await wait_for(caller, line, keys, words)
        ending = "Game over" if turns == len(BOXES) else "Your turn"
        await until(lambda: ending in caller.text, caller)
        caller.drop()
    return waits, line.carried


@asynccontextmanager
async def serving(ways):
    """A server on a new board. Yields the port of each way."""
    with tempfile.TemporaryDirectory() as directory:
        data = Path(directory)
        shutil.copytree(rig.solved(), data / "solver")
        listeners = "".join(f"{way} = {{enabled = true, port = 0}}\n" for way in ways)
        (data / "doorserver.toml").write_text(rig.CONFIG + listeners)
        async with rig.started(*rig.serve_command(data)) as server:
            said = [(await server.process.stdout.readline()).decode() for _ in ways]
            await server.settled()
            yield {line.split()[0]: int(line.rpartition(":")[2]) for line in said}


async def measure(renderings, games, turns):
    """Every game is played at the same time. Returns the games of each rendering."""
    ways = {"telnet"} | {way for way, _ in renderings.values()}  # telnet is on by default
    async with serving(ways) as ports:
        played = [
            asyncio.gather(
                *(game(ports[way], new_caller(), f"Caller {at} {n}", turns) for n in range(games))
            )
            for at, (way, new_caller) in enumerate(renderings.values())
        ]
        return dict(zip(renderings, await asyncio.gather(*played), strict=True))


def report(rows):
    print(f"{'median of the games':34}seconds  least   most   bytes", *(f"{p:>6}" for p in PARTS))
    for name, games in rows.items():
        totals = [waits.total() for waits, _ in games]
        print(
            f"{name:34}{median(totals):7.1f}{min(totals):7.1f}{max(totals):7.1f}"
            f"{median(carried for _, carried in games):8.0f}",
            *(f"{median(waits[part] for waits, _ in games):6.1f}" for part in PARTS),
        )


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.modem", description=__doc__)
    parser.add_argument("--games", type=int, default=5, metavar="N", help="in each rendering")
    parser.add_argument(
        "--turns",
        type=int,
        choices=range(1, len(BOXES) + 1),
        default=len(BOXES),
        metavar="N",
        help="stop after so many",
    )
    parser.add_argument("--only", nargs="+", choices=RENDERINGS, default=list(RENDERINGS))
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games is at least 1")
    report(rig.run(measure({name: RENDERINGS[name] for name in args.only}, args.games, args.turns)))


if __name__ == "__main__":
    main()
