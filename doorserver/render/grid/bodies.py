"""The simpler bodies: a form, a table that is filling, names to choose from, and a message."""

from collections.abc import Iterator, Sequence

from doorserver.names import column, short
from doorserver.pages.actions import Answer
from doorserver.pages.bodies import Definition, FormBody, MessageBody, NamesBody, SeatsBody
from doorserver.render.grid.parts import Parts, heading
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.style import BLUE, CYAN, DARK, GREY, LIGHT_CYAN, LIGHT_GREEN, WHITE, YELLOW
from doorserver.text import wrap

_DEFINITION_CELLS = 72
_PROGRESS_CELLS = 50


def form(body: FormBody) -> Pane:
    canvas = _canvas()
    for y, (key, value) in enumerate(body.settings):
        parts = (YELLOW, key.shown, CYAN, f"  {key.label:20}", WHITE, value)
        canvas.put(3, y, *parts, width=COLUMNS - 6, click=key.action)
    below = len(body.settings) + 1
    canvas.put(3, below, GREY, "Press a setting's key to change it.")
    canvas.put(0, below + 2, *heading("", COLUMNS))
    return canvas.rows(3, below + 3, _defined(body.about)).pane()


def seats(body: SeatsBody) -> Pane:
    canvas = _canvas()
    canvas.put(0, 0, *heading(body.heading, COLUMNS))
    for y, (label, text, taken) in enumerate(body.places, 2):
        canvas.put(3, y, CYAN, f"{label}  ", *((WHITE, short(text, 40)) if taken else (DARK, text)))
    if body.options:
        canvas.put(0, 7, *heading(body.advice, COLUMNS))
    else:
        canvas.put(3, 7, GREY, body.advice)
    for y, (key, text) in enumerate(body.options, 9):
        parts = (YELLOW, key.shown, WHITE, f"  {key.label:11}", GREY, text)
        canvas.put(3, y, *parts, click=key.action)
    return canvas.pane()


def names(body: NamesBody) -> Pane:
    canvas = _canvas()
    for x, title, listed in ((0, "On now", body.online), (40, "Last callers", body.lately)):
        canvas.put(x, 0, *heading(title, 39))
        for y, name in enumerate(listed, 1):
            canvas.put(x + 2, y, GREY, column(name, 36), click=Answer(name))
    return canvas.pane()


def message(body: MessageBody) -> Pane:
    canvas = _canvas()
    details = [piece for text in body.details for piece in wrap(text, COLUMNS - 6) or [""]]
    if body.progress is None:
        canvas.put(3, 2, WHITE, body.lead)
        canvas.put(6, 4, LIGHT_CYAN, body.sample)
        return canvas.rows(3, 6, ((GREY, text) for text in details)).pane()
    canvas.centre(6, WHITE, body.lead)
    for y, text in enumerate(details, 7):
        canvas.centre(y, GREY, text)
    done = round(body.progress * _PROGRESS_CELLS)
    bar = (LIGHT_GREEN, "█" * done, BLUE, "░" * (_PROGRESS_CELLS - done))
    canvas.centre(8 + len(details), *bar, WHITE, f" {body.progress:4.0%}")
    return canvas.pane()


def _canvas() -> Canvas:
    return Canvas(0, 2, COLUMNS, 20)


def _defined(definitions: Sequence[Definition]) -> Iterator[Parts]:
    indent = max((len(it.term) + 2 for it in definitions if it.term), default=0)
    for term, meaning in definitions:
        for place, piece in enumerate(wrap(meaning, _DEFINITION_CELLS - indent)):
            yield WHITE, ("" if place else term).ljust(indent), GREY, piece
