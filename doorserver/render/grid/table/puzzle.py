"""A drill's question, and then its answers."""

from doorserver.pages.table import Puzzle
from doorserver.render.grid.parts import Parts, heading
from doorserver.render.grid.table import side
from doorserver.render.grid.table.dice import SIDE_WIDTH, TRAY_ROW
from doorserver.term.frame import Pane
from doorserver.term.style import CYAN, GREY, LIGHT_GREEN, WHITE, YELLOW, Style
from doorserver.text import wrap

_ROWS = side.BOTTOM - TRAY_ROW - 1


def puzzle_panes(puzzle: Puzzle, note: str) -> list[Pane]:
    """The story gives way to a note, which lasts only until the next key."""
    below = _answers(puzzle) + [(YELLOW, row) for row in wrap(note, SIDE_WIDTH) if row]
    story: list[Parts] = [(WHITE, row) for row in wrap(puzzle.story, SIDE_WIDTH)]
    rows = [heading(puzzle.heading, SIDE_WIDTH), *story, ()][: _ROWS - len(below)]
    return [side.buttons(puzzle.roll, puzzle.may_release), side.block(TRAY_ROW + 1, rows + below)]


def marked(puzzle: Puzzle, place: int) -> tuple[Style, str]:
    """The colour of an answer, and the mark before it."""
    style, mark = (YELLOW, "*") if place == puzzle.own else (GREY, " ")
    return LIGHT_GREEN if place == 0 else style, mark


def legend(puzzle: Puzzle) -> str:
    return "" if puzzle.own is None else "* is yours"


def _answers(puzzle: Puzzle) -> list[Parts]:
    if not puzzle.answers:
        return []
    rows: list[Parts] = [(CYAN, f"{legend(puzzle):18}expected total")]
    for place, it in enumerate(puzzle.answers):
        figures = (GREY, f"{it.expected:6.1f}", CYAN, f"{it.against(puzzle.answers[0]):>7}")
        rows.append((*marked(puzzle, place), f"{it.choice:25}", *figures))
    return rows
