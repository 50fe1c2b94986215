"""The title's picture: a yacht under spinnaker, the name in ice and fire, and dice overboard."""

from collections.abc import Sequence

from doorserver.render.art.pixels import silhouette
from doorserver.render.art.scenery import WAVE, Canvas, Sketch, Sprite, layered
from doorserver.term.frame import COLUMNS, Line
from doorserver.term.look import Look
from doorserver.term.style import (
    BLUE,
    CYAN,
    DARK,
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


def logo(look: Look) -> tuple[Line, ...]:
    canvas = Canvas(COLUMNS, HEIGHT)
    if look.painted:
        _paint(canvas)
    else:
        _sketch(canvas, look)
    return canvas.lines


def _paint(canvas: Canvas) -> None:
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


def _sketch(canvas: Canvas, look: Look) -> None:
    sketches: tuple[Sketch, ...] = (
        (0, 0, WHITE, _SKETCH),
        (_NAME_X, 0, LIGHT_CYAN, silhouette(_YACHT, look.charset)),
        (_NAME_X + 1, 5, YELLOW, silhouette(_ZEE, look.charset)),
        (61, 4, LIGHT_RED, _SKETCHED_DICE),
        (0, 9, LIGHT_BLUE, [WAVE * 20]),
        (_NAME_X + 1, 10, WHITE, [_MOTTO]),
    )
    canvas.sketch(sketches)


def _raised(letters: Sequence[str], colours: str, side: str) -> list[str]:
    """Coloured, with a dim underside, and half a cell of `side` to the right of each stem."""
    rows = []
    for y, row in enumerate(letters):
        pixels = list(row.replace("#", colours[y]) + ".")
        other = letters[y ^ 1] + "."  # the other half of the same cells
        for x in range(len(row)):
            if (row + ".")[x : x + 2] == other[x : x + 2] == "#.":
                pixels[x + 1] = side
        rows.append("".join(pixels))
    return [*rows, letters[-1].replace("#", colours[-1])]
