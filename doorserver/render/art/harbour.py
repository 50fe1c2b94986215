"""The lobby's picture: a harbour by night, with a boat at anchor for each caller who is on."""

from doorserver.render.art.scenery import WAVE, Sketch, Sprite, layered, sketch
from doorserver.term.frame import COLUMNS, Canvas, Line
from doorserver.term.style import (
    BLUE,
    GREY,
    LIGHT_BLUE,
    LIGHT_RED,
    WHITE,
    YELLOW,
    background,
    on,
)

HEIGHT = 7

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
# In the order that they fill: where, what, and the colour of its sail.
_BERTHS = (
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


def picture(boats: int, painted: bool) -> tuple[Line, ...]:
    return _painted(boats) if painted else _sketched(boats)


def _painted(boats: int) -> tuple[Line, ...]:
    sprites: list[Sprite] = [(0, 0, _TOWN), (69, 0, _LIGHTHOUSE), (25, 0, _MOON)]
    for x, y, boat, sail in _BERTHS[:boats]:
        sprites.append((x, y, [row.replace("#", sail) for row in boat]))
    lines = layered(COLUMNS, _SKY_AND_SEA, sprites)
    canvas = Canvas(0, 0, COLUMNS, HEIGHT).stamp(0, 0, lines)
    for x, y in _STARS:
        canvas.put(x, y, WHITE, "·")
    canvas.put(61, 1, YELLOW, "░ ░░░░▒▒▒▒▓▓")
    for y, shade in _AFTERGLOW.items() if boats <= _FEW_BOATS else ():
        for x, (cell, style) in enumerate(zip(*lines[y], strict=True)):
            if cell == " " and not background(style):
                canvas.put(x, y, BLUE, shade)
    canvas.put(0, HEIGHT - 1, LIGHT_BLUE | on(BLUE), _RIPPLES)
    return canvas.pane().lines


def _sketched(boats: int) -> tuple[Line, ...]:
    canvas = Canvas(0, 0, COLUMNS, HEIGHT)
    sketches: list[Sketch] = [
        *((x, y, GREY, ".") for x, y in _STARS),
        (0, 0, WHITE, _SKETCHED_TOWN),
        (61, 0, YELLOW, _SKETCHED_LIGHTHOUSE),
        (0, HEIGHT - 1, LIGHT_BLUE, [WAVE * 20]),
    ]
    for x, _, boat, _ in _BERTHS[:boats]:
        rows = _SKETCHED_YACHT if boat is _YACHT else _SKETCHED_DINGHY
        sketches.append((x, HEIGHT - 1 - len(rows), LIGHT_RED, rows))
    sketch(canvas, sketches)
    return canvas.pane().lines
