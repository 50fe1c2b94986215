"""One TCP connection from a browser: a request and its answer, or a page's WebSocket."""

import asyncio
import json
from http import HTTPStatus
from typing import cast
from urllib.parse import urlsplit

from websockets import http11
from websockets.datastructures import Headers
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from doorserver.config.hosts import is_loopback
from doorserver.config.settings import Config, WebSettings
from doorserver.errors import Refused
from doorserver.hall.players.limits import ADDRESS_BANNED, Proxied, origin, plain_address, within
from doorserver.net.capacity import PARTING_SECONDS, PendingConnections
from doorserver.net.gate import Gate
from doorserver.net.meter import Flood, Meter, Throttle
from doorserver.net.tcp import address_of, tune
from doorserver.net.web import messages, pages
from doorserver.net.web.calls import Message, PageCall

_ADDED_BY_PROXIES = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
)
_USUAL_PORTS = {"http": ":80", "https": ":443"}

SOCKET_PATH = "/socket"
REQUEST_BYTES = 64 * 1024  # other sites on the same host may have left large cookies
REQUEST_SECONDS = 10  # from the accept until the answer has been read, or a call has begun
BEAT_SECONDS = 5  # between pings; a caller whose page has not answered by the next is away
MISSED_BEATS = 8  # in a row, after which the socket is given up
_BEHIND_BYTES = 4096
# Pages change by little, so a small window finds nearly all that repeats, in 32 KB for each caller.
_DEFLATE = [
    ServerPerMessageDeflateFactory(
        server_max_window_bits=12,
        client_max_window_bits=9,
        compress_settings={"memLevel": 4, "level": 3},
    )
]

http11.MAX_LINE_LENGTH = REQUEST_BYTES  # a browser sends all its cookies in one line


def _plain(message: Message) -> bytes:
    return Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=False)


_ACKNOWLEDGEMENT, _HEARTBEAT = _plain({}), _plain({"alive": True})


