"""What follows the cards of a finished game: the verdict, the standings and the seed."""

from collections.abc import Sequence

from doorserver.names import column, short_apart
from doorserver.pages.actions import SEAL
from doorserver.pages.table import GameOver, Standing
from doorserver.render.art.banner import colours_of
from doorserver.render.art.endings import scene
from doorserver.render.grid.table.seal import seed_words
from doorserver.render.narrow import bars, parts
from doorserver.render.narrow.table.panel import cheer
from doorserver.render.strips import GAP, Strips, filling, first_to_fit, strip
from doorserver.term.look import Look
from doorserver.term.style import CYAN, WHITE, YELLOW


def result(over: GameOver, note: str, look: Look, height: int, alone: bool) -> Strips:
    """If nothing stands beside it, it is `alone`, and has the talk and the high scores too."""
    cells = parts.CARD_CELLS
    seed = strip(*seed_words(over.seed), click=SEAL)
    standings, notes = _standings(over.standings, cells), bars.note(note, cells)
    said = [it for it in over.talk if it.name] if alone else []
    room = height - len(standings) - len(notes) - 1
    wanted = parts.height_of(said[-1:], cells)
    rows = first_to_fit(_verdicts(over, look), room - wanted)[: max(0, room)]
    room -= len(rows)
    rows += standings
    if alone:
        top = parts.top_scores(over.top, cells, room - wanted)
        rows += top + parts.talk(said, cells, room - len(top))
    elif room > 0:
        rows.insert(0, GAP)
    return [*filling(rows, height - len(notes) - 1), *notes, seed]


def beside(over: GameOver, cells: int, height: int) -> Strips:
    rows = parts.top_scores(over.top, cells, height - 1 - parts.height_of(over.talk[-1:], cells))
    return [*rows, parts.rule("talk", cells), *parts.talk(over.talk, cells, height - len(rows) - 1)]


def _verdicts(over: GameOver, look: Look) -> list[Strips]:
    """From the fullest to the barest: the block letters go before the scene does."""
    words, colours = over.verdict.value, colours_of(over.verdict)
    large, small = (cheer(words, colours, look, parts.CARD_CELLS, it) for it in (True, False))
    picture = parts.picture(scene(over.finale, look)) if over.finale else []
    return [picture + large, picture + small, large, small]


def _standings(standings: Sequence[Standing], cells: int) -> Strips:
    totals = max(len(it.total) for it in standings)
    ratings = max(len(it.rating) + 1 if it.rating else 0 for it in standings)
    room = cells - ratings - totals - 3
    names = short_apart([it.name for it in standings], room)
    return [
        strip(
            *(WHITE, f"{it.place:2}{column(name, room)}"),
            *(YELLOW, f" {it.total:>{totals}}", CYAN, it.rating.rjust(ratings)),
        )
        for it, name in zip(standings, names, strict=True)
    ]
