"""A terminal that is a page. It outlives any one WebSocket."""

import json
from collections.abc import Callable
from typing import Protocol

from doorserver.model.players import UTF8, Options
from doorserver.term.caps import Layout, TerminalCaps
from doorserver.term.charset import characters
from doorserver.term.frame import Frame, Line, recent
from doorserver.term.style import BLACK, DARK, GREY, WHITE, Style, background, foreground, on
from doorserver.term.terminal import Document, Receipt, Showable, Speech, TabState, Terminal


def describe(frame: Frame, colour: bool) -> Document:
    """Rows go by their number. A later region lies over an earlier one."""
    parts = {
        **{str(y): _spans(line, colour) for y, line in enumerate(frame.box.lines)},
        "regions": json.dumps([(*region[:4], True) for region in frame.regions]),
        "cursor": json.dumps(frame.cursor),
        "prompted": json.dumps(frame.prompted),
        "secret": json.dumps(frame.secret),
    }
    return Document(parts, {})


@recent(2048)
def _spans(line: Line, colour: bool) -> str:
    spans = [(characters(cells), it if colour else _grey(it)) for cells, it in line.spans()]
    return json.dumps(spans, ensure_ascii=False)


def _grey(style: Style) -> Style:
    if background(style):
        return BLACK | on(GREY)
    return WHITE if foreground(style) > DARK else GREY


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
        super().__init__(TerminalCaps.of(UTF8))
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
        whole = describe(shown, self.caps.colour) if isinstance(shown, Frame) else shown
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
        if (caps := self.caps._replace(layout=layout, columns=columns, rows=rows)) != self.caps:
            self.caps = caps
            self.redraw()

    def prefer(self, options: Options) -> None:
        """The charset, lines and the mouse are chosen for a terminal, and not for a browser."""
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
