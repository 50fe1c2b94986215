"""The dice: red where they are rolled, white in the tray when held."""

from functools import cache

from doorserver.rules.events import Held
from doorserver.rules.rulesets import DICE, Dice
from doorserver.screens.table.keys import DIE_CLICKS
from doorserver.screens.widgets.parts import heading
from doorserver.term.charset import Look
from doorserver.term.frame import Canvas, Pane
from doorserver.term.style import BLACK, GREY, LIGHT_RED, RED, WHITE, YELLOW, on

SIDE_X, SIDE_WIDTH = 40, 39
TRAY_ROW = 11
_PIPS = {
    1: ("   ", " ■ ", "   "),
    2: ("■  ", "   ", "  ■"),
    3: ("■  ", " ■ ", "  ■"),
    4: ("■ ■", "   ", "■ ■"),
    5: ("■ ■", " ■ ", "■ ■"),
    6: ("■ ■", "■ ■", "■ ■"),
}
_UNROLLED = "YACHT"


def dice_panes(dice: Dice, held: Held, look: Look) -> list[Pane]:
    """Plain text has none: there the status line gives the dice."""
    if look.plain:
        return []
    faces, painted = dice or (0,) * DICE, look.painted
    return [_die(slot, faces[slot], slot in held, painted) for slot in range(DICE)] + [_tray()]


@cache
def _die(slot: int, face: int, held: bool, painted: bool) -> Pane:
    column = Canvas(SIDE_X + 8 * slot, 2, 7, 9)
    rows = [" ".join(row) for row in _PIPS.get(face, ("   ", f" {_UNROLLED[slot]} ", "   "))]
    if painted:
        edge, body = (WHITE, BLACK | on(GREY)) if held else (LIGHT_RED, WHITE | on(RED))
        column.rows(0, 5 * held, [(edge, "▄" * 7), *((body, f" {row} ") for row in rows)])
    else:
        outline = ["┌─────┐", *(f"│{row}│" for row in rows), "└─────┘"]
        column.rows(0, 4 * held, ((WHITE if held else LIGHT_RED, row) for row in outline))
    column.put(3, 4, YELLOW, str(slot + 1))
    return column.clickable(DIE_CLICKS[slot]).pane()


@cache
def _tray() -> Pane:
    return Canvas(SIDE_X, TRAY_ROW, SIDE_WIDTH, 1).rows(0, 0, [heading("held", SIDE_WIDTH)]).pane()
