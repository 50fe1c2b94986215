"""Cells with sixteen papers, as near as the eight that every terminal has can show them."""

from collections.abc import Sequence

from doorserver.term.art.sheet import BRIGHT, Cell
from doorserver.term.charset import INVERSES, art_cell, inverted_cell
from doorserver.term.frame import COLUMNS, TAIL, Line
from doorserver.term.style import ANSI_ORDER, BROWN, Style, on

_INKED = {"░": 0.25, "▓": 0.75}  # the share of the cell; the other shapes have half


def rgb(colour: int) -> tuple[int, ...]:
    if colour == BROWN:  # a PC's monitor halves the green of dark yellow
        return 170, 85, 0
    return tuple(170 * (colour >> bit & 1) + 85 * (colour >> 3) for bit in (2, 1, 0))


def _distance(one: Sequence[int], other: Sequence[int]) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))


def nearest(levels: Sequence[int]) -> int:
    """The colour nearest to these levels of red, green and blue."""
    return min(range(16), key=lambda colour: _distance(rgb(colour), levels))


def nearest_to_xterm(index: int) -> int:
    """The colour nearest to one of xterm's 256: the sixteen, a cube of six a side, and 24 greys."""
    if index < 16:
        return ANSI_ORDER[index % 8] + index // 8 * 8
    if index >= 232:
        return nearest([8 + 10 * (min(index, 255) - 232)] * 3)
    steps = ((index - 16) // size % 6 for size in (36, 6, 1))
    return nearest([55 + 40 * step if step else 0 for step in steps])


def fitted(row: Sequence[Cell]) -> Line:
    """A line of COLUMNS cells, some of which only `charset` can turn into characters."""
    shown = [*row[:COLUMNS], *[Cell()] * (COLUMNS - len(row))]
    if len(row) > COLUMNS and row[COLUMNS].char == TAIL:
        shown[-1] = shown[-1]._replace(char=" ")
    cells, styles = "", bytearray()
    for x, cell in enumerate(shown):
        if _inverts(cell) and not _between_words(shown, x):
            under = cell.paper if cell.char == " " else cell.ink
            cells += inverted_cell(cell.char)
            styles.append(cell.paper | on(under))
        else:
            cells += art_cell(cell.char)
            styles.append(_style(cell))
    return Line(cells, bytes(styles))


def legible(ink: int, paper: int) -> Style:
    """A style for text. Bright paper is dimmed; if that gives the ink, the two change places."""
    if paper & BRIGHT and ink == paper - BRIGHT:
        return paper | on(ink)
    return ink | on(paper)


def _style(cell: Cell) -> Style:
    if cell.char == "█":
        return cell.ink | on(cell.paper)
    if cell.ink == cell.paper and cell.char not in INVERSES:
        return (cell.paper & ~BRIGHT) | on(cell.paper)  # hidden text stays hidden
    return legible(cell.ink, cell.paper)


def _inverts(cell: Cell) -> bool:
    """Whether the cell is nearer with its paper drawn as ink, in the opposite shape."""
    if not cell.paper & BRIGHT or cell.char not in INVERSES:
        return False
    if cell.char == " ":
        return True
    inked = _INKED.get(cell.char, 0.5)
    return inked * _lost_by_dimming(cell.ink) < (1 - inked) * _lost_by_dimming(cell.paper)


def _lost_by_dimming(colour: int) -> int:
    return _distance(rgb(colour), rgb(colour & ~BRIGHT))


def _between_words(row: Sequence[Cell], x: int) -> bool:
    """Whether this is a gap between letters, whose dim paper a bright block would clash with."""
    if row[x].char != " " or not 0 < x < len(row) - 1:
        return False
    return all(
        cell.paper == row[x].paper and cell.char not in INVERSES and cell.char != "█"
        for cell in (row[x - 1], row[x + 1])
    )
