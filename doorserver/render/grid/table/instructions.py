"""What a player is told at their first game. It covers the card, and nothing else."""

from functools import cache

from doorserver.pages.actions import OTHER_KEY
from doorserver.render.grid.overlays import framed
from doorserver.render.grid.table.card import CARD_WIDTH
from doorserver.render.phrases import AIM
from doorserver.term.frame import Pane
from doorserver.term.style import BLUE, WHITE, YELLOW, on
from doorserver.text import wrap

KEYS = {
    "Space": "rolls, up to three times.",
    "13 Enter": "keeps dice 1 and 3; rolls.",
    "c Enter": "scores the dice in box C.",
    "hi Enter": "says hi to the table.",
}
_THE_REST = (
    "Red numbers in brackets show what each box would pay. The mouse works too, and ? gives"
    " the rules."
)


@cache
def instructions() -> Pane:
    cells = CARD_WIDTH - 4
    rows = [
        *(("", row) for row in (*wrap(AIM, cells), "")),
        *((f"{key:9}", what) for key, what in KEYS.items()),
        *(("", row) for row in ("", *wrap(_THE_REST, cells), "", "Any key goes on.")),
    ]
    box = framed(0, 3, CARD_WIDTH, len(rows) + 2)
    box.centre(0, YELLOW | on(BLUE), " How to play ")
    box.rows(2, 1, ((YELLOW | on(BLUE), key, WHITE | on(BLUE), text) for key, text in rows))
    return box.clickable(OTHER_KEY).pane()
