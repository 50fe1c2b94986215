"""Stand-ins for the services, on loopback. They know only as much as apprise needs of them."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from tests.harness.calling import eventually

SECRET = "hush4hush4hush"
# Enough for every answer that Matrix's plug-in reads.
_ANSWER = json.dumps(
    {"access_token": "granted", "user_id": "@door:mock", "room_id": "!deck:mock"}
).encode()


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict


class Mock:
    """A subclass has `talk(reader, writer)` and `said`."""

    async def __aenter__(self):
        self._lines = set()
        self._server = await asyncio.start_server(self._answer, "127.0.0.1", 0)
        self.at = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task, writer in self._lines:
            writer.close()
            task.cancel()

    async def hears(self, count):
        await eventually(lambda: len(self.said) >= count)
        return self.said

    async def _answer(self, reader, writer):
        self._lines.add((asyncio.current_task(), writer))
        with suppress(ConnectionError, asyncio.IncompleteReadError, asyncio.CancelledError):
            await self.talk(reader, writer)
        writer.close()


class WebMock(Mock):
    def __init__(self):
        self.requests = []
        self.status = 200
        self.extra_header = b""
        self.held = ""  # a request whose path has this is not answered while it does

    @property
    def url(self):
        return f"json://{self.at}/{SECRET}?rto=600"

    @property
    def said(self):
        return [it.body["message"] for it in self.requests if "message" in it.body]

    async def talk(self, reader, writer):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        body = await reader.readexactly(int(headers.get("Content-Length", 0)))
        path = first.split()[1]
        self.requests.append(Request(path, headers, json.loads(body or "{}") or {}))
        while self.held and self.held in path:
            await asyncio.sleep(0.01)
        head = f"HTTP/1.1 {self.status} Mock\r\nContent-Length: {len(_ANSWER)}\r\n".encode()
        writer.write(head + self.extra_header + b"\r\n" + _ANSWER)
        await writer.drain()


class IrcMock(Mock):
    def __init__(self):
        self.lines = []

    @property
    def said(self):
        return [it.partition(" :")[2] for it in self.lines if it.startswith("PRIVMSG #deck :")]

    async def talk(self, reader, writer):
        while line := (await reader.readline()).decode().rstrip("\r\n"):
            self.lines.append(line)
            command, _, rest = line.partition(" ")
            if command == "NICK":
                nick = rest
            elif command == "USER":
                writer.write(f":mock 001 {nick} :Hello\r\n:mock 376 {nick} :End\r\n".encode())
            elif command == "JOIN":
                writer.write(f":{nick}!door@mock JOIN {rest}\r\n".encode())
                writer.write(f":mock 366 {nick} {rest} :End\r\n".encode())
            if command in ("JOIN", "PRIVMSG"):  # or apprise waits for seconds to hear something
                writer.write(f":mock NOTICE {nick} :Noted\r\n".encode())
