"""The dice: red where they are rolled, white in the tray when held."""

from functools import cache

from doorserver.pages.actions import Hold
from doorserver.render.art.pixels import blocks
from doorserver.rules.events import NONE_HELD, Held
from doorserver.rules.rulesets import DICE, Dice
from doorserver.term.frame import Canvas, Pane
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, BLUE, GREEN, LIGHT_CYAN, LIGHT_RED, RED, WHITE, YELLOW, on

SIDE_X, SIDE_WIDTH = 40, 39
TRAY_ROW = 11
_PIPS = {
    0: ("   ", "   ", "   "),
    1: ("   ", " ■ ", "   "),
    2: ("■  ", "   ", "  ■"),
    3: ("■  ", " ■ ", "  ■"),
    4: ("■ ■", "   ", "■ ■"),
    5: ("■ ■", " ■ ", "■ ■"),
    6: ("■ ■", "■ ■", "■ ■"),
}
_UNROLLED = "YACHT"


@recent(4096)
def dice_panes(
    dice: Dice,
    held: Held,
    look: Look,
    order: tuple[int, ...] | None = None,
    marked: Held = NONE_HELD,
) -> tuple[Pane, ...]:
    """If they are shown in an `order` of slots, each is labelled with its face."""
    faces, panes = dice or (0,) * DICE, []
    for place, slot in enumerate(order or range(DICE)):
        label = str(faces[slot] or " ") if order else str(slot + 1)
        label = f">{label}<" if slot in marked else label
        panes.append(_die(place, slot, faces[slot], slot in held, look.painted, label))
    return (*panes, _tray())


@cache
def _die(place: int, slot: int, face: int, held: bool, painted: bool, label: str) -> Pane:
    column = Canvas(SIDE_X + 8 * place, 2, 7, 9)
    pips = [" ".join(row) for row in _PIPS[face]]
    if painted:
        column.stamp(0, 5 if held else 0, blocks(_pixels(pips, held)))
    else:
        (left, top, right), side, foot = (
            ("╔═╗", "║", "╚═════╝") if held else ("┌─┐", "│", "└─────┘")
        )
        outline = [left + top * 5 + right, *(side + row + side for row in pips), foot]
        column.rows(0, 4 if held else 0, ((WHITE if held else LIGHT_RED, row) for row in outline))
    if not face:
        column.put(3, 2, YELLOW | on(RED) if painted else YELLOW, _UNROLLED[place])
    column.put(3 - len(label) // 2, 4, BLACK | on(GREEN) if len(label) > 1 else YELLOW, label)
    return column.clickable(Hold(slot, clicked=True)).pane()


def _pixels(pips: list[str], held: bool) -> list[str]:
    """Seven pixels square. The eighth row is air over a red die, and shade under a white one."""
    body, pip = "f." if held else "4f"
    first, second, third = (f" {row} ".replace(" ", body).replace("■", pip) for row in pips)
    face = [body * 7, first, body * 7, second, body * 7, third, body * 7]
    return [*face, "7" * 7] if held else ["", *face]


@cache
def _tray() -> Pane:
    tray = Canvas(SIDE_X, TRAY_ROW, SIDE_WIDTH, 1)
    tray.put(0, 0, BLUE, f"└{'─' * (SIDE_WIDTH - 2)}┘")
    tray.centre(0, LIGHT_CYAN, " held ")
    return tray.pane()
