"""A picture of the screen: boxes of styled lines, and what a click on each asks for."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from doorserver.pages.actions import Action
from doorserver.term.style import GREY, Style
from doorserver.text import columns, without_marks

COLUMNS, ROWS = 79, 24  # the usual screen; some scroll as soon as their last column is written
TAIL = "\0"  # stands in the second cell of a wide character

ONE_STYLE = re.compile(rb"(.)\1*+", re.DOTALL)  # in a line's styles
_PLAIN = bytes([GREY])

Part = str | Style
Place = tuple[int, int]  # x and y
Rectangle = tuple[int, int, int, int]  # x, y, width and height
F = TypeVar("F", bound=Callable[..., object])
_clearers: list[Callable[[], None]] = []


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

    def fitted(self, width: int) -> "Line":
        """This line, cut or padded. Half a wide character becomes a space."""
        cells = self.cells[: width - 1] if self.cells[width : width + 1] == TAIL else self.cells
        return Line(cells[:width].ljust(width), self.styles[:width].ljust(width, _PLAIN))

    def broken(self, width: int, indent: int = 0) -> Iterator["Line"]:
        """This line wrapped, at spaces if it has any. All rows but the first are indented."""
        cells, styles = self
        indent = min(indent, width - 2)
        while len(cells.rstrip()) > width:
            end = cells.rfind(" ", indent + 1, width + 1)
            if end < 0:
                end = width - 1 if cells[width] == TAIL else width
            yield Line(cells[:end], styles[:end])
            start = len(cells) - len(cells[end:].lstrip())
            cells, styles = " " * indent + cells[start:], _PLAIN * indent + styles[start:]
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
        text = without_marks(part)
        if not text.isascii():
            text = "".join(char + TAIL if columns(char) == 2 else char for char in text)
        cells += text
        styles += bytes((style,)) * len(text)
    if width is None:
        return Line(cells, styles)
    return Line(cells, styles.ljust(width, bytes((style,)))).fitted(max(0, width))


class Region(NamedTuple):
    """A click in this rectangle of the screen asks for `action`."""

    x: int
    y: int
    width: int
    height: int
    action: Action


class Box:
    """A rectangle of cells: either its own `lines`, or smaller boxes, each at its place.

    It never changes, and compares by identity, so one that is kept costs nothing to paint again.
    The parts of a `layered` one may overlap, the later above, or reach beyond its edges.
    """

    __slots__ = ("click", "height", "layered", "own_lines", "parts", "places", "width")

    def __init__(
        self,
        width: int,
        height: int,
        parts: Sequence["Box"] = (),
        places: Sequence[Rectangle] = (),
        click: Action | None = None,
        layered: bool = False,
        lines: Sequence[Line] = (),
    ) -> None:
        self.width, self.height, self.parts, self.places = width, height, parts, places
        self.click, self.layered, self.own_lines = click, layered, lines

    @classmethod
    def of(cls, lines: Sequence[Line], click: Action | None = None) -> "Box":
        width = max([len(row.cells) for row in lines], default=0)
        lines = [row if len(row.cells) == width else row.fitted(width) for row in lines]
        return cls(width, len(lines), click=click, lines=lines)

    @property
    def lines(self) -> Sequence[Line]:
        return self.own_lines or (self._overlaid() if self.layered else self._joined())

    def _joined(self) -> list[Line]:
        """The lines of parts that do not overlap, and in each row come from left to right."""
        cells, styles, width = [""] * self.height, [b""] * self.height, self.width
        for part, (x, top, _, _) in zip(self.parts, self.places, strict=True):
            for y, row in enumerate(part.lines, top):
                cells[y] = cells[y].ljust(x) + row.cells
                styles[y] = styles[y].ljust(x, _PLAIN) + row.styles
        rows = zip(cells, styles, strict=True)
        return [Line(text.ljust(width), inks.ljust(width, _PLAIN)) for text, inks in rows]

    def _overlaid(self) -> list[Line]:
        rows = [line(width=self.width)] * self.height
        for part, (x, top, _, _) in zip(self.parts, self.places, strict=True):
            for y, row in enumerate(part.lines, top):
                if 0 <= y < self.height:
                    rows[y] = rows[y].overlaid(x, row)
        return [row.fitted(self.width) for row in rows]

    def flattened(self) -> "Box":
        """A copy with its lines worked out, for a box that is often painted or whose parts move."""
        return Box(self.width, self.height, self.parts, self.places, self.click, True, self.lines)

    def sized(self, width: int, height: int | None = None, x: int = 0, y: int = 0) -> "Box":
        """This box, placed in one of the given size, beyond whose edges it is cut."""
        height = self.height if height is None else height
        if width == self.width and height == self.height and not (x or y):
            return self
        is_cut = y < 0 or x + self.width > width or y + self.height > height
        return Box(width, height, (self,), ((x, y, self.width, self.height),), layered=is_cut)

    def indented(self, x: int) -> "Box":
        return self.sized(x + self.width, x=x)

    def centred(self, width: int) -> "Box":
        return self.sized(width, x=max(0, width - self.width) // 2)

    def under(self, top: "Box", x: int, y: int) -> "Box":
        places = ((0, 0, self.width, self.height), (x, y, top.width, top.height))
        return Box(self.width, self.height, (self, top), places, layered=True)

    def regions(self, x: int, y: int) -> Iterator[Region]:
        """What can be clicked, with its corner at `x` and `y`. Later regions lie on top."""
        if self.click:
            yield Region(x, y, self.width, self.height, self.click)
        for part, (across, down, _, _) in zip(self.parts, self.places, strict=True):
            for region in part.regions(x + across, y + down):
                top, bottom = max(y, region.y), min(y + self.height, region.y + region.height)
                if top < bottom:
                    yield region._replace(y=top, height=bottom - top)


class Frame(NamedTuple):
    """What a caller should see now."""

    name: str  # the screen; a change of name starts afresh
    box: Box
    corner: Place = (0, 0)  # the box's, in a window that is bigger than any page can use
    cursor: Place | None = None  # shown only where text can be typed
    fleeting: bool = False  # animation, which a slow line may do without
    prompted: bool = False  # the cursor is at a prompt, and not on the line of a page with talk
    secret: bool = False  # what is typed is a password, which a phone must not learn

    @property
    def regions(self) -> Iterator[Region]:
        return self.box.regions(*self.corner)

    def action_at(self, x: int, y: int) -> Action | None:
        hits = [
            region.action
            for region in self.regions
            if 0 <= x - region.x < region.width and 0 <= y - region.y < region.height
        ]
        return hits[-1] if hits else None


def recent(size: int) -> Callable[[F], F]:
    """Cache a drawing function's last `size` results, until `forget`."""

    def decorate(draw: F) -> F:
        cached = lru_cache(size)(draw)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def clear_caches() -> None:
    """Empty every `recent` cache."""
    for clear in _clearers:
        clear()
