"""Callers light enough to come in thousands. Each speaks as its terminal does."""

import asyncio
import json
import re
import time
from itertools import cycle, product

from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Opcode
from websockets.http11 import Response
from websockets.uri import parse_uri

from bench.rig import PASSWORD

PATIENCE = 60
HOLDING = "12345" + "\b" * 5  # each key holds or releases a die, and the line ends as it began
# What comes whole, though only changed cells are sent: a first roll, and the line emptied by Enter.
ROLLED, ENTERED = b"1 of 3", b"to talk"
_COMMAND = re.compile(rb"\xff[\xfb-\xfe].|\xff\xfa\x18\x01\xff\xf0|\x1b\[6n", re.DOTALL)
_ANSWERS = {
    b"\xff\xfa\x18\x01\xff\xf0": b"\xff\xfa\x18\x00XTERM\xff\xf0",
    b"\xff\xfd\x18": b"\xff\xfb\x18",
    b"\xff\xfd\x00": b"\xff\xfb\x00",
    b"\xff\xfb\x00": b"\xff\xfd\x00",
    b"\xff\xfb\x01": b"\xff\xfd\x01",
    b"\xff\xfb\x03": b"\xff\xfd\x03",
}


class Line(asyncio.Protocol):
    """An xterm of 80 by 24."""

    way, columns = "telnet", 80
    held = b"47m"  # comes with a die that is held

    def __init__(self):
        self.heard = b""  # since the last key
        self._reports = [b"\x1b[1;1R", b"\x1b[24;%dR" % self.columns]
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
        if b"\xff" in data or b"\x1b[6n" in data:
            self.transport.write(b"".join(map(self._answer, _COMMAND.findall(data))))
        self._add(data)

    def _add(self, data):
        self.heard = self.heard[-16384:] + data
        if self._found and not self._found.done() and self.has_heard(self._wanted):
            self._found.set_result(time.perf_counter())

    def press(self, keys):
        self.heard = b""
        self._send(keys)

    def _send(self, keys):
        self.transport.write(keys.encode())

    def has_heard(self, wanted):
        return bool(self.heard) and wanted in self.heard

    async def hold(self, turn):
        """Hold or release the next die, and wait for any answer."""
        await self.ask(HOLDING[turn % len(HOLDING)], b"")

    async def hear(self, wanted):
        """Returns the moment at which `wanted` came."""
        if self.has_heard(wanted):
            return time.perf_counter()
        self._wanted, self._found = wanted, asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(PATIENCE):  # wait_for can swallow a cancellation
                return await self._found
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
        if not self.has_heard(b"score 0 in"):
            return await self.ask("\r", wanted)
        await self.ask("\r", b"left?")
        return await self.ask("y", wanted)

    def drop(self):
        self.transport.abort()

    def _answer(self, command):
        if command == b"\x1b[6n":
            return self._reports.pop() if self._reports else b"\x1b[24;4R"
        if command == b"\xff\xfd\x1f":
            return b"\xff\xfb\x1f\xff\xfa\x1f\x00%c\x00\x18\xff\xf0" % self.columns
        if command in self._answered and len(command) == 3:
            return b""
        self._answered.add(command)
        refusal = {0xFD: b"\xff\xfc", 0xFB: b"\xff\xfe"}.get(command[1])
        return _ANSWERS.get(command) or (refusal + command[2:] if refusal else b"")


class NarrowLine(Line):
    columns = 40


class CommodoreLine(Line):
    """It keeps only letters and signs, as the cursor steps over blanks."""

    way, held = "petscii", b"held"
    _AS_ASCII = bytes.maketrans(
        bytes([*range(0x41, 0x5B), *range(0xC1, 0xDB)]),
        bytes([*range(0x61, 0x7B), *range(0x41, 0x5B)]),
    )
    _UNSEEN = bytes([*range(33), *range(128, 161)])

    def data_received(self, data):
        self._add(data.translate(self._AS_ASCII, self._UNSEEN) or b" ")

    def has_heard(self, wanted):
        return super().has_heard(wanted.replace(b" ", b""))

    def _send(self, keys):
        super()._send(keys.upper())


class PhoneLine(Line):
    """The page's socket, compressed as a browser has it."""

    way, held = "web", b'"aria-pressed":"true"'

    def connection_made(self, transport):
        self.transport, self._seen = transport, 0
        address = parse_uri(f"ws://127.0.0.1:{transport.get_extra_info('peername')[1]}/socket")
        self._socket = ClientProtocol(address, extensions=[ClientPerMessageDeflateFactory()])
        self._socket.send_request(self._socket.connect())
        self._flush()

    def data_received(self, data):
        self._socket.receive_data(data)
        for event in self._socket.events_received():
            if isinstance(event, Response):
                self._say(hello="", login="", document=True)
            elif event.opcode is Opcode.TEXT and len(event.data) > len("{}"):
                if page_id := re.search(rb'"edition":(\d+)', event.data):
                    self._seen = int(page_id[1])
                self._add(bytes(event.data))
        self._flush()

    async def hold(self, turn):
        """By a tap."""
        self.heard, (rounds, die) = b"", divmod(turn, 5)
        target = f"die {die} {'false' if rounds % 2 else 'true'}"
        self._say(button=target, at=[70 * die, 500], seen=self._seen)
        await self.hear(b"")

    def _send(self, keys):
        for piece in filter(None, re.split("(\b)", keys.replace("\r", "\n"))):
            said = {"key": "<backspace>"} if piece == "\b" else {"text": piece}
            self._say(**said, seen=self._seen)

    def _say(self, **message):
        self._socket.send_text(json.dumps(message).encode())
        self._flush()

    def _flush(self):
        if data := b"".join(self._socket.data_to_send()):
            self.transport.write(data)


KINDS = {"wide": Line, "40 columns": NarrowLine, "PETSCII": CommodoreLine, "phone": PhoneLine}


async def in_batches(make, count, size=50):
    """The stock server's backlog is 100."""
    made = []
    for first in range(0, count, size):
        made += await asyncio.gather(*map(make, range(first, min(count, first + size))))
    return made


async def seated_pairs(server, count, kinds=(Line,)):
    """Two-player games, in which every kind meets every other. The one to move comes first."""
    pairs = []
    for number, two in zip(range(0, 2 * count, 2), cycle(product(kinds, repeat=2))):
        calls = (it.call(server.ports[it.way], f"p{number + n}") for n, it in enumerate(two))
        first, second = await asyncio.gather(*calls)
        await first.ask("P\r", b"Waiting")
        first.heard = b""
        second.press("P\r")
        pairs.append(await to_move(first, second))
    return pairs


async def to_move(*pair):
    for line in pair:
        await line.hear(b"Round 1 of")
    return sorted(pair, key=lambda line: not line.has_heard(b"Your turn"))
