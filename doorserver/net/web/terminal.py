"""A terminal that is a page. It outlives any one WebSocket."""

import json
from collections.abc import Callable
from typing import Protocol

from doorserver.model.charsets import UTF8
from doorserver.model.players import Options
from doorserver.net.web.picture import describe
from doorserver.term.frame import Frame
from doorserver.term.look import Layout, Look
from doorserver.term.terminal import Receipt, Showable, Speech, TabState, Terminal

Message = dict[str, object]


class Socket(Protocol):
    @property
    def behind(self) -> bool: ...
    def send(self, message: Message) -> None: ...
    def show(self, parts: str) -> None: ...
    def ping(self) -> None: ...
    def part(self, farewell: str, *, call_again: bool = False) -> None: ...


class PageTerminal(Terminal):
    has_tab = True

    def __init__(self, closed: Callable[[str], None]) -> None:
        super().__init__(Look.of(UTF8))
        self.socket: Socket | None = None
        self._closed = closed
        self._sent: dict[str, str] = {}
        self._steady: object = None
        self._tab: TabState | None = None  # as last sent

    async def ready(self) -> None:
        """There is nothing to find out about a page."""

    def takes_more(self, edition: int) -> bool:
        return bool(self.socket and not self.socket.behind)

    def show(self, shown: Showable, edition: int, receipt: Receipt | None = None) -> None:
        assert self.socket and not isinstance(shown, Speech)
        whole = describe(shown, self.look.colour) if isinstance(shown, Frame) else shown
        changing, steady = whole.maps
        parts = {**changing, "edition": str(edition)}
        if self.tab is not self._tab:
            self._tab, parts["tab"] = self.tab, json.dumps(self.tab._asdict())
        if steady is not self._steady:
            parts.update(steady)
        if changes := [
            f'"{name}":{it}' for name, it in parts.items() if self._sent.get(name) != it
        ]:
            self.socket.show("{" + ",".join(changes) + "}")
        self._sent.update(parts)
        self._steady, self.edition = steady, edition
        if receipt:
            self._receipts.append(receipt)
            self.socket.ping()

    def detach(self) -> None:
        """What was on its way to the page may never have got there."""
        self.socket = None
        self._receipts.clear()

    def redraw(self) -> None:
        self._sent, self._steady, self._tab = {}, None, None
        self.wake()

    def lay_out(self, layout: Layout, columns: int, rows: int) -> None:
        if (look := self.look._replace(layout=layout, columns=columns, rows=rows)) != self.look:
            self.look = look
            self.redraw()

    def prefer(self, options: Options) -> None:
        """The charset, lines and the mouse are chosen for a terminal, and not for a browser."""
        if options.colour != self.look.colour:
            self.look = self.look._replace(colour=options.colour)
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
