"""What is said on the link, by which doors and the sysop's commands reach the server.

The client sends a JSON line with the token from the link file. The server answers with a line that
has its version and the file's countersign, so that nothing is told to a stranger on a stale port.
Every release must keep those two lines. Then both send frames: a kind, a 16-bit length and a body.

Doors and hubs are upgraded apart, so every release must speak every protocol up to its own.
"""

import json
from typing import TypeVar

PROTOCOL = 2  # between a door and a hub; this one added the charset "petscii"

# Files in the data directory.
LINK_NAME = "link.json"
INVITATION_NAME = "invitation"  # where there is one, doors call that hub instead
LEFT_HUB_NAME = "left-hub"  # is there from `join --leave` until a server has started
CERTIFICATE_NAME = "hub.pem"  # a hub's, with its key

HELLO_BYTES = 1024
BODY_BYTES = 0xFFFF
NAME_LIMIT = 128  # characters of a caller's alias, key or terminal type, as a board gives them
STALL_SECONDS = 60  # for which a caller may take no output before the door gives them up
QUIET_SECONDS = 10  # before a door sends its hub a PING
PING_SECONDS = 15  # before it gives the link up

# The kinds of frame.
CALL = b"C"  # the first frame from a door: who is calling, as JSON
COMMAND = b"A"  # or from the sysop: a command, as JSON
BULLETINS = b"B"  # or from a door that asks its hub for them
DATA = b"D"  # keys one way; the other way screens, or the answer to a command
SIZE = b"S"  # the caller's window, as JSON
PING = b"P"  # from a door that has heard nothing for a while; the hub says it back
# All is said; any body is why a call was refused. A link that closes without it lost its server.
END = b"E"

# In place of a TLS handshake, and then a reason: the hub will not take this connection just now.
BUSY = b"BUSY "

Fields = dict[str, object]
T = TypeVar("T")


def packed(fields: Fields) -> bytes:
    return json.dumps(fields).encode()


def unpacked(raw: bytes) -> Fields:
    """Read a JSON object. Raises ValueError if it is anything else."""
    try:
        fields = json.loads(raw.decode())
    except RecursionError:
        fields = None
    if not isinstance(fields, dict):
        raise ValueError("not a JSON object")
    return fields


def field(fields: Fields, name: str, kind: type[T]) -> T:
    """A field's value, which is empty if left out. Raises ValueError if it is of another kind."""
    value = fields.get(name, kind())
    if not isinstance(value, kind):
        raise ValueError(f"{name} is not {kind.__name__}")
    if isinstance(value, str):
        value.encode()  # JSON can spell half a character, which nothing can store or show
    return value


def framed(kind: bytes, body: bytes = b"") -> bytes:
    """The bytes of a frame, or of several if the body is long."""
    pieces = (body[at : at + BODY_BYTES] for at in range(0, len(body) or 1, BODY_BYTES))
    return b"".join(kind + len(piece).to_bytes(2) + piece for piece in pieces)


class HelloLine:
    """The JSON line with which each end opens."""

    def __init__(self) -> None:
        self.fields: Fields | None = None  # until it is whole
        self._heard = b""

    def feed(self, data: bytes) -> bytes:
        """Take more bytes, and return any that follow the line. Raises ValueError."""
        self._heard, whole, rest = (self._heard + data).partition(b"\n")
        if len(self._heard) > HELLO_BYTES:
            raise ValueError("too long for a hello")
        if whole:
            self.fields = unpacked(self._heard)
        return rest


class Frames:
    """Makes frames of bytes: the same ones, however the bytes were split into packets."""

    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> list[tuple[bytes, bytes]]:
        data, frames, at = self._pending + data, [], 0
        while (end := at + 3 + int.from_bytes(data[at + 1 : at + 3])) <= len(data):
            frames.append((data[at : at + 1], data[at + 3 : end]))
            at = end
        self._pending = data[at:]
        return frames
