"""A group of badges: a row for each where there is room, and else two."""

from doorserver.pages.lists import Award, Shelf
from doorserver.render.grid.parts import Parts, heading
from doorserver.term.style import CYAN, DARK, GREY, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import wrap

_NAME_CELLS, _HOW_CELLS, _STATE_CELLS = 22, 39, 10


def shelf_rows(shelf: Shelf, cells: int) -> list[Parts]:
    return [
        heading(shelf.heading, cells),
        *(row for it in shelf.awards for row in _rows(it, cells)),
    ]


def _rows(award: Award, cells: int) -> list[Parts]:
    if award.earned:
        name = (YELLOW, "[*] ", YELLOW, award.name.ljust(_NAME_CELLS - 4))
        state = (LIGHT_GREEN, award.earned)
    else:
        name = (DARK, "[ ] ", WHITE, award.name.ljust(_NAME_CELLS - 4))
        state = (CYAN, award.progress.rjust(_STATE_CELLS))
    spare = cells - _NAME_CELLS - _STATE_CELLS
    if spare >= _HOW_CELLS + 2:
        return [(*name, GREY, f"  {award.how}".ljust(spare), *state)]
    how = [(GREY, f"  {piece}") for piece in wrap(award.how, cells - 2)]
    return [(*name, " " * spare, *state), *how]
