"""A drill under its card: the question, and then its answers."""

from doorserver.pages.table import Puzzle, TableBody
from doorserver.render.grid.table.puzzle import legend, marked
from doorserver.render.narrow import bars, parts
from doorserver.render.narrow.table import panel
from doorserver.render.narrow.table.card import card
from doorserver.render.narrow.table.dice import DiceSize, dice
from doorserver.render.strips import Strips, apart, first_to_fit, strip, wrapped
from doorserver.term.look import Look
from doorserver.term.style import CYAN, WHITE


def stacked(body: TableBody, puzzle: Puzzle, note: str, look: Look, height: int) -> Strips:
    """The dice shrink, and then the headings go. Only an answered one can do without its dice."""
    cells = look.columns
    cards = list(card(body.cards, cells))
    sizes = (DiceSize.SPACED, DiceSize.SMALL, DiceSize.FLAT)
    spaced, small, flat = (dice(body, it, look, cells) for it in sizes)
    whole, brief = _words(puzzle, note, cells), _words(puzzle, note, cells, headed=False)
    versions = [cards + it + whole for it in (spaced, small, flat)] + [cards + flat + brief]
    if puzzle.answers:
        versions += [cards + brief, small + whole]
    else:
        versions.append(cards + flat + bars.note(note or puzzle.story, cells))
    return first_to_fit(versions, height)


def beside_dice(puzzle: Puzzle, note: str, cells: int, height: int) -> Strips:
    return first_to_fit([_words(puzzle, note, cells, headed) for headed in (True, False)], height)


def _words(puzzle: Puzzle, note: str, cells: int, headed: bool = True) -> Strips:
    across = min(cells, parts.CARD_CELLS)
    rows = [parts.rule(puzzle.heading, cells)] if headed else []
    rows += wrapped(WHITE, puzzle.story, cells=cells)
    if headed and puzzle.answers:
        rows.append(apart(strip(CYAN, legend(puzzle)), strip(CYAN, "expected total      "), across))
    for place, it in enumerate(puzzle.answers):
        style, mark = marked(puzzle, place)
        rows.append(strip(style, mark) + panel.choice(it, puzzle.answers[0], style, across - 1))
    return rows + bars.note(note, cells)
