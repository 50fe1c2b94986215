"""Callers light enough to come in thousands: they negotiate as an xterm, and look for bytes."""

import asyncio
import re
import time

from bench.rig import PASSWORD

PATIENCE = 60
HOLDING = "12345" + "\b" * 5  # each key holds or releases a die, and the line ends as it began
# What comes whole, though only changed cells are sent: a first roll, and the line emptied by Enter.
ROLLED, ENTERED = b"1 of 3", b"to talk"
_COMMAND = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa\x18\x01\xff\xf0|\x1b\[6n", re.DOTALL)
_ANSWERS = {
    b"\xff\xfa\x18\x01\xff\xf0": b"\xff\xfa\x18\x00XTERM\xff\xf0",
    b"\xff\xfd\x1f": b"\xff\xfb\x1f\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0",
    b"\xff\xfd\x18": b"\xff\xfb\x18",
    b"\xff\xfd\x00": b"\xff\xfb\x00",
    b"\xff\xfb\x00": b"\xff\xfd\x00",
    b"\xff\xfb\x01": b"\xff\xfd\x01",
    b"\xff\xfb\x03": b"\xff\xfd\x03",
}


class Line(asyncio.Protocol):
    def __init__(self):
        self.heard = b""  # since the last key
        self._reports = [b"\x1b[1;1R", b"\x1b[24;80R"]
        self._answered = set()
        self._wanted = self._found = None

    @classmethod
    async def dial(cls, port):
        """A caller who has reached the first prompt."""
        _, line = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        await line.hear(b"Handle:")
        return line

    @classmethod
    async def call(cls, port, handle, first_screen=b"Lobby"):
        line = await cls.dial(port)
        await line.ask(f"{handle}\r{PASSWORD}\r" if handle else "\r", first_screen)
        return line

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, exc):
        if self._found and not self._found.done():
            self._found.set_exception(ConnectionError(self.heard[-200:]))

    def data_received(self, data):
        if b"\xff" in data or (self._reports and b"\x1b[6n" in data):
            self.transport.write(b"".join(map(self._answer, _COMMAND.findall(data))))
        self.heard = self.heard[-16384:] + data
        if self._found and not self._found.done() and self._wanted in self.heard:
            self._found.set_result(time.perf_counter())

    def press(self, keys):
        self.heard = b""
        self.transport.write(keys.encode())

    async def hear(self, wanted):
        """Returns the moment at which `wanted` came."""
        if wanted in self.heard:
            return time.perf_counter()
        self._wanted, self._found = wanted, asyncio.get_running_loop().create_future()
        try:
            return await asyncio.wait_for(self._found, PATIENCE)
        except TimeoutError:
            raise TimeoutError(f"{wanted} is not in {self.heard[-300:]}") from None

    async def ask(self, keys, wanted):
        """Returns the seconds from the keys to the answer."""
        began = time.perf_counter()
        self.press(keys)
        return await self.hear(wanted) - began

    async def score(self, box, wanted):
        """Even a 0 with a roll left. Returns the seconds from the last key to the answer."""
        await self.ask(box, b"score")
        if b"score 0 " not in self.heard:
            return await self.ask("\r", wanted)
        await self.ask("\r", b"left?")
        return await self.ask("y", wanted)

    def drop(self):
        self.transport.abort()

    def _answer(self, command):
        if command == b"\x1b[6n":
            return self._reports.pop() if self._reports else b""
        if command in self._answered and len(command) == 3:
            return b""
        self._answered.add(command)
        refusal = {0xFD: b"\xff\xfc", 0xFB: b"\xff\xfe"}.get(command[1])
        return _ANSWERS.get(command) or (refusal + command[2:] if refusal else b"")


async def in_batches(make, count, size=50):
    """The stock server's backlog is 100."""
    made = []
    for first in range(0, count, size):
        made += await asyncio.gather(*map(make, range(first, min(count, first + size))))
    return made


async def seated_pairs(port, count):
    """Two-player games; in each pair the one to move comes first."""
    pairs = []
    for number in range(0, 2 * count, 2):
        first, second = await asyncio.gather(*(Line.call(port, f"p{number + n}") for n in (0, 1)))
        await first.ask("P\r", b"Waiting")
        first.heard = b""
        second.press("P\r")
        pairs.append(await to_move(first, second))
    return pairs


async def to_move(*pair):
    for line in pair:
        await line.hear(b"Round 1 of")
    return sorted(pair, key=lambda line: b"Your turn" not in line.heard)
