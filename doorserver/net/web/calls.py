"""Calls from pages. Each waits a while for its page to come back, under a secret token."""

import secrets

from doorserver.clock import Timer
from doorserver.errors import Refused
from doorserver.hall.players.limits import ADDRESS_BANNED
from doorserver.model.players import Call
from doorserver.net.gate import Gate
from doorserver.net.web.messages import Hello
from doorserver.net.web.terminal import PageTerminal, Socket

LINGER_SECONDS = 120


class Calls:
    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self.by_token: dict[str, PageCall] = {}

    @property
    def stopping(self) -> bool:
        return self.gate.farewell is not None

    def connect(self, socket: Socket, address: str, hello: Hello) -> "PageCall":
        """The call that has its token, or else a new one. Raises Refused."""
        call = self.by_token.get(hello.token)
        if call is None or self.stopping:
            call = PageCall(self, address, hello)
        elif self.gate.hall.players.limits.is_banned(address):
            raise Refused(ADDRESS_BANNED)
        call.terminal.lay_out(*hello.window)
        call.attach(socket)
        return call


class PageCall:
    """Counts as a line from its first address until its session ends, attached or not."""

    def __init__(self, calls: Calls, address: str, hello: Hello) -> None:
        calls.gate.admit(address)
        self._calls, self._address = calls, address
        self._token = secrets.token_urlsafe(24)
        self._lingering: Timer | None = None
        self.terminal = PageTerminal(self._ended)
        self.secret, self.guest_secret = hello.login, hello.guest
        self._may_return = not calls.gate.is_selftest(hello.token.encode(errors="replace"))
        call = Call("web", address, keeper=self, code=hello.code, page=hello.page)
        self._session = calls.gate.open(self.terminal, call)
        calls.by_token[self._token] = self

    def attach(self, socket: Socket) -> None:
        self._let_go("This call has moved to another window.")
        self.terminal.socket = socket
        board = self._session.hall.config.board.name
        socket.send({"token": self._token, "board": board, "login": self.secret})
        self.terminal.away(False)
        self.terminal.redraw()

    def keep(self, secret: str) -> None:
        """A page that is away is told when it comes back."""
        self.secret = secret
        if self.terminal.socket:
            self.terminal.socket.send({"login": secret})

    def forget_guest(self) -> None:
        self.guest_secret = ""
        if self.terminal.socket:
            self.terminal.socket.send({"guest": ""})

    def detach(self, socket: Socket) -> None:
        if self.terminal.socket is socket:
            self.terminal.detach()
            self.terminal.away(True)
            clock, wait = self._session.hall.clock, LINGER_SECONDS if self._may_return else 0
            self._lingering = clock.later(wait, lambda: self._session.end(""))

    def _ended(self, farewell: str) -> None:
        del self._calls.by_token[self._token]
        self._calls.gate.release(self._address)
        self._let_go(farewell)

    def _let_go(self, farewell: str) -> None:
        if self._lingering:
            self._lingering.cancel()
        socket = self.terminal.socket
        self.terminal.detach()
        if socket:
            # No farewell means that the wait ran out just as the page came back.
            socket.part(farewell, call_again=self._calls.stopping or not farewell)
