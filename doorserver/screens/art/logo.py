"""The title's picture: the name over a yacht at sea."""

from functools import cache

from doorserver.screens.art.pixels import blocks
from doorserver.term.charset import Look
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.style import LIGHT_BLUE, WHITE, YELLOW

HEIGHT = 11

_NAME = """\
##..##..####...####..##..##.######.....######.#####.#####.##
##..##.##..##.##..##.##..##...##...........##.##....##....##
##..##.##..##.##.....##..##...##..........##..##....##....##
.####..######.##.....######...##..####...##...####..####..##
..##...##..##.##.....##..##...##........##....##....##....##
..##...##..##.##.....##..##...##.......##.....##....##......
..##...##..##.##..##.##..##...##.......##.....##....##....##
..##...##..##..####..##..##...##.......######.#####.#####.##""".splitlines()
_FLAME = "eeeecccc"
_YACHT = """\
........6cc
........6ccc
.......f6
.......f67
......ff67
......ff677
.....fff677
.....fff6777
....ffff6777
....ffff67777
...fffff67777
...fffff677777
..ffffff677777
.fffffff6777777
........6
cccccccccccccccc
.44444444444444
..444444444444""".splitlines()
_PLAIN = r"""
       |\      #   #   #    ###  #   # #####     ##### #### #### #
      /| \      # #   # #  #     #   #   #          #  #    #    #
     / |  \      #   ##### #     #####   #   ##    #   ###  ###  #
    /  |   \     #   #   # #     #   #   #        #    #    #
   /___|____\    #   #   #  ###  #   #   #       ##### #### #### #
  \----------/""".splitlines()


@cache
def logo(look: Look) -> Pane:
    canvas = Canvas(0, 0, COLUMNS, HEIGHT)
    if not look.painted:
        canvas.rows(5, 2, ((YELLOW, row) for row in _PLAIN))
        canvas.put(0, 9, LIGHT_BLUE, "~" * COLUMNS)
    else:
        canvas.stamp(0, 0, blocks(_YACHT))
        canvas.stamp(18, 1, blocks(_shadowed()))
        swell = "..99....." * 9, "991199b99" * 9, "1" * COLUMNS
        canvas.stamp(0, 9, blocks(swell))
    canvas.put(30, 7 if look.painted else 10, WHITE, "Yacht-Zee! Five dice, three rolls.")
    return canvas.pane()


def _shadowed() -> list[str]:
    lit = {(x, y) for y, row in enumerate(_NAME) for x, pixel in enumerate(row) if pixel == "#"}
    return [
        "".join(
            _FLAME[y] if (x, y) in lit else "1" if (x - 1, y - 1) in lit else "."
            for x in range(len(_NAME[0]) + 1)
        )
        for y in range(len(_NAME) + 1)
    ]
