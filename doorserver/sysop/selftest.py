"""The server calls each of its own ways in, as a caller would, as far as the title screen."""

import asyncio
import json
import socket
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path

from doorserver.config.hosts import endpoint
from doorserver.config.loading import listeners
from doorserver.errors import Failure
from doorserver.link import wire
from doorserver.link.client import Client, connect
from doorserver.link.hub_client import dial, plain
from doorserver.link.invitation import HubInvitation
from doorserver.link.tunnel import fingerprint_in
from doorserver.link.wire import CERTIFICATE_NAME
from doorserver.net.gate import Gate

PATIENCE_SECONDS = 10
_PROMPT = b"Handle:"
_LAST_WORDS = 100  # characters, of a call that ends early
_CALL = wire.packed({"way": "local", "charset": "plain"})  # with no alias, so it meets the title


async def selftest(
    gate: Gate, data: Path, addresses: Sequence[tuple[str, str, int]]
) -> list[dict[str, str]]:
    """Each way in, with its address and its fault, if it has one. No player is made."""
    dialler = _Dialler(data, gate.selftest_secret)
    results = [await _outcome("door", "", dialler.door)]
    for way in listeners(gate.hall.config):
        places = [(host, port) for name, host, port in addresses if name == way]
        if not places:
            results.append({"way": way, "address": "", "fault": "it is not listening"})
        for host, port in places:
            call = getattr(dialler, way)
            results.append(await _outcome(way, endpoint(host, port), call, _reachable(host), port))
    return results


async def _outcome(
    way: str, address: str, call: Callable[..., Awaitable[None]], *place: object
) -> dict[str, str]:
    fault = ""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await call(*place)
    except TimeoutError:
        fault = f"it showed no title in {PATIENCE_SECONDS} seconds"
    except FileNotFoundError as error:
        fault = f"{error.filename} is missing"
    except Exception as error:  # each client library has its own
        fault = plain(error) or type(error).__name__
    return {"way": way, "address": address, "fault": fault}


def _reachable(host: str) -> str:
    if not ip_address(host).is_unspecified:
        return host
    return "::1" if ":" in host else "127.0.0.1"


class _Dialler:
    """A method for each way in, which returns at the title or raises."""

    def __init__(self, data: Path, secret: str) -> None:
        self._data, self._secret = data, secret

    async def door(self) -> None:
        if not (client := await asyncio.to_thread(connect, self._data)):
            raise Failure(f"the link does not answer as {wire.LINK_NAME} says")
        await asyncio.to_thread(_expect_title, _framed(client))

    async def telnet(self, host: str, port: int) -> None:
        await asyncio.to_thread(_expect_title, _raw(host, port))

    async def petscii(self, host: str, port: int) -> None:
        await asyncio.to_thread(_expect_title, map(_from_petscii, _raw(host, port)))

    async def rlogin(self, host: str, port: int) -> None:
        handshake = f"\0{self._secret}\0\0dumb\0".encode()
        await asyncio.to_thread(_expect_title, _raw(host, port, handshake))

    async def hub(self, host: str, port: int) -> None:
        certificate = fingerprint_in(self._data / CERTIFICATE_NAME)
        invitation = HubInvitation("", self._secret, host, port, certificate)
        client = await asyncio.to_thread(dial, invitation)
        await asyncio.to_thread(_expect_title, _framed(client))

    async def web(self, host: str, port: int) -> None:
        await asyncio.to_thread(_expect_title, _from_a_page(host, port, self._secret))

    async def ssh(self, host: str, port: int) -> None:
        import asyncssh

        # It uses none of the keys or settings of the server's user.
        async with asyncssh.connect(
            host,
            port,
            username="selftest",
            password="",
            known_hosts=None,
            client_keys=None,
            config=None,
        ) as connection:
            shell = await connection.create_process(encoding=None)
            try:
                await shell.stdout.readuntil(_PROMPT)
            except asyncio.IncompleteReadError as cut:
                raise _ended_early(cut.partial) from None


def _expect_title(pieces: Iterator[bytes]) -> None:
    heard = b""
    for piece in pieces:
        heard += piece
        if _PROMPT in heard:
            return
    raise _ended_early(heard)


def _ended_early(heard: bytes) -> Failure:
    words = plain(heard.decode("ascii", "ignore")[-_LAST_WORDS:])
    return Failure(f"it hung up before the title{f', saying: {words}' if words else ''}")


def _raw(host: str, port: int, opening: bytes = b"") -> Iterator[bytes]:
    with socket.create_connection((host, port), PATIENCE_SECONDS) as connection:
        connection.sendall(opening)
        yield from iter(lambda: connection.recv(4096), b"")


def _from_petscii(piece: bytes) -> bytes:
    """Its small letters are ASCII's capitals, and its capitals have the top bit set."""
    return bytes(code & 0x7F if code > 0xC0 else code for code in piece.lower())


def _framed(client: Client) -> Iterator[bytes]:
    with closing(client):
        client.send(wire.CALL, _CALL)
        while (frames := client.receive()) is not None:
            yield from (body for kind, body in frames if kind == wire.DATA)


def _from_a_page(host: str, port: int, secret: str) -> Iterator[bytes]:
    from websockets.sync.client import connect as open_socket

    with open_socket(f"ws://{endpoint(host, port)}/socket", proxy=None) as page:
        page.send(json.dumps({"hello": secret, "login": "", "document": False}))
        while "farewell" not in (message := json.loads(page.recv(PATIENCE_SECONDS))):
            yield json.dumps(message).encode()
        raise _ended_early(message["farewell"].encode())
