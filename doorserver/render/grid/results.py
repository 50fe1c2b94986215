"""The score sheet and the review."""

from doorserver.model.games import SHEET_GAMES
from doorserver.names import column, short
from doorserver.pages.actions import Choose, Open
from doorserver.pages.results import MISTAKE_LETTERS, ReviewBody, SheetBody
from doorserver.render import phrases
from doorserver.render.grid.parts import heading, talk_rows, top_rows
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.style import (
    CYAN,
    DARK,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    WHITE,
    YELLOW,
)

_SHEET_WIDTH = 51
_BESIDE = COLUMNS - _SHEET_WIDTH - 1


def sheet(body: SheetBody) -> Pane:
    canvas = Canvas(0, 1, COLUMNS, 21)
    numbers = "".join(f"{number:5}" for number in range(1, SHEET_GAMES + 1))
    canvas.put(1, 0, LIGHT_CYAN, f"{'Game':12}{numbers}{'Sum':>7}")
    for place, series in enumerate(body.players):
        y, name = 1 + 5 * place, short(series.name, 30) + phrases.wins_after_name(body, series)
        canvas.put(0, y, *heading(name, _SHEET_WIDTH))
        for row, (label, points) in enumerate(phrases.sums_of(series).items(), y + 1):
            style = WHITE if label == "Total" else GREY
            filled = "".join(f"{it:5}" for it in points)
            blank = "    ·" * (SHEET_GAMES - len(points))
            figures = (style, filled, DARK, blank, style, f"{sum(points):7}")
            canvas.put(1, row, CYAN, f"{label:12}", *figures)
    beside = top_rows(body.top, _BESIDE)
    if body.talk:
        talk = talk_rows(body.talk, _BESIDE, 17 - body.top.places)
        beside += [(), heading("Talk", _BESIDE), *talk]
    return canvas.rows(_SHEET_WIDTH + 1, 1, beside).pane()


def review(body: ReviewBody) -> Pane:
    canvas = Canvas(0, 2, COLUMNS, 20)
    headings = f"{'Player':29}{'Total':>6} ={'Par':>7} +{'Luck':>7} - Given away"
    canvas.put(5, 0, LIGHT_CYAN, headings)
    for place, it in enumerate(body.players):
        canvas.put(
            1,
            place + 1,
            *(YELLOW, f"{'>' if place == body.chosen else ' '} {place + 1} "),
            *(WHITE, column(it.name, 29), f"{it.total:6}", GREY, f"{it.par:9.1f}"),
            *(LIGHT_GREEN if it.luck >= 0 else LIGHT_RED, f"{it.luck:+9.1f}"),
            *(WHITE, f"{it.given_away:13.1f}"),
            click=Choose(place),
        )
    canvas.put(5, 6, DARK, phrases.PAR_AND_LUCK)
    _put_mistakes(canvas, body)
    canvas.put(1, 18, DARK, f"Game {body.game}, seed {phrases.seed_or_secret(body.seed)}")
    canvas.put(1, 19, DARK, f"Hash {body.hash}")
    return canvas.pane()


def _put_mistakes(canvas: Canvas, body: ReviewBody) -> None:
    name = short(body.players[body.chosen].name, 30)
    canvas.put(0, 8, *heading(f"Costliest choices: {name}", COLUMNS))
    canvas.put(5, 9, LIGHT_CYAN, f"{'Round':7}{'Dice':11}{'Chose':25}{'Better':24}{'Cost':>5}")
    for place, it in enumerate(body.mistakes):
        canvas.put(
            3,
            10 + place,
            *(YELLOW, MISTAKE_LETTERS[place], CYAN, f" {it.round:5}  "),
            *(WHITE, phrases.spaced(it.dice), GREY, f"  {it.chosen:25}"),
            *(LIGHT_GREEN, f"{it.better:24}", WHITE, f"{it.cost:5.1f}"),
            click=Open(place),
        )
    if not body.mistakes:
        canvas.put(5, 10, LIGHT_GREEN, phrases.NO_MISTAKES)
    canvas.put(5, 16, GREY, phrases.unfinished_card(body))
    canvas.put(5, 17, GREY, body.remark)