class WebConnection(asyncio.Protocol):
    def __init__(self, gate: Gate, calls: dict[str, PageCall], pending: PendingConnections) -> None:
        self._gate, self._hall, self._calls, self._pending = gate, gate.hall, calls, pending
        self._protocol = ServerProtocol(max_size=messages.MESSAGE_BYTES, extensions=_DEFLATE)
        self._request_bytes = 0
        self._answering: asyncio.Task[None] | None = None
        self._call: PageCall | None = None
        self._fragments = b""
        self._meter = Meter()
        self._unanswered = 0
        self.behind = self._owes_an_answer = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport = cast(asyncio.Transport, transport)
        self._address = peer = address_of(transport)
        self._throttle = Throttle(transport)
        self._timer = self._hall.clock.later(REQUEST_SECONDS, transport.abort)
        tune(transport)
        transport.set_write_buffer_limits(_BEHIND_BYTES)
        config = self._hall.config
        many = self._hall.players.limits.exempt(peer) or within(peer, config.web.proxies)
        self._pending.enter(transport, "" if many else origin(peer), config.limits.callers)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._pending.leave(self._transport)
        if self._answering:
            self._answering.cancel()
        if self._call:
            self._call.detach(self)

    def data_received(self, data: bytes) -> None:
        try:
            self._throttle.count(data, self._transport.get_write_buffer_size())
        except Flood:
            return self._transport.abort()
        if self._protocol.state is State.CONNECTING:
            first, self._request_bytes = not self._request_bytes, self._request_bytes + len(data)
            if self._answering:
                return None
            if first and not data[:1].isupper():  # TLS, say, which would wait for an answer
                return self._transport.abort()
            if self._request_bytes > REQUEST_BYTES:
                status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
                return self._refuse(status, f"A request may be {REQUEST_BYTES} bytes at most.")
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._requested(event)
            elif isinstance(event, Frame) and self._protocol.state is State.OPEN:
                self._received(event)
        return self._flush()

    def eof_received(self) -> bool:
        """Stay open while an answer is being made, as a client may close its half and wait."""
        return bool(self._answering and not self._answering.done())

    def pause_writing(self) -> None:
        self.behind = True

    def resume_writing(self) -> None:
        self.behind = False
        if self._call:
            self._call.terminal.wake()

    def send(self, message: Message) -> None:
        """Send uncompressed, or the length would tell how like a secret some remark had been."""
        self._send_plainly(_plain(message))

    def show(self, parts: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(parts.encode(errors="replace"))
        if not self._owes_an_answer:
            self._flush()

    def ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    def part(self, farewell: str, *, call_again: bool = False) -> None:
        self.send({"farewell": farewell, "again": call_again})
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        self._timer.cancel()
        self._timer = self._hall.clock.later(PARTING_SECONDS, self._transport.abort)

    def _requested(self, request: Request) -> None:
        config = self._hall.config
        try:
            self._address = _caller_address(self._address, request.headers, config)
        except Refused as refusal:
            return self._refuse(HTTPStatus.BAD_REQUEST, str(refusal))
        if request.path == SOCKET_PATH:
            if not _may_connect(request.headers, config.web):
                return self._refuse(HTTPStatus.FORBIDDEN, "That page is not in [web] origins.")
            return self._respond(self._protocol.accept(request))
        if self._hall.players.limits.is_banned(self._address):
            return self._refuse(HTTPStatus.FORBIDDEN, ADDRESS_BANNED)
        self._answering = asyncio.create_task(self._answer(request))
        return None

    async def _answer(self, request: Request) -> None:
        if (farewell := self._gate.farewell) is not None:
            response = pages.refusal(HTTPStatus.SERVICE_UNAVAILABLE, farewell)
        else:
            response = await pages.answer(self._hall, request)
        if request.method == "HEAD":
            response.body = b""
        self._respond(response)

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._respond(pages.refusal(status, reason))

    def _respond(self, response: Response) -> None:
        if not self._protocol.eof_sent:
            self._protocol.send_response(response)
        self._flush()

    def _received(self, frame: Frame) -> None:
        if self._call and self._call.terminal.socket is self:
            self._unanswered = 0
            self._call.terminal.heard()
            self._call.terminal.away(False)
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            self._fragments += frame.data
            if frame.fin:
                message, self._fragments = self._fragments, b""
                if self._meter_allows(message):
                    self._take(message)

    def _meter_allows(self, message: bytes) -> bool:
        try:
            return self._meter.allow(message) == message
        except Flood:
            self._transport.abort()
            return False

    def _take(self, message: bytes) -> None:
        try:
            match messages.read(message), self._call:
                case messages.Sent(presses, seen), PageCall(terminal=terminal):
                    terminal.receive(presses, seen)
                    self._owes_an_answer = True
                    asyncio.get_running_loop().call_soon(self._acknowledge)
                case messages.Hello() as hello, None:
                    self._greet(hello)
                case messages.Window() as window, PageCall(terminal=terminal):
                    terminal.lay_out(*window)
                case _:
                    raise ValueError("a hello comes first, and once")
        except Refused as refusal:
            self.part(str(refusal), call_again=self._gate.is_closed)
        except ValueError:
            self.part("The server did not understand this page. Reload it.")

    def _greet(self, hello: messages.Hello) -> None:
        """Attach to the call that has this token, or else to a new one. Raises Refused."""
        call = self._calls.get(hello.token)
        if call is None or self._gate.is_closed:
            call = PageCall(self._gate, self._calls, self._address, hello)
        elif self._hall.players.limits.is_banned(self._address):
            raise Refused(ADDRESS_BANNED)
        call.terminal.lay_out(*hello.window)
        call.attach(self)
        self._call = call
        self._pending.leave(self._transport)
        self._timer.cancel()
        self._timer = self._hall.clock.later(BEAT_SECONDS, self._beat)

    def _acknowledge(self) -> None:
        """Answer a key, with what it changed, so that a page can tell an idle key from a stall."""
        self._owes_an_answer = False
        if self.behind:
            self._flush()
        else:
            self._send_plainly(_ACKNOWLEDGEMENT)

    def _beat(self) -> None:
        """Ping the page. It cannot see pings, so it also gets a message that it can."""
        if self._unanswered >= MISSED_BEATS or self._protocol.state is not State.OPEN:
            self._transport.abort()
            return
        if self._unanswered and self._call:
            self._call.terminal.away(True)
        self._unanswered += 1
        self._timer = self._hall.clock.later(BEAT_SECONDS, self._beat)
        self._protocol.send_ping(b"")
        self._send_plainly(_HEARTBEAT)

    def _send_plainly(self, frame: bytes) -> None:
        if self._protocol.state is State.OPEN and not self._transport.is_closing():
            self._transport.write(b"".join([*self._protocol.data_to_send(), frame]))

    def _flush(self) -> None:
        if (pieces := self._protocol.data_to_send()) and not self._transport.is_closing():
            self._transport.write(b"".join(pieces))
            if not pieces[-1]:
                self._transport.close()


def _caller_address(peer: str, headers: Headers, config: Config) -> str:
    """The caller's address, by X-Forwarded-For for as far back as its proxies are believed.

    Each proxy appends whom it heard from, so the list is read from its end.
    An exempt peer is believed like a listed one, as the list can only put limits on its calls.
    """
    believed = (*config.web.proxies, *config.limits.exempt)
    hops = [hop for value in headers.get_all("X-Forwarded-For") for hop in value.split(",")]
    address = peer
    while hops and within(address, believed):
        try:
            address = plain_address(_without_port(hops.pop().strip()))
        except ValueError:
            raise Refused("X-Forwarded-For must be a list of IP addresses.") from None
    return Proxied(address) if _is_proxied(peer, headers, config.web) else address


def _may_connect(headers: Headers, settings: WebSettings) -> bool:
    """Whether the page is ours or a listed one. A browser names it; other programs could lie."""
    own = [
        f"{scheme}://{host.lower().removesuffix(port)}"
        for scheme, port in _USUAL_PORTS.items()
        for host in headers.get_all("Host")
    ]
    return all(page in (*own, *settings.origins) for page in headers.get_all("Origin"))


def _is_proxied(peer: str, headers: Headers, settings: WebSettings) -> bool:
    if within(peer, settings.proxies) or any(name in headers for name in _ADDED_BY_PROXIES):
        return True
    # Only a proxy brings to loopback a browser that has asked for another host.
    asked_for = [*headers.get_all("Origin"), *(f"//{host}" for host in headers.get_all("Host"))]
    return is_loopback(peer) and not all(map(_is_on_this_machine, asked_for))


def _is_on_this_machine(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def _without_port(hop: str) -> str:
    """The address alone, as some proxies write 192.0.2.7:51234 or [2001:db8::7]:51234."""
    is_bare_ipv6 = hop.count(":") > 1 and not hop.startswith("[")
    return hop if is_bare_ipv6 else urlsplit(f"//{hop}").hostname or ""
