"""The lobby's picture: a harbour by night, with a boat at anchor for each caller who is on.

No cell of the small one has two colours, so that a Commodore can show it.
"""

from collections.abc import Sequence
from itertools import cycle

from doorserver.render.art.pixels import WAVE, Canvas, Sprite, layered
from doorserver.term.frame import COLUMNS, Line, Place
from doorserver.term.style import BLUE, GREY, LIGHT_BLUE, LIGHT_RED, WHITE, YELLOW, background, on

MOST_BOATS = 12
_HEIGHT, _SMALL_HEIGHT = 7, 4
Berth = tuple[int, int, Sequence[str], str]  # where, what, and the colour of its sail

_SKY_AND_SEA = "00000000001111"
_TOWN = """\
...........4
..........444
...6.....44444
..666...4444444....6
.66666..fffffff...666
6666666.f0fff0f..66666
.44444..fffffff.6666666
.4e4e4..fff0fff..33333
.44444..fffffff..3e333
.4e4e4..f0fff0f..333e3
77777777777777777777776666666
8888888888888888888888.6..6.6""".splitlines()
_LIGHTHOUSE = """\
.....4
...44444
....eee
....eee
...fffff
....fff
....444
....444
...fffff
...fffff
.777777777
88888888888""".splitlines()
_YACHT = """\
....f
....f.#
...ff.#
..fff.##
.ffff.##
fffff.###
....f
444444444
.4444444""".splitlines()
_DINGHY = ("..#", ".##", "###", "..#", "6666", ".66")
_MOON = (".ff", "ff", "ff", ".ff")
_BERTHS: tuple[Berth, ...] = (  # in the order that they fill
    (45, 3, _YACHT, "e"),
    (30, 3, _YACHT, "c"),
    (55, 3, _YACHT, "b"),
    (40, 6, _DINGHY, "f"),
    (65, 6, _DINGHY, "e"),
)
_STARS = ((1, 0), (18, 0), (24, 2), (31, 0), (41, 1), (48, 0), (55, 1), (64, 0), (36, 2))
# Shades of the last light on the horizon, and of what the water reflects.
_AFTERGLOW = {3: "░", 4: "▒"}
_FEW_BOATS = 2  # more would break the afterglow into more pieces than it is worth sending
_RIPPLES = " ░░░░   ░▒▒▒▒▒░  ░░░     ▒▒    ░░░░░░░   ░░   ░░░░░░░   ░░░░░░░        ░░▒▒▒░░"

_SKETCHED_TOWN = r"""
           /\
    ___   /  \    ___
   /___\ /____\  /___\
   |o o| |o  o|  |o  |
   |o o| |o  o|  |  o|
 =========================""".splitlines()[1:]
_SKETCHED_LIGHTHOUSE = r"""
           _A_
 - - - - = |*|
          =====
           |#|
          /   \
       _.-------._""".splitlines()[1:]
_SKETCHED_YACHT = r"""
    |>
   /|\
  /_|_\
 \_____/""".splitlines()[1:]
_SKETCHED_DINGHY = (" |\\", "\\__/")

_SMALL_SKY_AND_SEA = "00000011"
_SMALL_TOWN = """\
..444
4444444..666
.fffff..66666
.f0f0f..33333
.fffff..30303
.ff0ff..33333
7777777777777
7777777777777""".splitlines()
_SMALL_LIGHTHOUSE = """\
..e
.eee
.fff
.fff
.444
.444
.7777
.7777""".splitlines()
_BOAT = """\
..#
..#
.##.#
.##.#
###.##
..#
444444
.4444""".splitlines()
_SAILS = "feb"
_FIRST_BERTH = 14

_SMALL_SKETCHED_TOWN = r"""
  /\    __
 /__\  /__\
 |::|  |.'|""".splitlines()[1:]
_SMALL_SKETCHED_LIGHTHOUSE = ("= (*)", "  |#|", "  /_\\")
_SKETCHED_BOAT = ("  |\\", "  |_\\", "\\___/")


