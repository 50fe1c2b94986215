"""A member board's end of the link to its hub."""

import socket
import ssl
import time
from enum import Enum

from doorserver import __version__
from doorserver.errors import Failure
from doorserver.link import wire
from doorserver.link.client import Client, Wait, readable
from doorserver.link.invitation import HubInvitation
from doorserver.link.tunnel import Tunnel, tls_context

CONNECT_SECONDS = 5  # for each of the hub's addresses
ANSWER_SECONDS = 10  # for the handshake and the hello together; and for the bulletins
_BULLETIN_BYTES = 1024 * 1024
_PIECE = 16 * 1024


class Trouble(Enum):
    """Why a hub cannot be used. Each value is what the caller is told, on one line."""

    DOWN = "the game's hub cannot be reached; please try again later"
    BUSY = "the game's hub is busy; please try again later"
    CHANGED = "the game's hub has changed; please tell your sysop"
    SHUT_OUT = "the game's hub has shut this board out; please tell your sysop"


class HubFailure(Failure):
    """A hub cannot be used. The message is for the sysop. If it is `lasting`, do not try again."""

    def __init__(self, reason: str, trouble: Trouble) -> None:
        super().__init__(reason)
        self.for_caller = trouble.value
        self.lasting = trouble in (Trouble.CHANGED, Trouble.SHUT_OUT)


class HubClient(Client):
    check_seconds = 1

    def __init__(self, connection: socket.socket, tunnel: Tunnel, answer: wire.Fields) -> None:
        super().__init__(connection, answer)
        self.knows_petscii = answer["protocol"] != 1
        self._tunnel = tunnel
        self._heard_at = time.monotonic()
        self._pinged_at: float | None = None

    def is_alive(self) -> bool:
        """Whether the link is up. A router may drop it with no sign, so a quiet hub is asked."""
        now = time.monotonic()
        if self._pinged_at is None and now - self._heard_at > wire.QUIET_SECONDS:
            self._pinged_at = now
            self.send(wire.PING, b"")
        return self._pinged_at is None or now - self._pinged_at < wire.PING_SECONDS

    def bulletins(self) -> wire.Fields:
        """Fetch the bulletins: each file's name, and its bytes as Latin-1."""
        self.send(wire.BULLETINS, b"")
        said, ends = b"", time.monotonic() + ANSWER_SECONDS
        while len(said) <= _BULLETIN_BYTES and _arrives(self.socket, readable, ends):
            if (frames := self.receive()) is None:
                break
            for kind, body in frames:
                if kind == wire.DATA:
                    said += body
                elif kind == wire.END:
                    try:
                        return wire.unpacked(said)
                    except ValueError:
                        raise Failure(
                            f"the hub said: {printable(body.decode('latin-1'))}"
                        ) from None
        raise Failure("the hub did not send them whole, and in time")

    def _write(self, data: bytes) -> None:
        self.socket.sendall(self._tunnel.seal(data))

    def _read(self) -> bytes | None:
        if not (heard := self.socket.recv(_PIECE)):
            return None
        self._heard_at, self._pinged_at = time.monotonic(), None
        return self._tunnel.unseal(heard)


def dial(invitation: HubInvitation, wait: Wait = readable) -> HubClient:
    """A link on which the hub has admitted this board. Raises HubFailure."""
    try:
        # A host given as bytes spares the import of the IDNA codec.
        address = (invitation.host.encode(), invitation.port)
        connection = socket.create_connection(address, CONNECT_SECONDS)  # type: ignore[arg-type]
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return _greet(invitation, connection, wait)
        except BaseException:
            connection.close()
            raise
    except (ssl.SSLError, ValueError):
        raise HubFailure(
            f"what answers at {invitation.address} is not a hub; ask its sysop whether the"
            " invitation has the [hub] port",
            Trouble.CHANGED,
        ) from None
    except OSError as error:
        raise HubFailure(
            f"cannot reach the hub at {invitation.address}: {error.strerror or error}; its server"
            " must be running, with [hub] enabled and that port open to this machine",
            Trouble.DOWN,
        ) from None


def printable(said: object) -> str:
    """A hub's words, fit for a log or a terminal."""
    return "".join(char if char.isprintable() else " " for char in str(said)[:300]).strip()


def _arrives(connection: socket.socket, wait: Wait, ends: float) -> bool:
    left = ends - time.monotonic()
    return left > 0 and wait(connection.fileno(), left)


def _greet(invitation: HubInvitation, connection: socket.socket, wait: Wait) -> HubClient:
    """Shake hands, check the hub's certificate, and say hello."""
    hub, tunnel = f"the hub at {invitation.address}", Tunnel(tls_context(for_hub=False))
    ends = time.monotonic() + ANSWER_SECONDS

    def hear() -> bytes:
        if not _arrives(connection, wait, ends):
            raise TimeoutError(f"no answer in {ANSWER_SECONDS} seconds")
        if not (heard := connection.recv(_PIECE)):
            raise ConnectionError("it hung up")
        return heard

    tunnel.unseal(b"")
    while not tunnel.is_open:
        connection.sendall(tunnel.seal())
        if (heard := hear()).startswith(wire.BUSY):
            why = printable(heard.removeprefix(wire.BUSY).decode("ascii", "replace"))
            raise HubFailure(f"{hub} is not taking the call: {why}", Trouble.BUSY)
        tunnel.unseal(heard)
    if tunnel.peer_fingerprint != invitation.certificate:
        raise HubFailure(
            f"{hub} has another certificate than the invitation names, so it was told"
            " nothing; if it has been set up afresh, ask its sysop for a new invitation",
            Trouble.CHANGED,
        )
    hello: wire.Fields = {
        "protocol": wire.PROTOCOL,
        "version": __version__,
        "tag": invitation.tag,
        "secret": invitation.secret,
    }
    connection.sendall(tunnel.seal(wire.packed(hello) + b"\n"))
    answer = wire.HelloLine()
    while answer.fields is None:
        answer.feed(tunnel.unseal(hear()))
    _check_admitted(answer.fields, hub, invitation.tag)
    return HubClient(connection, tunnel, answer.fields)


def _check_admitted(answer: wire.Fields, hub: str, tag: str) -> None:
    if "refused" in answer:
        why = f"{hub} refused {tag}: {printable(answer['refused'])}"
        if answer.get("for_now"):
            raise HubFailure(why, Trouble.BUSY)
        raise HubFailure(
            f"{why}; ask its sysop for a new invitation, or run `doorserver join --leave`",
            Trouble.SHUT_OUT,
        )
    if answer.get("protocol") not in range(1, wire.PROTOCOL + 1):
        raise HubFailure(f"{hub} speaks a later protocol; upgrade this door", Trouble.CHANGED)
