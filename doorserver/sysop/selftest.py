"""The server calls each of its own ways in, as a caller would, as far as the title screen."""

import asyncio
import json
import socket
from collections.abc import Awaitable, Generator, Iterator
from contextlib import closing
from pathlib import Path

from doorserver.config.hosts import ALL_IPV4, ALL_IPV6, endpoint
from doorserver.config.loading import listeners
from doorserver.errors import Failure
from doorserver.link import wire
from doorserver.link.client import Client, connect
from doorserver.link.hub_client import dial, printable
from doorserver.link.invitation import HubInvitation
from doorserver.link.tunnel import fingerprint_in
from doorserver.net.gate import Gate

PATIENCE_SECONDS = 10
_PROMPT = b"Handle:"
_LAST_WORDS = 100  # characters, of a call that ends early
_CALL = wire.packed({"way": "local", "charset": "plain"})  # with no alias, so it meets the title


async def selftest(gate: Gate, data: Path) -> list[dict[str, str]]:
    """Call each way in, and list its address and its fault, if it has one. No player is made."""

    async def outcome(way: str, host: str = "", port: int = 0) -> dict[str, str]:
        fault = await _fault_of(_call(way, _reachable(host), port, data, gate.selftest_secret))
        return {"way": way, "address": host and endpoint(host, port), "fault": fault}

    addresses, results = gate.hall.addresses(), [await outcome("door")]
    for way in listeners(gate.hall.config):
        places = [(host, port) for name, host, port in addresses if name == way]
        if not places:
            results.append({"way": way, "address": "", "fault": "it is not listening"})
        for host, port in places:
            results.append(await outcome(way, host, port))
    return results


async def _fault_of(call: Awaitable[None]) -> str:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await call
    except TimeoutError:
        return f"it showed no title in {PATIENCE_SECONDS} seconds"
    except FileNotFoundError as error:
        return f"{error.filename} is missing"
    except Exception as error:  # each client library has its own
        return printable(error) or type(error).__name__
    return ""


def _reachable(host: str) -> str:
    return {ALL_IPV4: "127.0.0.1", ALL_IPV6: "::1"}.get(host, host)


async def _call(way: str, host: str, port: int, data: Path, secret: str) -> None:
    """Call one way in. Returns at the title, or raises."""
    if way == "ssh":
        await _call_ssh(host, port)
    else:
        await asyncio.to_thread(_expect_title, _output_of(way, host, port, data, secret))


def _output_of(
    way: str, host: str, port: int, data: Path, secret: str
) -> Generator[bytes, None, None]:
    """What a caller is sent by this way in. It blocks, and connects only when it is first read."""
    match way:
        case "door":
            if not (client := connect(data)):
                raise Failure(f"the link does not answer as {wire.LINK_NAME} says")
            yield from _framed(client)
        case "telnet":
            yield from _raw(host, port)
        case "petscii":
            yield from map(_from_petscii, _raw(host, port))
        case "rlogin":
            yield from _raw(host, port, f"\0{secret}\0\0dumb\0".encode())
        case "hub":
            certificate = fingerprint_in(data / wire.CERTIFICATE_NAME)
            yield from _framed(dial(HubInvitation("", secret, host, port, certificate)))
        case "web":
            yield from _from_a_page(host, port, secret)


async def _call_ssh(host: str, port: int) -> None:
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


def _expect_title(pieces: Generator[bytes, None, None]) -> None:
    heard = b""
    with closing(pieces):  # in this thread, as hanging up waits for the event loop to answer
        for piece in pieces:
            heard += piece
            if _PROMPT in heard:
                return
    raise _ended_early(heard)


def _ended_early(heard: bytes) -> Failure:
    words = printable(heard.decode("ascii", "ignore")[-_LAST_WORDS:])
    return Failure(f"it hung up before the title{f', saying: {words}' if words else ''}")


def _raw(host: str, port: int, opening: bytes = b"") -> Iterator[bytes]:
    with socket.create_connection((host, port), PATIENCE_SECONDS) as connection:
        connection.sendall(opening)
        yield from iter(lambda: connection.recv(4096), b"")


def _from_petscii(piece: bytes) -> bytes:
    """Make ASCII of PETSCII, whose small letters are ASCII's capitals, and capitals 128 more."""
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