def picture(boats: int, width: int, painted: bool) -> list[Line]:
    """The large harbour. In a wider window, the sea before the lighthouse grows."""
    more = [(x, 3, _YACHT, "ecb"[x % 3]) for x in range(72, width - 19, 11)]
    berths = [*_BERTHS, *more][:boats]
    stars = [(left + x, y) for left in (0, COLUMNS) for x, y in _STARS if left + x < width - 14]
    return (_painted if painted else _sketched)(berths, stars, width)


def _painted(berths: Sequence[Berth], stars: Sequence[Place], width: int) -> list[Line]:
    sprites: list[Sprite] = [(0, 0, _TOWN), (width - 10, 0, _LIGHTHOUSE), (25, 0, _MOON)]
    sprites += ((x, y, [row.replace("#", sail) for row in boat]) for x, y, boat, sail in berths)
    canvas, lines = Canvas(width, _HEIGHT), layered(width, _SKY_AND_SEA, sprites)
    canvas.stamp(0, 0, lines)
    for x, y in stars:
        canvas.put(x, y, WHITE, "·")
    canvas.put(width - 18, 1, YELLOW, "░ ░░░░▒▒▒▒▓▓")
    for y, shade in _AFTERGLOW.items() if len(berths) <= _FEW_BOATS else ():
        for x, (cell, style) in enumerate(zip(*lines[y], strict=True)):
            if cell == " " and not background(style):
                canvas.put(x, y, BLUE, shade)
    canvas.put(0, _HEIGHT - 1, LIGHT_BLUE | on(BLUE), _RIPPLES * 3)
    return canvas.lines


def _sketched(berths: Sequence[Berth], stars: Sequence[Place], width: int) -> list[Line]:
    canvas = Canvas(width, _HEIGHT)
    for x, y in stars:
        canvas.put(x, y, GREY, ".")
    canvas.sketch(0, 0, WHITE, _SKETCHED_TOWN)
    canvas.sketch(width - 18, 0, YELLOW, _SKETCHED_LIGHTHOUSE)
    canvas.put(0, _HEIGHT - 1, LIGHT_BLUE, WAVE * width)
    for x, _, boat, _ in berths:
        rows = _SKETCHED_YACHT if boat is _YACHT else _SKETCHED_DINGHY
        canvas.sketch(x, _HEIGHT - 1 - len(rows), LIGHT_RED, rows)
    return canvas.lines


def small_picture(boats: int, width: int, painted: bool) -> list[Line]:
    canvas, sea = Canvas(width, _SMALL_HEIGHT), _SMALL_HEIGHT - 1
    berths = range(_FIRST_BERTH, width - 10, 7 if width < 60 else 8)
    if painted:
        sprites: list[Sprite] = [(0, 0, _SMALL_TOWN), (width - 5, 0, _SMALL_LIGHTHOUSE)]
        for x, sail in zip(berths[:boats], cycle(_SAILS)):
            sprites.append((x, 0, [row.replace("#", sail) for row in _BOAT]))
        canvas.stamp(0, 0, layered(width, _SMALL_SKY_AND_SEA, sprites))
        for x in berths[boats:]:
            canvas.put(x + 2, x % 3, WHITE, "·")
            canvas.put(x + 2, sea, LIGHT_BLUE | on(BLUE), "░░")
        canvas.put(width - 7, 0, YELLOW, "░▒▒")
    else:
        canvas.put(0, sea, LIGHT_BLUE, WAVE * width)
        canvas.sketch(0, 0, WHITE, [*_SMALL_SKETCHED_TOWN, "=" * 13])
        canvas.sketch(width - 6, 0, YELLOW, _SMALL_SKETCHED_LIGHTHOUSE)
        for x in berths[:boats]:
            canvas.sketch(x + 1, 0, LIGHT_RED, _SKETCHED_BOAT)
    return canvas.lines
