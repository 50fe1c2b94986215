"""A question in a box, over whatever the caller was looking at."""

from collections.abc import Callable

from doorserver.hall.topics import Topic
from doorserver.screens.widgets.keybar import Key
from doorserver.session import Session, View
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.style import BLUE, LIGHT_CYAN, WHITE, YELLOW, on
from doorserver.text import wrap

YES_NO = (Key("Y", "yes"), Key("N", "no"))
_WIDTH = 53


def framed(x: int, y: int, width: int, height: int) -> Canvas:
    box = Canvas(x, y, width, height)
    edges = ("╔═╗", *["║ ║"] * (height - 2), "╚═╝")
    rows = (left + fill * (width - 2) + right for left, fill, right in map(tuple, edges))
    return box.rows(0, 0, ((LIGHT_CYAN | on(BLUE), row) for row in rows))


def popup(text: str, keys: tuple[Key, ...]) -> Pane:
    lines = wrap(text, _WIDTH - 6)
    box = framed((COLUMNS - _WIDTH) // 2, 8, _WIDTH, len(lines) + 4)
    box.rows(3, 1, ((WHITE | on(BLUE), piece) for piece in lines))
    x = 3
    for key in keys:
        parts = (YELLOW | on(BLUE), key.shown, LIGHT_CYAN | on(BLUE), f" {key.label}")
        x = box.put(x, box.height - 2, *parts, key=key.pressed) + 3
    return box.pane()


async def question(
    session: Session,
    backdrop: View,
    text: str,
    keys: tuple[Key, ...] = YES_NO,
    watching: Topic | None = None,
    until: Callable[[], object] | None = None,
) -> str:
    box = popup(text, keys)
    return await session.key(lambda: backdrop().under(box)._replace(cursor=None), watching, until)
