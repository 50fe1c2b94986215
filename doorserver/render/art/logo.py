"""The title's picture (a yacht, the name in ice and fire, and dice), and banners of large letters.

No cell of the small one has two colours, so that a Commodore can show it.
"""

from collections.abc import Sequence

from doorserver.pages.table import Verdict
from doorserver.render.art.pixels import WAVE, Canvas, Sprite, blocks, layered, silhouette, tinted
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import COLUMNS, Line, line
from doorserver.term.style import (
    BLUE,
    CYAN,
    DARK,
    GREY,
    LIGHT_BLUE,
    LIGHT_CYAN,
    LIGHT_RED,
    WHITE,
    YELLOW,
    on,
)

HEIGHT = 11

_MOTTO = "Yacht-Zee! Five dice, three rolls."
_NAME_X = 25
_YACHT = """\
###...###...#####....#######.###..###.#########......
###...###..#######..########.###..###.#########......
###...###.###...###.###......###..###....###.........
.#######..###...###.###......########....###..#####..
..#####...#########.###......########....###..#####..
...###....#########.###......###..###....###.........
...###....###...###.########.###..###....###.........
...###....###...###.########.###..###....###.........""".splitlines()
_ZEE = """\
#########.########.########.###
#########.########.########.###
....####..###......###......###
...####...######...######...###
..####....######...######...##.
.####.....###......###.........
#########.########.########.###
#########.########.########.###""".splitlines()
_ICE, _FIRE = "ffFFbbBB1", "eeEEcccc."  # a colour for each row of pixels, then for the shadow
_BOAT = """\
.......ccc6
.........c6
..........6.cc
.........f6.cccc
........fS6..ffff
........fS6..fffff
.......ffS6..Cccccc
......fffS6..Ccccccc
......ffSS6...Sfffff
.....fffSS6...Sffffff
....ffffSS6...CCccccc
...fffffSS6...CCccccc
..fffffSSS6..SSfffff
.ffffffSSS6..SSfff
.6666666666.CCc
..........6.c
fffffffffffffffffffffff
.44444444444444444444
..44e44e44e44444444
...44444444444444""".splitlines()
_RED_DIE = """\
4444444
4f444f4
4444444
444f444
4444444
4f444f4
4444444""".splitlines()
_WHITE_DIE = """\
fffffff
f.fff.f
fffffff
f.fff.f
fffffff
f.fff.f
fffffff
7777777""".splitlines()
_WAVES = ("." * 23 + "9bf" + "." * 33 + "9bf" + "." * 7 + "fb9", "1" * COLUMNS)
_STARS = ((1, 0, WHITE, "·"), (3, 2, DARK, "∙"), (0, 4, CYAN, "·"), (20, 0, YELLOW, "∙"))
_SKETCH = r"""
          |>
         /| `.
        / |\  `.
       /  | \   \
      /   |  )   )
     /    | /   /
    /_____|/_.-'
  ________|_________
  \  o  o  o      _/""".splitlines()[1:]
_SKETCHED_DICE = """\
+-----+ +-----+
|o   o| |o   o|
|  o  | |o   o|
|o   o| |o   o|
+-----+ +-----+""".splitlines()
_SMALL_WIDTH = 39
_SMALL_MOTTO = "Five dice, three rolls"
_SMALL_YACHT = """\
##..##..####...#####.##..##.######....
##..##.##..##.##.....##..##...##......
##..##.##..##.##.....##..##...##......
.####..######.##.....######...##..####
..##...##..##.##.....##..##...##......
..##...##..##.##.....##..##...##......
..##...##..##..#####.##..##...##......""".splitlines()
_SMALL_ZEE = """\
.......................
######.######.######.##
....##.##.....##.....##
...##..##.....##.....##
..##...#####..#####..##
.##....##.....##.....##
##.....##.....##.......
######.######.######.##""".splitlines()
_SMALL_ICE, _SMALL_FIRE = "ffbbbb9", "eeeecccc"  # a colour for each row of pixels
_SMALL_BOAT = """\
......7cc
......7
.....f7.c
....ff7.cc
....ff7.eee
...fff7.eeee
..ffff7.ccccc
.fffff7.ccccc
......f
ffffffffffffff
.444444444444
..444444444""".splitlines()
_SMALL_SKETCH = r"""
      |>
     /|\
    / | \
   /  |  )
 _/___|_/____
 \ o  o  o _/""".splitlines()[1:]

# Banners
WIDTH = 39
FIRE, _SEA, _STEEL = "feecc", "fbb99", "fff77"  # a colour for each row of pixels
_CHEERS = {Verdict.HIGH_SCORE: FIRE, Verdict.WIN: _SEA, Verdict.DRAW: _SEA}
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


def logo(caps: TerminalCaps) -> list[Line]:
    return _painted_logo() if caps.painted else _sketched_logo(caps.charset)


