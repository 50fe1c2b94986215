"""The bots' portraits, by level: in pixels, and sketched for a screen that cannot paint them.

No cell of a small one has two colours, so that a Commodore can show it.
"""

from doorserver.render.art.pixels import blocks
from doorserver.term.caps import TerminalCaps
from doorserver.term.frame import Line, line
from doorserver.term.style import LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW

_WIDTH = 16
_FACE_WIDTH, _FACE_HEIGHT = 12, 6  # the middle of the top, which must be a picture by itself

PORTRAITS = {
    # Wide-eyed and buck-toothed, in a striped jersey.
    "easy": """\
33333fffff333333
333fffffffff3333
3337777777773333
3344444444444333
3344e44e44e44333
334eeeeeeeee4333
33eeffeeeffee333
33eef.eee.fee333
333eeee6eeee3333
333e.eeeee.e3333
333ee.77..ee3333
3333eeeeeee33333
333331eee1333333
3311111611111333
3fffffffffffff33
3111111111111133""".splitlines(),
    # A scarf, a patch and a great beard.
    "medium": """\
2222244444422222
2224444f44442222
2444f44444f44222
4424444444444222
422cc.ccc...c222
422ccc.cccccc222
226cc...cf.cc622
226cc...c7.cc622
22e6ccc44ccc6622
22e6666666666622
22666.ff.f.66622
222666.....66222
2222666666666222
22...666666...22
2....f6666f....2
.....ff66ff.....""".splitlines(),
    # Spectacles and a long plait, under the stars.
    "perfect": """\
1f111177771111f1
1111777777771111
111777f777777111
1177777667777711
e177766666677711
1177666666667711
117eeee66eeee711
117e7.eeee.7e71f
117eeee66eeee711
1176666666666711
1177666cc6667711
1117766666677111
f117711661111111
1127722ff22221be
122772ffff22bb66
2222722ff2ee6611""".splitlines(),
    # A cocked hat, white whiskers and much gold.
    "master": """\
555555eeee555555
5555ee....ee5555
55ee...cc...ee55
ee.....44.....ee
e..............e
5eeeeeeeeeeeeee5
55ffc..cc..cff55
55ffcc1cc1ccff55
55ffccc44cccff55
55ffc777777cff55
555fff7..7fff555
55577cccccc77555
5eee11ffff11eee5
eeee111ff114eeee
e6e61e1114411e6e
6161111441e11616""".splitlines(),
}
_SMALL_WIDTH = 9  # of these, the last row is only shoulders, and may be left off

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


def portrait(level: str, caps: TerminalCaps) -> list[Line]:
    return blocks(PORTRAITS[level]) if caps.painted else small_portrait(level, caps)


def face(level: str, caps: TerminalCaps) -> list[Line]:
    if not caps.painted:
        return small_portrait(level, caps)
    margin = (_WIDTH - _FACE_WIDTH) // 2
    return blocks([row[margin:-margin] for row in PORTRAITS[level][: 2 * _FACE_HEIGHT]])


def small_portrait(level: str, caps: TerminalCaps) -> list[Line]:
    if caps.painted:
        return blocks(SMALL_PORTRAITS[level].splitlines())
    style, sketch = _SKETCHES[level]
    return [line(style, row, width=_SMALL_WIDTH) for row in sketch.splitlines()[1:]]
