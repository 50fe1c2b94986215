"""The screen that art is drawn on: sixteen inks, sixteen papers and no scrolling."""

from typing import NamedTuple

from doorserver.term.charset import PICTURES
from doorserver.term.frame import TAIL
from doorserver.term.style import BLACK, GREY
from doorserver.text import columns

MAX_ROWS = 200  # what is drawn below is dropped
BRIGHT = 8  # the bit of a colour that makes it so


class Cell(NamedTuple):
    char: str = " "
    ink: int = GREY
    paper: int = BLACK
    erased: bool = False  # its paper was meant to reach the edge, wherever that is

    @property
    def visible(self) -> bool:
        return self.paper != BLACK or (self.char != " " and self.ink != BLACK)


class Pen(NamedTuple):
    ink: int = GREY
    paper: int = BLACK
    bold: bool = False
    blink: bool = False
    reverse: bool = False
    conceal: bool = False

    def cell(self, char: str, ice: bool) -> Cell:
        """A cell in this pen. As on a PC, bold and blink apply after any reversal."""
        ink, paper = (self.paper, self.ink) if self.reverse else (self.ink, self.paper)
        if self.bold:
            ink |= BRIGHT
        if self.blink and ice:
            paper |= BRIGHT
        return Cell(char, paper if self.conceal else ink, paper)


class Sheet:
    """Rows of cells, with a cursor and a pen. A `dos` one wraps as its last column is written."""

    def __init__(self, width: int, dos: bool, ice: bool) -> None:
        self.width, self.ice, self._dos = width, ice, dos
        self.x = self.y = 0
        self.pen = Pen()
        self.pens: list[Pen] = []  # put aside for later
        self.saved = (0, 0)
        self.wraps = True
        self.overflowed = False  # something was drawn below MAX_ROWS
        self._rows: list[list[Cell] | None] = [None] * MAX_ROWS
        self._blanks = [Cell()] * MAX_ROWS  # what fills each row until it is drawn on

    def rows(self) -> list[list[Cell]]:
        """The rows from the first that was drawn on to the last; none for a cleared screen."""
        used = [y for y, row in enumerate(self._rows) if row]
        return [self._row(y) for y in range(used[0], used[-1] + 1)] if used else []

    def move(self, x: int, y: int) -> None:
        self.x, self.y = max(0, min(x, self.width - 1)), max(0, min(y, MAX_ROWS))

    def write(self, char: str) -> None:
        if char == "\r":
            self.move(0, self.y)
        elif char == "\n":
            self.move(0, self.y + 1)
        elif char == "\t":
            self.move(self.x // 8 * 8 + 8, self.y)
        elif char in PICTURES:
            self.draw(PICTURES[char])
        elif char.isspace() or char == "\0":
            self.draw(" ")
        else:
            self.draw(char)

    def draw(self, char: str) -> None:
        cells = columns(char)
        if not 0 < cells <= self.width:
            return
        if self.x + cells > self.width:
            self._wrap(cells)
        cell = self.pen.cell(char, self.ice)
        if self.y == MAX_ROWS:
            self.overflowed |= cell.visible
        else:
            self._put(self.x, [cell] if cells == 1 else [cell, cell._replace(char=TAIL)])
        self.x += cells
        if self._dos and self.x == self.width:
            self._wrap(1)

    def erase(self, start: int, end: int) -> None:
        """Blank part of the cursor's row, in the current paper."""
        end = min(end, self.width)
        if self.y < MAX_ROWS and start < end:
            self._put(start, [self._blank()] * (end - start))

    def erase_rows(self, start: int, end: int) -> None:
        count = len(range(MAX_ROWS)[start:end])
        self._rows[start:end] = [None] * count
        self._blanks[start:end] = [self._blank()] * count

    def clear(self) -> None:
        self.erase_rows(0, MAX_ROWS)
        self.move(0, 0)
        self.overflowed = False

    def _wrap(self, cells: int) -> None:
        if self.wraps:
            self.move(0, self.y + 1)
        else:
            self.move(self.width - cells, self.y)

    def _blank(self) -> Cell:
        return Cell(paper=self.pen.cell(" ", self.ice).paper, erased=True)

    def _row(self, y: int) -> list[Cell]:
        return self._rows[y] or [self._blanks[y]] * self.width

    def _put(self, x: int, cells: list[Cell]) -> None:
        """Write cells in the cursor's row. Half a wide character becomes a space."""
        row = self._rows[self.y] = self._row(self.y)
        end = x + len(cells)
        if row[x].char == TAIL:
            row[x - 1] = row[x - 1]._replace(char=" ")
        if end < self.width and row[end].char == TAIL:
            row[end] = row[end]._replace(char=" ")
        row[x:end] = cells
