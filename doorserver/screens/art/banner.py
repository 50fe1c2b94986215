"""Small block letters, for the moments worth a cheer."""

from functools import cache

from doorserver.screens.art.pixels import blocks
from doorserver.term.charset import Look
from doorserver.term.frame import Line, line
from doorserver.term.style import YELLOW

HEIGHT = 3
FIRE, SEA, STEEL = "eeecc", "fbbb9", "ff777"  # a colour for each row of pixels

_FONT = {
    "A": ".#. #.# ### #.# #.#",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "G": ".## #.. #.# #.# .##",
    "H": "#.# #.# ### #.# #.#",
    "I": "# # # # #",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": "### #.# #.# #.# ###",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "-": ".. .. ## .. ..",
    "!": "# # # . #",
    " ": ". . . . .",
}


@cache
def banner(words: str, colours: str, look: Look) -> tuple[Line, ...]:
    if not look.painted:
        return line(), line(YELLOW, f"* * *  {words}  * * *"), line()
    rows = (
        ".".join(_FONT[letter].split()[y] for letter in words).replace("#", colour)
        for y, colour in enumerate(colours)
    )
    return tuple(blocks(["", *rows]))
