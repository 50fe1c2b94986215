"""The client's end of the link: finding the running server, and talking to it."""

import os
import select
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from doorserver import __version__
from doorserver.errors import Failure, UsageError
from doorserver.files import patiently
from doorserver.link import wire

ANSWER_SECONDS = 5
COMMAND_SECONDS = 120

Wait = Callable[[int, float], bool]  # whether the descriptor became readable in that many seconds


def readable(descriptor: int, seconds: float) -> bool:
    return bool(select.select([descriptor], [], [], seconds)[0])


class Client:
    """An open link to a server, for one call or one command."""

    check_seconds: float = 3600  # between calls of `is_alive`
    knows_petscii = True  # a door calls no server of its own but one of its own version

    def __init__(self, connection: socket.socket, server: wire.Fields) -> None:
        self.socket = connection
        self.server = server  # as the link file or its hello describes it
        self._frames = wire.Frames()

    def close(self) -> None:
        self.socket.close()

    @property
    def current(self) -> bool:
        return self.server["version"] == __version__

    def is_alive(self) -> bool:
        """Whether the link is up; ask after reading. One on loopback never drops in silence."""
        return True

    def send(self, kind: bytes, body: bytes) -> None:
        """Send a frame. Never fails: `receive` tells of a lost server, after its last words."""
        with suppress(OSError):
            try:
                self._write(wire.framed(kind, body))
            except TimeoutError:
                self.socket.shutdown(socket.SHUT_RDWR)  # half a frame may have gone

    def receive(self) -> list[tuple[bytes, bytes]] | None:
        """Read, and return the frames that are now whole; None once the link has closed."""
        try:
            data = self._read()
        except OSError:
            return None
        return None if data is None else self._frames.feed(data)

    def command(self, name: str, *arguments: object) -> object:
        """Send a command, and return its result. Raises Failure with the server's reason."""
        request = wire.packed({"name": name, "arguments": arguments})
        if len(request) > wire.BODY_BYTES:
            raise UsageError(f"a command has at most {wire.BODY_BYTES} bytes")
        self.socket.settimeout(COMMAND_SECONDS)
        self.send(wire.COMMAND, request)
        said = b""
        while (frames := self.receive()) is not None:
            said += b"".join(body for _, body in frames)
            if frames and frames[-1][0] == wire.END:
                answer = wire.unpacked(said)
                if "failure" in answer:
                    raise (UsageError if answer["usage"] else Failure)(answer["failure"])
                return answer["result"]
        raise Failure("the server did not answer; its log may say whether the command was done")

    def _write(self, data: bytes) -> None:
        self.socket.sendall(data)

    def _read(self) -> bytes | None:
        return self.socket.recv(4096) or None


def has_joined(data: Path) -> bool:
    """Whether this data's doors call a hub, in place of a server of their own."""
    return os.path.exists(data / wire.INVITATION_NAME)


def described(data: Path) -> wire.Fields:
    """The link file; empty if there is none. A server that was killed leaves its own behind."""
    path = data / wire.LINK_NAME
    try:
        with patiently(lambda: path.open("rb")) as file:
            return wire.unpacked(file.read(wire.HELLO_BYTES))
    except PermissionError:
        raise Failure(
            f"cannot read {path}: permission denied; run as the user who owns {data}"
        ) from None
    except (OSError, ValueError):
        return {}


def connect(data: Path, wait: Wait = readable) -> Client | None:
    """A link to the server of this data; None if none answers."""
    server = described(data)
    port = server.get("port")
    if not isinstance(port, int) or not 0 < port < 65536:
        return None
    connection = socket.socket()
    try:
        connection.settimeout(ANSWER_SECONDS)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.connect(("127.0.0.1", port))
        connection.sendall(wire.packed({"token": server["token"], "version": __version__}) + b"\n")
        answer = wire.HelloLine()
        while answer.fields is None and wait(connection.fileno(), ANSWER_SECONDS):
            if not (more := connection.recv(wire.HELLO_BYTES)):
                break
            answer.feed(more)
        if answer.fields and answer.fields["countersign"] == server["countersign"]:
            return Client(connection, server | {"version": answer.fields["version"]})
    except (OSError, ValueError, KeyError):
        pass
    connection.close()
    return None
