"""Turns rows of pixels into lines of half blocks, two pixels to a cell."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from doorserver.model.charsets import ASCII
from doorserver.term.frame import Line, Part, line
from doorserver.term.style import (
    BLACK,
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_RED,
    RED,
    WHITE,
    YELLOW,
    foreground,
    on,
)

# Two colours mixed by a shade. That takes a whole cell: half of one gets the first colour.
_BLENDS = {
    "F": (WHITE | on(CYAN), "▓"),
    "S": (WHITE | on(GREY), "▒"),
    "B": (LIGHT_CYAN | on(BLUE), "▒"),
    "E": (YELLOW | on(RED), "▓"),
    "C": (LIGHT_RED | on(RED), "▒"),
    "[": (BLUE, "▌"),
    "(": (RED, "▌"),
}


def blocks(rows: Sequence[str]) -> list[Line]:
    """A pixel is a colour's number in lower-case hexadecimal, a blend, or a dot for black."""
    return [
        line(*(part for pair in zip_longest(*two, fillvalue=".") for part in _cell(*pair)))
        for two in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def tinted(rows: Iterable[str], colours: Iterable[str]) -> list[str]:
    """Each # takes the colour of its row."""
    return [row.replace("#", colour) for row, colour in zip(rows, colours, strict=True)]


def silhouette(rows: Sequence[str], charset: str) -> list[str]:
    """With no colour."""
    marks = ' ",#' if charset == ASCII else " ▀▄█"  # for neither half, the top, the bottom and both
    halves = ((False, False), (True, False), (False, True), (True, True))
    by_halves = dict(zip(halves, marks, strict=True))
    return [
        "".join(by_halves[a != ".", b != "."] for a, b in zip_longest(*two, fillvalue="."))
        for two in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def _cell(upper: str, lower: str) -> tuple[Part, Part]:
    """A background cannot be bright, so of two bright pixels the lower one is dimmed."""
    if upper == lower and upper in _BLENDS:
        return _BLENDS[upper]
    top, bottom = _colour(upper), _colour(lower)
    if top == bottom:
        return (top, "█") if top > GREY else (on(top), " ")
    if top == BLACK or bottom > GREY >= top:
        return bottom | on(top), "▄"
    return top | on(bottom), "▀"


def _colour(pixel: str) -> int:
    if pixel in _BLENDS:
        return foreground(_BLENDS[pixel][0])
    return BLACK if pixel == "." else int(pixel, 16)
