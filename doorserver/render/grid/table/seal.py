"""The line that shows that the dice are fair: the start of the hash, and at the end the seed."""

from doorserver.pages.actions import SEAL
from doorserver.pages.table import HASH_SHOWN
from doorserver.render.grid.parts import Parts
from doorserver.render.grid.table.dice import SIDE_WIDTH, SIDE_X
from doorserver.render.grid.table.side import BOTTOM
from doorserver.render.phrases import SEED_COMES_LATER
from doorserver.term.frame import Canvas, Pane
from doorserver.term.recent import recent
from doorserver.term.style import CYAN, DARK, GREY, YELLOW

SEAL_ROW = BOTTOM - 1


def hash_key(digest: str) -> Parts:
    return YELLOW, "#", CYAN, f" hash {digest[:HASH_SHOWN]}"


def seed_words(seed: str) -> Parts:
    if not seed:
        return YELLOW, "#", DARK, f" {SEED_COMES_LATER}"
    return YELLOW, "#", CYAN, " seed ", GREY, seed


@recent(2048)
def hash_pane(digest: str, cells: int) -> Pane:
    return _pane((DARK, "Fair dice: ", *hash_key(digest)), cells)


def seed_pane(seed: str) -> Pane:
    return _pane(seed_words(seed), SIDE_WIDTH)


def _pane(words: Parts, cells: int) -> Pane:
    row = Canvas(SIDE_X, SEAL_ROW, cells, 1)
    row.put(0, 0, *words, click=SEAL)
    return row.pane()
