"""The score sheet: each player's games, and the high scores and talk as there is room."""

from doorserver.model.games import SHEET_GAMES
from doorserver.names import short
from doorserver.pages.results import Series, SheetBody
from doorserver.render.narrow import parts
from doorserver.render.phrases import sums_of, wins_after_name
from doorserver.render.strips import Strips, first_to_fit, side_by_side, strip
from doorserver.term.style import CYAN, DARK, GREY, LIGHT_CYAN, WHITE

_LABEL_CELLS = 10
_LEAST_SCORES = 3  # rows, with their heading


def sheet(body: SheetBody, cells: int, height: int) -> Strips:
    """If the players leave no room for the rest, they have only their totals."""
    main = parts.CARD_CELLS if cells >= parts.TWO_COLUMNS else cells
    versions = [_games(body, main, in_full) for in_full in (True, False)]
    if main < cells:
        beside = _the_rest(body, cells - main - 2, height)
        return side_by_side(first_to_fit(versions, height), main + 2, beside)
    rows = first_to_fit(versions, height - _LEAST_SCORES - _talk_wants(body, cells))
    return rows + _the_rest(body, cells, height - len(rows))


def _games(body: SheetBody, cells: int, in_full: bool) -> Strips:
    each = min(6, (cells - _LABEL_CELLS - 1) // (SHEET_GAMES + 1))
    numbers = "".join(f"{number:{each}}" for number in range(1, SHEET_GAMES + 1))
    rows = [strip(LIGHT_CYAN, f"{'Game':{_LABEL_CELLS}}{numbers}{'Sum':>{each + 1}}")]
    for series in body.players:
        wins = wins_after_name(body, series)
        rows.append(parts.rule(short(series.name, cells - len(wins) - 4) + wins, cells))
        figures = _figures(series, each)
        rows += figures if in_full else figures[-1:]
    return rows


def _figures(series: Series, each: int) -> Strips:
    """A figure too long for its column takes its cell from the label, rather than touch another."""
    rows = []
    for label, points in sums_of(series).items():
        style = WHITE if label == "Total" else GREY
        filled = "".join(f" {it:{each - 1}}" for it in points)
        blank = "·".rjust(each) * (SHEET_GAMES - len(points))
        room = _LABEL_CELLS + each * len(points) - len(filled)
        figures = strip(style, filled, DARK, blank, style, f" {sum(points):{each}}")
        rows.append(strip(CYAN, label, width=room) + figures)
    return rows


def _talk_wants(body: SheetBody, cells: int) -> int:
    return 1 + parts.height_of(body.talk[-1:], cells) if body.talk else 0


def _the_rest(body: SheetBody, cells: int, height: int) -> Strips:
    rows = parts.top_scores(body.top, cells, height - _talk_wants(body, cells))
    if body.talk and (room := height - len(rows) - 1) > 0:
        rows += [parts.rule("Talk", cells), *parts.talk(body.talk, cells, room)]
    return rows
