"""A network that can fail, or be slow."""

import asyncio
from contextlib import suppress


class Network:
    """Carries TCP to a port on loopback, `delay` seconds late each way, and keeps what passes."""

    def __init__(self, target, delay=0):
        self.target, self.delay = target, delay
        self.carried, self.lines = bytearray(), []
        self._silenced = set()
        self._flowing = asyncio.Event()

    async def start(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.resume()
        return self

    def cut(self):
        while self.lines:
            self.lines.pop().transport.abort()

    def fall_silent(self):
        """The present lines carry nothing more, and neither end is told."""
        self._silenced.update(self.lines)

    def stall(self):
        """Everything waits, until `resume`."""
        self._flowing.clear()

    def resume(self):
        self._flowing.set()

    def drop(self):
        self._server.close()
        self.resume()
        self.cut()

    async def _join(self, reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        except OSError:
            writer.close()
            return
        self.lines += [writer, far_writer]
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                self.carried += data
                await asyncio.sleep(self.delay)
                await self._flowing.wait()
                if writer not in self._silenced:
                    writer.write(data)
        if writer not in self._silenced:
            writer.close()
