"""A picture of the screen: panes of styled lines, with their click regions."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from attrs import evolve, field, frozen

from doorserver.pages.actions import Action
from doorserver.term.recent import recent
from doorserver.term.style import GREY, Style
from doorserver.text import columns, visible

COLUMNS = 79  # some terminals scroll as soon as column 80 is written
ROWS = 24
TAIL = "\0"  # stands in the second cell of a wide character

ONE_STYLE = re.compile(rb"(.)\1*+", re.DOTALL)  # in a line's styles

Part = str | Style
Rectangle = tuple[int, int, int, int]  # x, y, width and height


class Line(NamedTuple):
    """One character and one style for each cell."""

    cells: str
    styles: bytes

    @property
    def text(self) -> str:
        return self.cells.replace(TAIL, "")

    def spans(self) -> Iterator[tuple[str, Style]]:
        """Runs of cells in one style."""
        for run in ONE_STYLE.finditer(self.styles):
            yield self.cells[run.start() : run.end()], run[0][0]

    def parts(self) -> list[Part]:
        return [part for cells, style in self.spans() for part in (style, cells.replace(TAIL, ""))]

    def cut(self, width: int) -> "Line":
        """Its first cells. Half a wide character becomes a space."""
        cells = self.cells[:width]
        if self.cells[width : width + 1] == TAIL:
            cells = cells[:-1] + " "
        return Line(cells, self.styles[:width])

    def broken(self, width: int, indent: int = 0) -> Iterator["Line"]:
        """At spaces, where there are any. All but the first line are indented."""
        cells, styles = self
        indent = min(indent, width - 2)
        while len(cells.rstrip()) > width:
            end = cells.rfind(" ", indent + 1, width + 1)
            if end < 0:
                end = width - 1 if cells[width] == TAIL else width
            yield Line(cells[:end], styles[:end])
            start = len(cells) - len(cells[end:].lstrip())
            cells, styles = " " * indent + cells[start:], bytes([GREY]) * indent + styles[start:]
        if cells:
            yield Line(cells[:width], styles[:width])

    def overlaid(self, x: int, top: "Line") -> "Line":
        """This line with `top` written from cell `x`. Half a wide character becomes a space."""
        end = x + len(top.cells)
        left, right = self.cells[:x], self.cells[end:]
        if self.cells[x : x + 1] == TAIL:
            left = left[:-1] + " "
        if right[:1] == TAIL:
            right = " " + right[1:]
        return Line(left + top.cells + right, self.styles[:x] + top.styles + self.styles[end:])


def line(*parts: Part, width: int | None = None) -> Line:
    """Text, each piece in the last style named before it; cut or padded to `width`.

    All text reaches a screen through here, so none can carry a control code.
    """
    cells, styles, style = "", b"", GREY
    for part in parts:
        if isinstance(part, int):
            style = part
            continue
        text = visible(part)
        if not text.isascii():
            text = "".join(char + TAIL if columns(char) == 2 else char for char in text)
        cells += text
        styles += bytes((style,)) * len(text)
    if width is None:
        return Line(cells, styles)
    width = max(0, width)
    if cells[width : width + 1] == TAIL:
        cells = cells[: width - 1]
    return Line(cells[:width].ljust(width), styles[:width].ljust(width, bytes((style,))))


BLANK = line(width=COLUMNS)


class Region(NamedTuple):
    """A click in this rectangle of the screen asks for `action`. With none, it does nothing."""

    x: int
    y: int
    width: int
    height: int
    action: Action | None


@frozen(eq=False)
class Pane:
    """A rectangle of a frame. Panes compare by identity, so a cached one costs nothing to diff."""

    x: int
    y: int
    lines: tuple[Line, ...]  # all of one width
    regions: tuple[Region, ...] = ()
    box: Rectangle = field(init=False)

    @box.default
    def _box(self) -> Rectangle:
        return self.x, self.y, len(self.lines[0].cells) if self.lines else 0, len(self.lines)


def overlap(one: Rectangle, other: Rectangle) -> bool:
    (x, y, width, height), (left, top, across, down) = one, other
    return x < left + across and left < x + width and y < top + down and top < y + height


class Canvas:
    """A pane being drawn. Positions count from its own corner, and drawing stops at its edges."""

    def __init__(self, x: int = 0, y: int = 0, width: int = COLUMNS, height: int = ROWS) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height
        self._lines = [line(width=width)] * height
        self._regions: list[Region] = []

    def put(
        self, x: int, y: int, *parts: Part, width: int | None = None, click: Action | None = None
    ) -> int:
        """Draw text, and what a click on it asks for. Returns the next free column."""
        if not (0 <= y < self.height and 0 <= x < self.width):
            return x
        drawn = line(*parts, width=width)
        if x + len(drawn.cells) > self.width:
            drawn = line(*parts, width=self.width - x)
        self._lines[y] = self._lines[y].overlaid(x, drawn)
        if click:
            self._regions.append(Region(self.x + x, self.y + y, len(drawn.cells), 1, click))
        return x + len(drawn.cells)

    def stamp(self, x: int, y: int, lines: Iterable[Line]) -> Self:
        for row, drawn in enumerate(lines, y):
            self.put(x, row, *drawn.parts())
        return self

    def centre(self, y: int, *parts: Part, click: Action | None = None) -> None:
        self.put(max(0, (self.width - len(line(*parts).cells)) // 2), y, *parts, click=click)

    def right(self, y: int, *parts: Part, click: Action | None = None) -> None:
        self.put(max(0, self.width - len(line(*parts).cells)), y, *parts, click=click)

    def rows(self, x: int, y: int, rows: Iterable[Iterable[Part]]) -> Self:
        for offset, parts in enumerate(rows):
            self.put(x, y + offset, *parts)
        return self

    def clickable(self, click: Action | None) -> Self:
        self._regions.append(Region(self.x, self.y, self.width, self.height, click))
        return self

    def pane(self) -> Pane:
        return Pane(self.x, self.y, tuple(self._lines), tuple(self._regions))


class Frame(NamedTuple):
    """What a caller should see now. Later panes lie above earlier ones."""

    name: str  # the screen; a change of name starts afresh
    panes: tuple[Pane, ...]
    cursor: tuple[int, int] | None = None  # shown only where text can be typed
    fleeting: bool = False  # animation, which a slow line may do without
    prompted: bool = False  # the cursor is at a prompt, and not on the line of a page with talk
    secret: bool = False  # what is typed is a password, which a phone must not learn
    backdrop: tuple[Pane, ...] = ()  # below the panes; one that is kept costs nothing to compare

    @property
    def every_pane(self) -> tuple[Pane, ...]:
        return self.backdrop + self.panes

    @property
    def lines(self) -> tuple[Line, ...]:
        return compose(self.every_pane)

    @property
    def regions(self) -> Iterator[Region]:
        """Later regions lie above earlier ones."""
        return (region for pane in self.every_pane for region in pane.regions)

    def action_at(self, x: int, y: int) -> Action | None:
        hits = [it for it in self.regions if overlap(it[:4], (x, y, 1, 1))]
        return hits[-1].action if hits else None

    def under(self, popup: Pane) -> "Frame":
        return self._replace(panes=(*self.panes, _floating(popup)))


@recent(64)
def _floating(popup: Pane) -> Pane:
    """No click reaches what it covers."""
    return evolve(popup, regions=(Region(*popup.box, None), *popup.regions))


def compose(panes: tuple[Pane, ...]) -> tuple[Line, ...]:
    return tuple(row_of(panes, y) for y in range(ROWS))


def row_of(panes: Iterable[Pane], y: int) -> Line:
    row = BLANK
    for pane in panes:
        if 0 <= y - pane.y < len(pane.lines):
            row = row.overlaid(pane.x, pane.lines[y - pane.y])
    return row
