"""Small block letters, for the moments worth a cheer."""

from doorserver.pages.table import Verdict
from doorserver.render.art.pixels import blocks, tinted
from doorserver.term.frame import Line, line
from doorserver.term.look import Look
from doorserver.term.style import GREY, YELLOW

HEIGHT, WIDTH = 3, 39
FIRE, SEA, STEEL = "feecc", "fbb99", "fff77"  # a colour for each row of pixels
_CHEERS = {Verdict.HIGH_SCORE: FIRE, Verdict.WIN: SEA, Verdict.DRAW: SEA}

_FONT = {
    "A": "### #.# ### #.# #.#",
    "C": "### #.. #.. #.. ###",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "G": "#### #... #.## #..# ####",
    "H": "#.# #.# ### #.# #.#",
    "I": "# # # # #",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": "### #.# #.# #.# ###",
    "P": "### #.# ### #.. #..",
    "R": "### #.# ##. #.# #.#",
    "S": "### #.. ### ..# ###",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#.# #.# ### .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "-": ".. .. ## .. ..",
    "!": "# # # . #",
    " ": ". . . . .",
}


def colours_of(verdict: Verdict) -> str:
    return _CHEERS.get(verdict, STEEL)


def banner(words: str, colours: str, look: Look) -> tuple[Line, ...]:
    """Without blocks and colour, the words are written out in a frame."""
    if not look.painted:
        text = f"* *  {words}  * *"
        rule = "═" * (len(text) + 2)
        return tuple(line(YELLOW, row) for row in (f"╔{rule}╗", f"║ {text} ║", f"╚{rule}╝"))
    rows = [".".join(_FONT[letter].split()[y] for letter in words) for y in range(len(colours))]
    if (room := (WIDTH - len(rows[0])) // 2 - 1) >= 4:
        wing = f"{int(colours[-1], 16) & GREY}"  # the dim form of the last colour
        wings = [
            ("" if y % 2 else wing * (room - y // 2)).rjust(room, ".") for y in range(len(rows))
        ]
        rows = [f"{left}.{row}.{left[::-1]}" for left, row in zip(wings, rows, strict=True)]
    return tuple(blocks(["", *tinted(rows, colours)]))
