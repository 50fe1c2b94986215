"""The scenes that end a game: fireworks, a wreck, treasure, and a quiet night at anchor."""

from functools import cache

from doorserver.pages.table import Finale
from doorserver.render.art.pixels import blocks
from doorserver.render.art.small_endings import SKETCHES, SMALL_SCENES
from doorserver.term.frame import Canvas, Line
from doorserver.term.look import Look
from doorserver.term.style import LIGHT_CYAN, RED, WHITE, on

WIDTH = 39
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


@cache
def scene(finale: Finale, look: Look, large: bool = False) -> tuple[Line, ...]:
    if look.painted:
        pixels = SCENES if large else SMALL_SCENES
        drawn = blocks(pixels[finale].splitlines())
        canvas = Canvas(0, 0, WIDTH, len(drawn)).stamp(0, 0, drawn)
    else:
        rows = SKETCHES[finale].splitlines()[1:]
        canvas = Canvas(0, 0, WIDTH, len(rows)).rows(0, 0, ((LIGHT_CYAN, row) for row in rows))
    if finale is Finale.RECORD:
        canvas.centre(canvas.height - 1, WHITE | on(RED), " A NEW RECORD ")
    return canvas.pane().lines
