"""The web's way in without a browser: plain requests, and the page's WebSocket."""

import asyncio
import json
from http.client import HTTPConnection

from websockets.asyncio.client import connect

from tests.harness.player import PASSWORD, PATIENCE


async def fetch(port, path, method="GET", source="127.0.0.1", **headers):
    """The response, with its `body`, also as `text`."""

    def request():
        line = HTTPConnection("127.0.0.1", port, PATIENCE, (source, 0))
        line.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        with line.getresponse() as response:
            response.body = response.read()
            response.text = response.body.decode(errors="replace")
        line.close()
        return response

    return await asyncio.to_thread(request)


class PageSocket:
    """Says what the page says, and keeps the newest of everything that it is told."""

    @classmethod
    async def dial(cls, port, token="", source="127.0.0.1", forwarded=None, hello=(), **options):
        self = cls()
        self.socket = await connect(
            f"ws://127.0.0.1:{port}/socket",
            additional_headers={"X-Forwarded-For": forwarded} if forwarded else {},
            local_addr=(source, 0),
            proxy=None,
            ping_interval=None,
            **options,
        )
        self.told, self.last = {}, {}
        hello = {"hello": token, "login": "", "document": False} | dict(hello)
        await self.socket.send(json.dumps(hello))
        return self

    @property
    def text(self):
        rows = (self.told.get(str(y), []) for y in range(24))
        return "\n".join("".join(cells for cells, _ in row) for row in rows).replace("\0", "")

    async def send(self, **message):
        await self.socket.send(json.dumps({"seen": self.told.get("edition", 0)} | message))

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self.last = json.loads(await self.socket.recv())
                    self.told |= self.last
        except TimeoutError:
            raise AssertionError(f"waited in vain at:\n{self.text}") from None
        return self

    async def see(self, text):
        return await self.until(lambda: text in self.text)

    async def ask(self, typed, text):
        await self.send(text=typed)
        return await self.see(text)

    async def log_in(self, handle=""):
        """As a guest, or under a new handle."""
        return await self.ask(f"{handle}\n{PASSWORD}\n{PASSWORD}\n" if handle else "\n", "Lobby")

    async def farewell(self):
        await self.until(lambda: "farewell" in self.told)
        return self.told["farewell"]

    def drop(self):
        self.socket.transport.abort()
