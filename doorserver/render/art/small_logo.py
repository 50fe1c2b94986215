"""The title's picture for 40 columns. No cell has two colours, so a Commodore can show it."""

from doorserver.render.art.pixels import blocks, silhouette, tinted
from doorserver.render.art.scenery import WAVE, Canvas
from doorserver.term.frame import Line
from doorserver.term.look import Look
from doorserver.term.style import BLUE, CYAN, LIGHT_BLUE, LIGHT_CYAN, WHITE, YELLOW

_WIDTH, _HEIGHT = 39, 11
_MOTTO = "Five dice, three rolls"
_YACHT = """\
##..##..####...#####.##..##.######....
##..##.##..##.##.....##..##...##......
##..##.##..##.##.....##..##...##......
.####..######.##.....######...##..####
..##...##..##.##.....##..##...##......
..##...##..##.##.....##..##...##......
..##...##..##..#####.##..##...##......""".splitlines()
_ZEE = """\
.......................
######.######.######.##
....##.##.....##.....##
...##..##.....##.....##
..##...#####..#####..##
.##....##.....##.....##
##.....##.....##.......
######.######.######.##""".splitlines()
_ICE, _FIRE = "ffbbbb9", "eeeecccc"  # a colour for each row of pixels
_BOAT = """\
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
_SKETCH = r"""
      |>
     /|\
    / | \
   /  |  )
 _/___|_/____
 \ o  o  o _/""".splitlines()[1:]


def small_logo(look: Look) -> tuple[Line, ...]:
    """In the middle of a sea that is as wide as the window."""
    canvas = Canvas(look.columns, _HEIGHT)
    x = (look.columns - _WIDTH) // 2
    if look.painted:
        canvas.stamp(x, 0, blocks(tinted(_YACHT, _ICE)))
        canvas.stamp(x + 16, 4, blocks(tinted(_ZEE, _FIRE)))
        canvas.stamp(x, 4, blocks(_BOAT))
        canvas.put(0, _HEIGHT - 1, BLUE, "▀▀▀██" * look.columns)
    else:
        yacht, zee = silhouette(_YACHT, look.charset), silhouette(_ZEE, look.charset)
        canvas.sketch([(x, 0, LIGHT_CYAN, yacht), (x + 16, 4, YELLOW, zee), (x, 4, WHITE, _SKETCH)])
        canvas.put(0, _HEIGHT - 1, LIGHT_BLUE, WAVE * look.columns)
    canvas.put(x + 16, _HEIGHT - 2, CYAN, _MOTTO)
    return canvas.lines
