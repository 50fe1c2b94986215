"""What a player is told at their first game. It covers the card, and nothing else."""

from functools import cache

from doorserver.pages.actions import OTHER_KEY
from doorserver.render.grid.overlays import framed
from doorserver.render.grid.table.card import CARD_WIDTH
from doorserver.term.frame import Pane
from doorserver.term.style import BLUE, WHITE, YELLOW, on
from doorserver.text import wrap

AIM = "Fill every box of your card, one a turn, for the highest total."
KEYS = {
    "Space": "rolls, up to three times.",
    "1 to 5": "hold dice between rolls.",
    "Letter": "picks a box on the card.",
    "Enter": "scores the dice in it.",
}
_ON_A_SCREEN = (
    "Red numbers in brackets show what each box would pay. The mouse works too, and ? gives"
    " the rules."
)
_IN_PLAIN_TEXT = (
    "Numbers in brackets show what each box would pay. If you type whole lines, 13r holds two"
    " dice and rolls, and a box's letter scores it. ? gives the rules."
)


@cache
def instructions(plain: bool) -> Pane:
    cells, last = CARD_WIDTH - 4, _IN_PLAIN_TEXT if plain else _ON_A_SCREEN
    rows = [
        *(("", row) for row in (*wrap(AIM, cells), "")),
        *((f"{key:8}", what) for key, what in KEYS.items()),
        *(("", row) for row in ("", *wrap(last, cells), "", "Any key goes on.")),
    ]
    box = framed(0, 3, CARD_WIDTH, len(rows) + 2)
    box.centre(0, YELLOW | on(BLUE), " How to play ")
    box.rows(2, 1, ((YELLOW | on(BLUE), key, WHITE | on(BLUE), text) for key, text in rows))
    return box.clickable(OTHER_KEY).pane()
