"""One die, in three sizes: red when it is free, and white when it is held."""

from doorserver.model.charsets import PETSCII
from doorserver.render.art.pixels import blocks
from doorserver.term.frame import Line, line
from doorserver.term.look import Look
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


def large_die(face: int, held: bool, painted: bool, letter: str) -> list[Line]:
    pips = [" ".join(row) for row in _PIPS[face]]
    if painted:
        rows = blocks(_pixels(pips, held))
    else:
        top, side, foot = ("╔═════╗", "║", "╚═════╝") if held else ("┌─────┐", "│", "└─────┘")
        outline = (top, *(side + row + side for row in pips), foot)
        rows = [line(WHITE if held else LIGHT_RED, row) for row in outline]
    if not face:
        rows[2] = rows[2].overlaid(3, line(YELLOW | on(RED) if painted else YELLOW, letter))
    return rows


def small_die(face: int, held: bool, look: Look, letter: str) -> list[Line]:
    """Its first row can be left out. An outline is open at its foot, for a label to close."""
    rows = _PIPS[face] if face else ("   ", f" {letter} ", "   ")
    ink = WHITE if held else LIGHT_RED
    if not look.painted:
        top, side = ("╔═══╗", "║") if held else ("┌───┐", "│")
        return [line(ink, top), *(line(ink, f"{side}{row}{side}") for row in rows)]
    if look.charset == PETSCII:  # its cells are square, so a pip is a quarter of one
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


def flat_die(face: int, held: bool, look: Look, letter: str) -> Line:
    """In one row, as a figure."""
    if look.painted:
        style = BLACK | on(GREY) if held else WHITE | on(RED)
        return line(style, f" {face or letter} ", GREY, " ")
    return line(WHITE if held else LIGHT_RED, f"[{face or letter}] ")


def _pixels(pips: list[str], held: bool) -> list[str]:
    """Seven pixels square. The eighth row is air over a red die, and shade under a white one."""
    body, pip = "f." if held else "4f"
    first, second, third = (f" {row} ".replace(" ", body).replace("■", pip) for row in pips)
    face = [body * 7, first, body * 7, second, body * 7, third, body * 7]
    return [*face, "7" * 7] if held else ["", *face]
