"""The picture on the way out. No cell has two colours, so a Commodore can show it."""

from math import isqrt

from doorserver.render.art.pixels import WAVE, Canvas, Sketch, Sprite, layered
from doorserver.term.frame import Line
from doorserver.term.look import Look
from doorserver.term.style import LIGHT_BLUE, YELLOW

HEIGHT = 11

_SKY_AND_SEA = "0" * 16 + "10" * 3
_SUN = "eeeeeeeecccccccc"  # a colour for each row of pixels
_YACHT = """\
.......000
.......0
......00
......00.0
.....000.00
....0000.00
....0000.000
...00000.000
..000000.0000
.......0
000000000000000
.0000000000000
..00000000000""".splitlines()
_CLOUDS = (  # x from the middle, y, the colour and the length
    (-36, 5, "5", 12),
    (-31, 4, "5", 13),
    (20, 2, "5", 12),
    (26, 3, "5", 11),
    (-39, 11, "4", 15),
    (-32, 10, "4", 12),
    (21, 9, "4", 14),
    (19, 13, "4", 20),
    (-33, 14, "4", 14),
)
_GLITTER = ((-12, 16, "c", 25), (-7, 18, "c", 15), (-3, 20, "c", 7))
_SKETCH = r"""
            \     '     /
       .      .-'''''-.      .
         `  .'    |>   `.  '
           /     /|\     \
    - --  ;     / | \     ;  -- -
          |    /__|__\    |
          |  _____|_____  |
          |  \_________/  |""".splitlines()[1:]


def sunset(look: Look) -> tuple[Line, ...]:
    width, middle = look.columns, look.columns // 2
    if not look.painted:
        canvas = Canvas(width, HEIGHT)
        sketches: list[Sketch] = [
            (middle - 18, 0, YELLOW, _SKETCH),
            (0, 8, LIGHT_BLUE, [WAVE * width]),
            (middle - 7, 9, YELLOW, ["- -- ----- -- -", "    - --- -"]),
        ]
        return canvas.sketch(sketches).lines
    sprites: list[Sprite] = []
    radius = len(_SUN)
    for y, colour in enumerate(_SUN):
        half = isqrt(radius**2 - (radius - y - 1) ** 2)
        sprites.append((middle - half, y, [colour * (2 * half + 1)]))
    for x, y, colour, length in _CLOUDS:
        if middle + x >= 0 and middle + x + length <= width:
            sprites.append((middle + x, y, [colour * length]))
    sprites += [(middle + x, y, [colour * length]) for x, y, colour, length in _GLITTER]
    sprites.append((middle - 7, 3, _YACHT))
    return tuple(layered(width, _SKY_AND_SEA, sprites))
