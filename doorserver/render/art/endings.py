"""The scenes that end a game (fireworks, a wreck, treasure, a night at anchor), and the sunset.

No cell of a small one has two colours, so that a Commodore can show it.
"""

from math import isqrt

from doorserver.pages.table import Finale
from doorserver.render.art.pixels import WAVE, Canvas, Sprite, blocks, layered
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Line, line
from doorserver.term.style import LIGHT_BLUE, LIGHT_CYAN, RED, WHITE, YELLOW, on

_WIDTH, _SUNSET_HEIGHT = 39, 11
SCENES = {
    Finale.WIN: """\
....e.....b........7ccc.....a......d...
..e...e..b.b.......7cc.....a.a...d...d.
....f.....b......ff7.e......a......f...
.e.fef.e........fff7.ee.........d.fdf.d
....f.........fffff7.cccc..........f...
..e...e......ffffff7.ccccc.......d...d.
....e.......fffffff7.eeeeee........d...
...................7...................
..........fffffffffffffffffff..........
......11...4444444444444444...11......1
11111111bb11444444444444441fbb111111111
111999111111119919991991111111111199911""",
    Finale.LOSS: """\
..8888888....................88888888..
888888888888...............888888888888
.888..8888...........7f.....888ee88.88.
......ff............7fff......ee.......
.9...44fff.....9...7fffff....eeee..9...
...9.4444fff......7fffffff.....e.......
......44444fff...7..ffffff....e......9.
.9.....444444fff7......fff.........7...
..111...4444444fff.111......111...777..
1111111114444444ffff1111111111111777711
1111111bb1ff1bb1ff1bb11111111111bb11bb1
111111111111111111111111119991111111111""",
    Finale.RECORD: """\
...aaa.aaa.............................
..aa2aaa2aa..f...666666666....f........
.aa..262..aafef.64444444446..fef.7cccc.
.a..2.6.2..a.f..64...f...46...f..7ccc..
......6.........6..eeeee..6......7cccc.
......66........eeeceeebeee......7.....
.......6.......6666666666666.....7.....
.......6.......644e44e44e446.....7.....
.......66....e.644e4e.e4e446..e..7.....
.......66666ee6644e44e44e4466eee.7.....
1111111eeeeeeeeeeeeeeeeeeeeeeeeeee11111
111111666666666666666666666666666111111""",
    Finale.CALM: """\
....eee..............7...............7.
...ee..........7................4......
...ee.....7...f7.......e.e.....444.....
...ee.........f7f..........e.e.efe.e.e.
....eee......ff7ff.....e.e.....444.....
............fff7ff.............fff.....
.7.......7.ffff7fff...........44444....
...............7..............fffff....
...........ffffffffff.........44444....
111111111111444444411111111188888888811
111bbb111111111111111111118888888888888
111119911111199991111111111111111111111""",
}
SMALL_SCENES = {
    Finale.WIN: """\
..e.e....b........7cc.......a......d.d.
...e....b.b.......7........a.a......d..
..e.e....b.....fff7ee.......a......d.d.
.............fffff7eeee................
..........444444444444444444...........
...........4444444444444444............
.11...111..11111111111111111...111...11
111111111111111111111111111111111111111""",
    Finale.LOSS: """\
..888888.............ff.......88888e...
8888888888..........ffff....8888888e...
........44.........ffffff........eeee..
.9..9...4444......f..ffff...9......e...
.........444444..f.............7..e....
...9......4444444f........9..777.......
.11...111..11111111...111...111111...11
111111111111111111111111111111111111111""",
    Finale.RECORD: """\
...aaa.aaa....f...6666666...f....7ccc..
..aa..a..aa..fff.6.......6.fff...7cc...
..a...6...a.......eeeeeee........7.....
......6..........eeeeeeeee.......7.....
......66.........4444e4444.......7.....
.......6.........4444e4444.......7.....
......eeeeeeeeeeeeeeeeeeeeeeeeeeee.....
1111eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee111""",
    Finale.CALM: """\
...eee....7......f......7.......e......
..ee............ff.f.......e.e.eee.e.e.
..ee...........fff.ff..........444.....
...eee........ffff.fff.........444.....
.............4444444444.......fffff....
..............44444444........fffff....
111111111111111111111111111188888888811
111111111111111111111111111188888888811""",
}
SKETCHES = {
    Finale.WIN: r"""
  \ | /    *      |>       +    \ | /
 -- * --        /|| \          -- * --
  / | \   +  __/_||__\__  \o/   / | \
~^~-~^~-~^~-~\__o__o__o____|/-~^~-~^~-~""",
    Finale.LOSS: r"""
 (___(____)      /|         (____(___)
  ' ' /\        / |          ' '_/ ' '
 ' '  \o`-.    /__|    \o/    '/  /|
~^~-~^~\_o_`-./~-~^~-~(___)-~^~-~/_|~-~""",
    Finale.RECORD: r"""
  _\|/_    *    .------.   *     |>
 /  |  \       /$o$*$o$$\     +  |
    |     +   |====[]====|  o$o  |
~^_/|\________|__________|_$$$$$_|__~-~""",
    Finale.CALM: r"""
  ,-     .      /|\     .    - - [*] -
 (    .        / | \             |=|
  `-         _/__|__\_          _|=|_
~-~-~-~-~-~-~\_______/-~-~-~-~-/_____\~""",
}

# The sunset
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


def scene(finale: Finale, caps: TerminalCaps, large: bool = False) -> list[Line]:
    if caps.painted:
        pixels = SCENES if large else SMALL_SCENES
        drawn = blocks(pixels[finale].splitlines())
    else:
        drawn = [line(LIGHT_CYAN, row, width=_WIDTH) for row in SKETCHES[finale].splitlines()[1:]]
    if finale is Finale.RECORD:
        drawn[-1] = drawn[-1].overlaid(12, line(WHITE | on(RED), " A NEW RECORD "))
    return drawn


def sunset(caps: TerminalCaps) -> list[Line]:
    width, middle = caps.columns, caps.columns // 2
    if not caps.painted:
        canvas = Canvas(width, _SUNSET_HEIGHT)
        canvas.sketch(middle - 18, 0, YELLOW, _SKETCH)
        canvas.put(0, 8, LIGHT_BLUE, WAVE * width)
        canvas.sketch(middle - 7, 9, YELLOW, ["- -- ----- -- -", "    - --- -"])
        return canvas.lines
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
    return layered(width, _SKY_AND_SEA, sprites)
