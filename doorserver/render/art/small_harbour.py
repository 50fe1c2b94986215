"""The harbour in four rows, at any width, in shapes that a Commodore can show."""

from doorserver.render.art.scenery import WAVE, Canvas, Sketch, Sprite, layered
from doorserver.term.frame import Line
from doorserver.term.style import BLUE, LIGHT_BLUE, LIGHT_RED, WHITE, YELLOW, on

HEIGHT = 4

_SKY_AND_SEA = "00000011"
_TOWN = """\
..444
4444444..666
.fffff..66666
.f0f0f..33333
.fffff..30303
.ff0ff..33333
7777777777777
7777777777777""".splitlines()
_LIGHTHOUSE = """\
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

_SKETCHED_TOWN = r"""
  /\    __
 /__\  /__\
 |::|  |.'|""".splitlines()[1:]
_SKETCHED_LIGHTHOUSE = ("= (*)", "  |#|", "  /_\\")
_SKETCHED_BOAT = ("  |\\", "  |_\\", "\\___/")


def picture(boats: int, width: int, painted: bool) -> tuple[Line, ...]:
    return _painted(boats, width) if painted else _sketched(boats, width)


def _berths(width: int) -> range:
    return range(_FIRST_BERTH, width - 10, 7 if width < 60 else 8)


def _painted(boats: int, width: int) -> tuple[Line, ...]:
    sprites: list[Sprite] = [(0, 0, _TOWN), (width - 5, 0, _LIGHTHOUSE)]
    for place, x in enumerate(_berths(width)[:boats]):
        sail = _SAILS[place % len(_SAILS)]
        sprites.append((x, 0, [row.replace("#", sail) for row in _BOAT]))
    canvas = Canvas(width, HEIGHT).stamp(0, 0, layered(width, _SKY_AND_SEA, sprites))
    for x in _berths(width)[boats:]:
        canvas.put(x + 2, x % 3, WHITE, "·")
        canvas.put(x + 2, HEIGHT - 1, LIGHT_BLUE | on(BLUE), "░░")
    canvas.put(width - 7, 0, YELLOW, "░▒▒")
    return canvas.lines


def _sketched(boats: int, width: int) -> tuple[Line, ...]:
    canvas = Canvas(width, HEIGHT)
    sketches: list[Sketch] = [
        (0, HEIGHT - 1, LIGHT_BLUE, [WAVE * width]),
        (0, 0, WHITE, [*_SKETCHED_TOWN, "=" * 13]),
        (width - 6, 0, YELLOW, _SKETCHED_LIGHTHOUSE),
        *((x + 1, 0, LIGHT_RED, _SKETCHED_BOAT) for x in _berths(width)[:boats]),
    ]
    return canvas.sketch(sketches).lines
