"""The simpler bodies: a form, a menu, a table that is filling, names, and a message."""

from collections.abc import Iterator, Sequence

from doorserver.names import column, short
from doorserver.pages.actions import Answer
from doorserver.pages.bodies import (
    Definition,
    FormBody,
    MenuBody,
    MessageBody,
    NamesBody,
    SeatsBody,
)
from doorserver.render import phrases
from doorserver.render.grid.gallery import Likeness, draw_gallery
from doorserver.render.grid.parts import Parts, heading, progress_bar, talk_rows
from doorserver.term.frame import COLUMNS, Canvas, Pane
from doorserver.term.look import Look
from doorserver.term.style import CYAN, DARK, GREY, LIGHT_CYAN, WHITE, YELLOW
from doorserver.text import wrap

_DEFINITION_CELLS = 72
_PROGRESS_CELLS = 50
_GALLERY_ROW, _TALK_X = 7, 36


def form(body: FormBody, look: Look) -> Pane:
    canvas = _canvas()
    for y, (key, value) in enumerate(body.settings):
        parts = (YELLOW, key.shown, CYAN, f"  {key.label:20}", WHITE, value)
        canvas.put(3, y, *parts, width=COLUMNS - 6, click=key.action)
    below = len(body.settings) + 1
    canvas.put(3, below, GREY, phrases.HOW_TO_CHANGE)
    if body.portraits:
        bots = [
            Likeness(level, (WHITE, name), description)
            for level, (name, description) in zip(body.portraits, body.about, strict=True)
        ]
        draw_gallery(canvas, _GALLERY_ROW, bots, look)
        return canvas.pane()
    canvas.put(0, below + 2, *heading("", COLUMNS))
    return canvas.rows(3, below + 3, _defined(body.about)).pane()


def menu(body: MenuBody) -> Pane:
    facts = list(_defined(body.facts))
    canvas, top = _canvas().rows(3, 0, facts), 0
    if facts:
        canvas.put(0, len(facts) + 1, *heading("", COLUMNS))
        top = len(facts) + 3
    for y, (key, text) in enumerate(body.choices, top):
        parts = (YELLOW, key.shown, WHITE, f"  {key.label:12}", GREY, text)
        canvas.put(3, y, *parts, width=COLUMNS - 6, click=key.action)
    return canvas.pane()


def seats(body: SeatsBody, look: Look) -> Pane:
    canvas = Canvas(0, 1, COLUMNS, 20)  # above the status and the line
    canvas.put(0, 0, *heading(body.heading, COLUMNS))
    # The bots leave talk no room but beside the seats.
    crowded = bool(body.talk and body.options)
    for y, (label, text, taken) in enumerate(body.places, 2):
        name = short(text, _TALK_X - len(label) - 6 if crowded else 40)
        canvas.put(3, y, CYAN, f"{label}  ", *((WHITE, name) if taken else (DARK, text)))
    if body.options:
        canvas.put(0, _GALLERY_ROW - 1, *heading(body.advice, COLUMNS))
        bots = [
            Likeness(level, (YELLOW, key.shown, WHITE, f" {key.label}"), text, key.action)
            for level, (key, text) in zip(body.portraits, body.options, strict=True)
        ]
        draw_gallery(canvas, _GALLERY_ROW, bots, look)
    else:
        canvas.put(3, _GALLERY_ROW, GREY, body.advice)
    if body.talk:
        x, y, count = (_TALK_X, 1, 4) if crowded else (0, _GALLERY_ROW + 2, 10)
        canvas.put(x, y, *heading("In the lobby", COLUMNS - x))
        canvas.rows(x, y + 1, talk_rows(body.talk, COLUMNS - x, count))
    return canvas.pane()


def names(body: NamesBody) -> Pane:
    canvas = _canvas()
    for x, (title, listed) in zip((0, 40), phrases.name_lists(body).items(), strict=True):
        canvas.put(x, 0, *heading(title, 39))
        for y, name in enumerate(listed, 1):
            canvas.put(x + 2, y, GREY, column(name, 36), click=Answer(name))
    return canvas.pane()


def message(body: MessageBody) -> Pane:
    canvas = _canvas()
    details = [piece for text in body.details for piece in wrap(text, COLUMNS - 6)]
    if body.progress is None:
        canvas.put(3, 2, WHITE, body.lead)
        canvas.put(6, 4, LIGHT_CYAN, body.sample)
        return canvas.rows(3, 6, ((GREY, text) for text in details)).pane()
    canvas.centre(6, WHITE, body.lead)
    for y, text in enumerate(details, 7):
        canvas.centre(y, GREY, text)
    canvas.centre(8 + len(details), *progress_bar(body.progress, _PROGRESS_CELLS, "░"))
    return canvas.pane()


def _canvas() -> Canvas:
    return Canvas(0, 2, COLUMNS, 20)


def _defined(definitions: Sequence[Definition]) -> Iterator[Parts]:
    indent = max((len(it.term) + 2 for it in definitions if it.term), default=0)
    for term, meaning in definitions:
        for place, piece in enumerate(wrap(meaning, _DEFINITION_CELLS - indent)):
            yield WHITE, ("" if place else term).ljust(indent), GREY, piece
