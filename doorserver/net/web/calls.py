"""A browser's call and its terminal, which outlive any one WebSocket."""

import json
import secrets
from collections.abc import Callable
from typing import Protocol

from doorserver.clock import Timer
from doorserver.model.players import UTF8, Call, Options
from doorserver.net.gate import Gate
from doorserver.net.web.messages import Hello
from doorserver.term.caps import Layout, TerminalCaps
from doorserver.term.charset import characters
from doorserver.term.frame import Frame, Line, recent
from doorserver.term.style import BLACK, DARK, GREY, WHITE, Style, background, foreground, on
from doorserver.term.terminal import Document, Receipt, Showable, Speech, TabState, Terminal

LINGER_SECONDS = 120

Message = dict[str, object]


class Socket(Protocol):
    @property
    def behind(self) -> bool: ...
    def send(self, message: Message) -> None: ...
    def show(self, parts: str) -> None: ...
    def ping(self) -> None: ...
    def part(self, farewell: str, *, call_again: bool = False) -> None: ...


class PageCall:
    """A call that waits a while for its page to come back, in `calls` under a secret token.

    It counts against its first address until its session ends, attached or not. Raises Refused.
    """

    def __init__(
        self, gate: Gate, calls: dict[str, "PageCall"], address: str, hello: Hello
    ) -> None:
        gate.admit(address)
        self._gate, self._calls, self._address = gate, calls, address
        self._token = secrets.token_urlsafe(24)
        self._lingering: Timer | None = None
        self.terminal = PageTerminal(self._ended)
        self.secret, self.guest_secret = hello.login, hello.guest
        self._may_return = not gate.is_selftest(hello.token.encode(errors="replace"))
        call = Call("web", address, keeper=self, code=hello.code, page=hello.page)
        self._session = gate.open(self.terminal, call)
        calls[self._token] = self

    def attach(self, socket: Socket) -> None:
        self._let_go("This call has moved to another window.")
        self.terminal.socket = socket
        board = self._session.hall.config.board.name
        socket.send({"token": self._token, "board": board, "login": self.secret})
        self.terminal.away(False)
        self.terminal.redraw()

    def keep(self, secret: str) -> None:
        """Give the page a login to remember. One that is away is told when it comes back."""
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
        del self._calls[self._token]
        self._gate.release(self._address)
        self._let_go(farewell)

    def _let_go(self, farewell: str) -> None:
        if self._lingering:
            self._lingering.cancel()
        socket = self.terminal.socket
        self.terminal.detach()
        if socket:
            # No farewell means that the wait ran out just as the page came back.
            socket.part(farewell, call_again=self._gate.is_closed or not farewell)


class PageTerminal(Terminal):
    """Sends a page the parts of a document, or of a screen, that have changed."""

    has_tab = True

    def __init__(self, closed: Callable[[str], None]) -> None:
        super().__init__(TerminalCaps.of(UTF8))
        self.socket: Socket | None = None
        self._closed = closed
        self._sent: dict[str, str] = {}
        self._steady: object = None
        self._tab: TabState | None = None  # as last sent

    def takes_more(self, page_id: int) -> bool:
        return bool(self.socket and not self.socket.behind)

    def show(self, shown: Showable, page_id: int, receipt: Receipt | None = None) -> None:
        assert self.socket and not isinstance(shown, Speech)
        whole = _as_document(shown, self.caps.colour) if isinstance(shown, Frame) else shown
        changing, steady = whole.maps
        parts = {**changing, "edition": str(page_id)}
        if self.tab is not self._tab:
            self._tab, parts["tab"] = self.tab, json.dumps(self.tab._asdict())
        if steady is not self._steady:
            parts.update(steady)
        changes = [f'"{key}":{part}' for key, part in parts.items() if self._sent.get(key) != part]
        if changes:
            self.socket.show("{" + ",".join(changes) + "}")
        self._sent.update(parts)
        self._steady, self.page_id = steady, page_id
        if receipt:
            self._receipts.append(receipt)
            self.socket.ping()

    def detach(self) -> None:
        """Forget the socket, and the receipts for what may never have reached the page."""
        self.socket = None
        self._receipts.clear()

    def redraw(self) -> None:
        self._sent, self._steady, self._tab = {}, None, None
        self.wake()

    def lay_out(self, layout: Layout, columns: int, rows: int) -> None:
        if (caps := self.caps._replace(layout=layout, columns=columns, rows=rows)) != self.caps:
            self.caps = caps
            self.redraw()

    def prefer(self, options: Options) -> None:
        """Follow only the colour. The charset, lines and the mouse are chosen for terminals."""
        if options.colour != self.caps.colour:
            self.caps = self.caps._replace(colour=options.colour)
            self.wake()

    def flag(self) -> None:
        self._signal("wanted")

    def bell(self) -> None:
        self._signal("bell")

    def _signal(self, name: str) -> None:
        if self.socket and not self.socket.behind:
            self.socket.send({name: True})

    def close(self, farewell: str) -> None:
        self._closed(farewell)


def _as_document(frame: Frame, colour: bool) -> Document:
    """A frame as parts, with each row named by its number. Later regions lie over earlier ones."""
    parts = {
        **{str(y): _spans(row, colour) for y, row in enumerate(frame.box.lines)},
        "regions": json.dumps([(*region[:4], True) for region in frame.regions]),
        "cursor": json.dumps(frame.cursor),
        "prompted": json.dumps(frame.prompted),
        "secret": json.dumps(frame.secret),
    }
    return Document(parts, {})


@recent(2048)
def _spans(row: Line, colour: bool) -> str:
    spans = [(characters(run), style if colour else _grey(style)) for run, style in row.spans()]
    return json.dumps(spans, ensure_ascii=False)


def _grey(style: Style) -> Style:
    if background(style):
        return BLACK | on(GREY)
    return WHITE if foreground(style) > DARK else GREY
