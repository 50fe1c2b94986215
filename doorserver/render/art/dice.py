"""One die, in each of its sizes: red when it is free, and white when it is held."""

from doorserver.model.players import PETSCII
from doorserver.render.art.pixels import blocks
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Line, line
from doorserver.term.style import BLACK, GREY, LIGHT_RED, RED, WHITE, YELLOW, on

_PIPS = {
    0: ("   ", "   ", "   "),
    1: ("   ", " ■ ", "   "),
    2: ("■  ", "   ", "  ■"),
    3: ("■  ", " ■ ", "  ■"),
    4: ("■ ■", "   ", "■ ■"),
    5: ("■ ■", " ■ ", "■ ■"),
    6: ("■ ■", "■ ■", "■ ■"),
}
UNROLLED = "YACHT"  # a letter for each die that has no face yet
_SMALL = 5  # cells across


def large_die(face: int, held: bool, painted: bool, letter: str, pip: int) -> list[Line]:
    """A die whose pips are `pip` pixels across. An outline has only one size."""
    if painted:
        rows = blocks(_pixels(face, held, pip))
    else:
        pips = [" ".join(row) for row in _PIPS[face]]
        top, side, foot = ("╔═════╗", "║", "╚═════╝") if held else ("┌─────┐", "│", "└─────┘")
        outline = (top, *(side + row + side for row in pips), foot)
        rows = [line(WHITE if held else LIGHT_RED, row) for row in outline]
    if not face:
        x, y = len(rows[0].cells) // 2, len(rows) // 2
        rows[y] = rows[y].overlaid(x, line(YELLOW | on(RED) if painted else YELLOW, letter))
    return rows


def small_die(face: int, held: bool, caps: TerminalCaps, letter: str) -> list[Line]:
    """A die whose first row can be left out. An outline is open at its foot, for a label."""
    rows = _PIPS[face] if face else ("   ", f" {letter} ", "   ")
    ink = WHITE if held else LIGHT_RED
    if not caps.painted:
        top, side = ("╔═══╗", "║") if held else ("┌───┐", "│")
        return [line(ink, top), *(line(ink, f"{side}{row}{side}") for row in rows)]
    if caps.charset == PETSCII:  # its cells are square, so a pip is a quarter of one
        ink = WHITE if held else RED
        body = [
            line(ink, "▐", on(RED), row, ink, " ")
            if letter in row
            else line(ink, f"▐{row.replace(' ', '█').replace('■', '▜')} ")
            for row in rows
        ]
        return [line(width=_SMALL), *body, line(ink, "▝▀▀▀ ")]
    style = BLACK | on(GREY) if held else (WHITE if face else YELLOW) | on(RED)
    return [line(width=_SMALL), *(line(style, f" {row} ") for row in rows)]


def flat_die(face: int, held: bool, caps: TerminalCaps, letter: str) -> Line:
    """A die in one row, as a figure."""
    if caps.painted:
        style = BLACK | on(GREY) if held else WHITE | on(RED)
        return line(style, f" {face or letter} ", GREY, " ")
    return line(WHITE if held else LIGHT_RED, f"[{face or letter}] ")


def _pixels(face: int, held: bool, pip: int) -> list[str]:
    """A square, with air over a red die or shade under a white one to fill its rows of cells."""
    body, ink = "f." if held else "4f"
    side = 3 * pip + 4
    rows = [body * side]
    for pips in _PIPS[face]:
        row = body.join(["", *((body if mark == " " else ink) * pip for mark in pips), ""])
        rows += [*[row] * pip, body * side]
    spare = 2 - side % 2
    return [*rows, "7" * side] if held else [*[""] * spare, *rows]
