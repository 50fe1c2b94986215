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
    """Its message is the reason, for the sysop. If it is `lasting`, trying again will not help."""

    def __init__(self, reason: str, trouble: Trouble) -> None:
        super().__init__(reason)
        self.for_caller = trouble.value
        self.lasting = trouble in (Trouble.CHANGED, Trouble.SHUT_OUT)


class HubClient(Client):
    check_seconds = 1

    def __init__(self, line: socket.socket, tunnel: Tunnel, answer: wire.Fields) -> None:
        super().__init__(line, answer)
        self.knows_petscii = answer["protocol"] != 1
        self._tunnel = tunnel
        self._heard_at = time.monotonic()
        self._pinged_at: float | None = None

    def is_alive(self) -> bool:
        """A link that a router has dropped gives no sign, so a quiet hub is asked."""
        now = time.monotonic()
        if self._pinged_at is None and now - self._heard_at > wire.QUIET_SECONDS:
            self._pinged_at = now
            self.send(wire.PING, b"")
        return self._pinged_at is None or now - self._pinged_at < wire.PING_SECONDS

    def bulletins(self) -> wire.Fields:
        """Each file's name, and its bytes as Latin-1."""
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
                        raise Failure(f"the hub said: {plain(body.decode('latin-1'))}") from None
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
        line = socket.create_connection(address, CONNECT_SECONDS)  # type: ignore[arg-type]
        try:
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return _Dialling(invitation, line, wait).finish()
        except BaseException:
            line.close()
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


def plain(said: object) -> str:
    """A hub's words, fit for a log or a terminal."""
    return "".join(char if char.isprintable() else " " for char in str(said)[:300]).strip()


def _arrives(line: socket.socket, wait: Wait, ends: float) -> bool:
    left = ends - time.monotonic()
    return left > 0 and wait(line.fileno(), left)


class _Dialling:
    def __init__(self, invitation: HubInvitation, line: socket.socket, wait: Wait) -> None:
        self._invitation, self._line, self._wait = invitation, line, wait
        self._hub = f"the hub at {invitation.address}"
        self._tunnel = Tunnel(tls_context(for_hub=False))
        self._ends = time.monotonic() + ANSWER_SECONDS

    def finish(self) -> HubClient:
        self._shake_hands()
        if self._tunnel.peer_fingerprint != self._invitation.certificate:
            raise HubFailure(
                f"{self._hub} has another certificate than the invitation names, so it was told"
                " nothing; if it has been set up afresh, ask its sysop for a new invitation",
                Trouble.CHANGED,
            )
        answer = self._greet()
        if "refused" in answer:
            why = f"{self._hub} refused {self._invitation.tag}: {plain(answer['refused'])}"
            if answer.get("for_now"):
                raise HubFailure(why, Trouble.BUSY)
            raise HubFailure(
                f"{why}; ask its sysop for a new invitation, or run `doorserver join --leave`",
                Trouble.SHUT_OUT,
            )
        if answer.get("protocol") not in range(1, wire.PROTOCOL + 1):
            raise HubFailure(
                f"{self._hub} speaks a later protocol; upgrade this door", Trouble.CHANGED
            )
        return HubClient(self._line, self._tunnel, answer)

    def _shake_hands(self) -> None:
        self._tunnel.unseal(b"")
        while not self._tunnel.is_open:
            self._line.sendall(self._tunnel.seal())
            if (heard := self._hear()).startswith(wire.BUSY):
                why = plain(heard.removeprefix(wire.BUSY).decode("ascii", "replace"))
                raise HubFailure(f"{self._hub} is not taking the call: {why}", Trouble.BUSY)
            self._tunnel.unseal(heard)

    def _greet(self) -> wire.Fields:
        hello: wire.Fields = {
            "protocol": wire.PROTOCOL,
            "version": __version__,
            "tag": self._invitation.tag,
            "secret": self._invitation.secret,
        }
        self._line.sendall(self._tunnel.seal(wire.packed(hello) + b"\n"))
        answer = wire.HelloLine()
        while answer.fields is None:
            answer.feed(self._tunnel.unseal(self._hear()))
        return answer.fields

    def _hear(self) -> bytes:
        if not _arrives(self._line, self._wait, self._ends):
            raise TimeoutError(f"no answer in {ANSWER_SECONDS} seconds")
        if not (heard := self._line.recv(_PIECE)):
            raise ConnectionError("it hung up")
        return heard
