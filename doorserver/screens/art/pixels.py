"""Turns rows of pixels into lines of half blocks, two pixels to a cell."""

from collections.abc import Sequence
from itertools import zip_longest

from doorserver.term.frame import Line, Part, line
from doorserver.term.style import BLACK, on


def blocks(rows: Sequence[str]) -> list[Line]:
    """Each pixel is a colour's number in hexadecimal; a dot or a space is black."""
    pixels = [[BLACK if pixel in ". " else int(pixel, 16) for pixel in row] for row in rows]
    return [
        line(*(part for pair in zip_longest(*two, fillvalue=BLACK) for part in _cell(*pair)))
        for two in zip_longest(pixels[::2], pixels[1::2], fillvalue=list[int]())
    ]


def _cell(top: int, bottom: int) -> tuple[Part, Part]:
    """A background cannot be bright, so of two bright pixels the lower one is dimmed."""
    if top == bottom:
        return (top, "█") if top else (on(BLACK), " ")
    if top == BLACK or (bottom > 7 >= top):
        return bottom | on(top), "▄"
    return top | on(bottom), "▀"
