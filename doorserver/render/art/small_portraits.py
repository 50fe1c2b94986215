"""The bots' portraits for 40 columns. No cell has two colours, so a Commodore can show them."""

from doorserver.render.art.pixels import blocks
from doorserver.term.frame import Line, line
from doorserver.term.look import Look
from doorserver.term.style import LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW

WIDTH, HEIGHT = 9, 5  # the last row is only shoulders, and may be left off

SMALL_PORTRAITS = {
    "easy": """\
...fff...
.fffffff.
.eeeeeee.
.e.eee.e.
eeeeeeeee
.e.eee.e.
.ee...ee.
..eeeee..
.........
999fff999""",
    "medium": """\
..44444..
444444444
4eeeeeee.
4e..ee.e.
.e..eeee.
.eeeeeee.
.66...66.
.6666666.
..66666..
22.666.22""",
    "perfect": """\
..77777..
777777777
7bbb6bbb7
7b.b6b.b7
766666667
76.666.67
766...667
7.66666.7
7.......7
722fff227""",
    "master": """\
..99e99..
999.e.999
.ccccccc.
.c.ccc.c.
ffcccccff
ffcccccff
.fff.fff.
.f.....f.
ee.....ee
ee99f99ee""",
}
_SKETCHES = {
    "easy": (
        YELLOW,
        r"""
  _===_ w
 ( O o )|
 (  u  )|
  \_H_/ |
 /=====\m""",
    ),
    "medium": (
        LIGHT_RED,
        r"""
 ,-"'"-.
>=======
 |(#)\o|
o#\_^_/#
  #####""",
    ),
    "perfect": (
        LIGHT_CYAN,
        r"""
*  (@)  .
 //'"'\\
((o)-(o))
 8\ - /
 8/`v'\ *""",
    ),
    "master": (
        WHITE,
        r"""
  _.*._
<_______>
 {|- -|}
 {=-^-=}
mm\_:_/mm""",
    ),
}


def small_portrait(level: str, look: Look) -> tuple[Line, ...]:
    if look.painted:
        return tuple(blocks(SMALL_PORTRAITS[level].splitlines()))
    style, sketch = _SKETCHES[level]
    return tuple(line(style, row, width=WIDTH) for row in sketch.splitlines()[1:])
