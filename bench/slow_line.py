"""A relay on loopback that passes a server's bytes to one caller no faster than a modem would."""

import asyncio
from contextlib import suppress

BYTES_A_SECOND = 240  # 2400 baud, with a start bit and a stop bit
_PIECE = 8


class SlowLine:
    """It takes all that the server sends at once, as the buffers on the way to a modem do.

    Keys pass with no delay, and so does everything until `slow` is set.
    """

    def __init__(self, target, speed=BYTES_A_SECOND):
        self._target, self._speed, self._waiting = target, speed, bytearray()
        self._news = asyncio.Event()
        self.slow = False
        self.carried = self.most_waiting = 0  # bytes, while it was slow

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        self._tasks = []
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._tasks:
            task.cancel()

    @property
    def busy(self):
        return bool(self._waiting)

    async def _join(self, from_caller, to_caller):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        self._tasks = [
            asyncio.create_task(_pump(from_caller, to_server.write)),
            asyncio.create_task(_pump(from_server, self._queue)),
            asyncio.create_task(self._deliver(to_caller)),
        ]
        await asyncio.wait(self._tasks)
        to_caller.close()
        to_server.close()

    def _queue(self, data):
        self._waiting += data
        self.most_waiting = max(self.most_waiting, len(self._waiting) * self.slow)
        self._news.set()

    async def _deliver(self, to_caller):
        loop = asyncio.get_running_loop()
        while await self._news.wait():
            due = loop.time()  # a late wake-up is made up for, and does not slow the line
            while piece := bytes(self._waiting[: _PIECE if self.slow else None]):
                if self.slow:
                    due += len(piece) / self._speed
                    self.carried += len(piece)
                    await asyncio.sleep(due - loop.time())
                del self._waiting[: len(piece)]
                to_caller.write(piece)
            self._news.clear()


async def _pump(reader, write):
    with suppress(OSError):
        while data := await reader.read(65536):
            write(data)
