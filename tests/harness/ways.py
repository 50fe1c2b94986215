"""One caller by each way in, so that a test can be run on them all."""

import asyncio
import json
from contextlib import suppress
from itertools import groupby

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from doorserver.pages.presses import Pasted
from doorserver.term.keys import Click, Decoder
from tests.harness.bbs import HARBOUR, RloginCaller, door
from tests.harness.player import ENTER, Player
from tests.harness.ssh import call_by_ssh

WAYS = ("telnet", "ssh", "rlogin", "door", "web")
WITH_A_TITLE = ("telnet", "ssh", "web")
BY_BYTES = ("telnet", "ssh", "rlogin", "door")


def only(*ways):
    return pytest.mark.parametrize("call", ways, indirect=True)


@pytest.fixture(params=WAYS)
async def call(request, board):
    """`await call("Ann")` logs her in by this way. With no handle it stops at the title."""
    way = request.param
    listener = {"enabled": True, "port": 0}
    if way in ("ssh", "web", "rlogin"):
        board.configure(**{way: listener | ({"boards": (HARBOUR,)} if way == "rlogin" else {})})

    async def call(handle=None):
        if not board.ports:
            await board.start()
        if way == "rlogin":
            caller = await RloginCaller.dial(board, HARBOUR.secret, handle, "ansi")
        elif way == "door":
            caller = door(board, handle, minutes=100_000)
        elif way == "web":
            board.callers.append(caller := await PageCaller.dial(board.ports["web"]))
        else:
            caller = call_by_ssh(board) if way == "ssh" else await board.dial()
        if way in WITH_A_TITLE and handle is not None:
            return await caller.log_in(handle)
        await caller.until(lambda: "Handle:" in caller.text or "Yacht-Zee!  " in caller.rows[0])
        return caller

    return call


class PageCaller(Player):
    """Says what the page says, for keys that are written as a terminal's bytes."""

    @classmethod
    async def dial(cls, port, token=""):
        self = cls()
        self.socket = await connect(f"ws://127.0.0.1:{port}/socket", proxy=None, ping_interval=None)
        self.told, self._outbox = {"edition": 0}, asyncio.Queue()
        await self.socket.send(json.dumps({"hello": token, "login": "", "document": False}))
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._write())]
        return self

    def send(self, data):
        decoder = Decoder()
        keys = (ENTER if key == "<enter>" else key for key in decoder.feed(data))
        for is_text, run in groupby([*keys, *decoder.give_up()], _is_character):
            if is_text:
                self.say(text="".join(run).replace(ENTER, "\n"))
            else:
                for key in run:
                    self.say(**_message(key))

    def say(self, **message):
        self._outbox.put_nowait(message | {"seen": self.told["edition"]})

    def drop(self):
        self.socket.transport.abort()
        for task in self._tasks:
            task.cancel()

    async def _write(self):
        with suppress(ConnectionClosed):
            while True:
                await self.socket.send(json.dumps(await self._outbox.get()))

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = json.loads(text)
                self.told |= message
                self.receive("".join(map(_drawn, message.items())).encode())
        self.hung_up()


def _is_character(key):
    return isinstance(key, str) and len(key) == 1


def _message(key):
    if isinstance(key, Click):
        return {"click": key[:2]}
    return {"paste": key.text} if isinstance(key, Pasted) else {"key": key}


def _drawn(member):
    name, value = member
    if name == "farewell":
        return f"\x1b[2J\x1b[H{value}"
    if name.isdigit():
        cells = "".join(cells for cells, _ in value).replace("\0", "")
        return f"\x1b[{int(name) + 1}H{cells}\x1b[H"
    return "\a" if name == "bell" else ""