def _painted_logo() -> list[Line]:
    canvas = Canvas(COLUMNS, HEIGHT)
    sprites: list[Sprite] = [
        (0, 18, _WAVES),
        (0, 0, _BOAT),
        (_NAME_X, 0, _raised(_YACHT, _ICE, "[")),
        (_NAME_X + 2, 10, _raised(_ZEE, _FIRE, "(")),
        (62, 12, _RED_DIE),
        (70, 8, _WHITE_DIE),
    ]
    canvas.stamp(0, 0, layered(COLUMNS, "." * (2 * HEIGHT - 2), sprites))
    for x, y, colour, star in _STARS:
        canvas.put(x, y, colour, star)
    canvas.put(0, HEIGHT - 1, BLUE, "░▒▓", on(BLUE), " " * (COLUMNS - 6), BLUE, "▓▒░")
    canvas.put(3, HEIGHT - 1, LIGHT_BLUE | on(BLUE), "░░▒▒▓▒▒▒░▒░░ ░  ░")
    canvas.put(_NAME_X + 5, HEIGHT - 1, WHITE | on(BLUE), _MOTTO)
    return canvas.lines


def _sketched_logo(charset: str) -> list[Line]:
    canvas = Canvas(COLUMNS, HEIGHT)
    canvas.sketch(0, 0, WHITE, _SKETCH)
    canvas.sketch(_NAME_X, 0, LIGHT_CYAN, silhouette(_YACHT, charset))
    canvas.sketch(_NAME_X + 1, 5, YELLOW, silhouette(_ZEE, charset))
    canvas.sketch(61, 4, LIGHT_RED, _SKETCHED_DICE)
    canvas.put(0, 9, LIGHT_BLUE, WAVE * 20)
    canvas.put(_NAME_X + 1, 10, WHITE, _MOTTO)
    return canvas.lines


def _raised(letters: Sequence[str], colours: str, side: str) -> list[str]:
    """Letters in colour, with a dim underside, and half a cell of `side` right of each stem."""
    rows = []
    for y, row in enumerate(letters):
        pixels = list(row.replace("#", colours[y]) + ".")
        other = letters[y ^ 1] + "."  # the other half of the same cells
        for x in range(len(row)):
            if (row + ".")[x : x + 2] == other[x : x + 2] == "#.":
                pixels[x + 1] = side
        rows.append("".join(pixels))
    return [*rows, letters[-1].replace("#", colours[-1])]


def small_logo(caps: TerminalCaps) -> list[Line]:
    """The small picture, in the middle of a sea that is as wide as the window."""
    canvas = Canvas(caps.columns, HEIGHT)
    x = (caps.columns - _SMALL_WIDTH) // 2
    if caps.painted:
        canvas.stamp(x, 0, blocks(tinted(_SMALL_YACHT, _SMALL_ICE)))
        canvas.stamp(x + 16, 4, blocks(tinted(_SMALL_ZEE, _SMALL_FIRE)))
        canvas.stamp(x, 4, blocks(_SMALL_BOAT))
        canvas.put(0, HEIGHT - 1, BLUE, "▀▀▀██" * caps.columns)
    else:
        canvas.sketch(x, 0, LIGHT_CYAN, silhouette(_SMALL_YACHT, caps.charset))
        canvas.sketch(x + 16, 4, YELLOW, silhouette(_SMALL_ZEE, caps.charset))
        canvas.sketch(x, 4, WHITE, _SMALL_SKETCH)
        canvas.put(0, HEIGHT - 1, LIGHT_BLUE, WAVE * caps.columns)
    canvas.put(x + 16, HEIGHT - 2, CYAN, _SMALL_MOTTO)
    return canvas.lines


def colours_of(verdict: Verdict) -> str:
    return _CHEERS.get(verdict, _STEEL)


def banner(words: str, colours: str, caps: TerminalCaps) -> list[Line]:
    """Words in large letters; or, without blocks and colour, written out in a frame."""
    if not caps.painted:
        text = f"* *  {words}  * *"
        rule = "═" * (len(text) + 2)
        return [line(YELLOW, row) for row in (f"╔{rule}╗", f"║ {text} ║", f"╚{rule}╝")]
    rows = [".".join(_FONT[letter].split()[y] for letter in words) for y in range(len(colours))]
    if (room := (WIDTH - len(rows[0])) // 2 - 1) >= 4:
        wing = f"{int(colours[-1], 16) & GREY}"  # the dim form of the last colour
        wings = [
            ("" if y % 2 else wing * (room - y // 2)).rjust(room, ".") for y in range(len(rows))
        ]
        rows = [f"{left}.{row}.{left[::-1]}" for left, row in zip(wings, rows, strict=True)]
    return blocks(["", *tinted(rows, colours)])
