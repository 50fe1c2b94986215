"""What a caller can be shown: the layout, its size, the charset and whether there is colour."""

from enum import StrEnum, auto
from typing import NamedTuple

from doorserver.model.players import ASCII, PETSCII, PLAIN
from doorserver.term.frame import COLUMNS, ROWS

NARROWEST, SHORTEST = 40, 22  # window that cells are drawn in; a smaller one gets lines


class Layout(StrEnum):
    CELLS = auto()
    LINES = auto()  # sentences that scroll: no cursor movement, animation or clock ticks
    DOCUMENT = auto()  # data, which a browser lays out


class TerminalCaps(NamedTuple):
    charset: str = ASCII
    colour: bool = False
    layout: Layout = Layout.LINES
    columns: int = COLUMNS  # that may be written in, so never the window's last
    rows: int = ROWS

    @classmethod
    def of(cls, choice: str, colour: bool = True) -> "TerminalCaps":
        return cls() if choice == PLAIN else cls(choice, colour, Layout.CELLS)

    def within(self, columns: int, rows: int) -> "TerminalCaps":
        """These caps in a window of this size. One that is too small for cells gets lines."""
        if self.layout is not Layout.CELLS:
            return self
        if columns < NARROWEST or rows < SHORTEST:
            return TerminalCaps(self.charset)
        return self._replace(columns=columns - 1, rows=rows)

    @property
    def in_lines(self) -> bool:
        return self.layout is Layout.LINES

    @property
    def choice(self) -> str:
        return PLAIN if self.in_lines and self.charset != PETSCII else self.charset

    @property
    def painted(self) -> bool:
        """Whether shapes can be made of coloured blocks, rather than outlined."""
        return self.colour and self.charset != ASCII


COMMODORE = TerminalCaps.of(PETSCII).within(40, 24)  # its terminal program may keep the 25th row
