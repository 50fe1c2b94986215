"""The simpler bodies: a form, a menu, a table that is filling, names, and a message."""

from collections.abc import Sequence

from doorserver.names import column
from doorserver.pages.actions import Answer
from doorserver.pages.bodies import (
    Definition,
    FormBody,
    MenuBody,
    MessageBody,
    NamesBody,
    Option,
    SeatsBody,
)
from doorserver.render import phrases
from doorserver.render.art.small_portraits import HEIGHT, WIDTH
from doorserver.render.grid.parts import progress_bar
from doorserver.render.narrow.gallery import gallery
from doorserver.render.narrow.parts import headed, rule, talk
from doorserver.render.strips import (
    GAP,
    Strips,
    centred,
    first_to_fit,
    flowed,
    indented,
    side_by_side,
    strip,
    wrapped,
)
from doorserver.term.look import Look
from doorserver.term.style import CYAN, DARK, GREY, LIGHT_CYAN, WHITE, YELLOW, Style

_PROGRESS_CELLS = 30
_TALK_ROWS = 3


def form(body: FormBody, look: Look, height: int) -> Strips:
    cells = look.columns
    settings = _options(body.settings, CYAN, WHITE, cells)
    advice = strip(GREY, phrases.HOW_TO_CHANGE)
    line = [rule("", cells)] if body.about else []
    versions = [
        [GAP, *settings, GAP, advice, *line, *_defined(body.about, cells, aligned=True)],
        [GAP, *settings, GAP, advice, *line, *_defined(body.about, cells, aligned=False)],
        [*settings, rule("A setting's key changes it", cells), *_defined(body.about, cells, False)],
    ]
    if body.portraits:
        names = (_caption(WHITE, it.term) for it in body.about)
        faces = gallery([(*it, None) for it in zip(body.portraits, names, strict=True)], look)
        brief = versions[-1]
        versions.insert(0, brief[: len(settings) + 1] + faces + brief[len(settings) + 1 :])
    return first_to_fit(versions, height)


def menu(body: MenuBody, cells: int, height: int) -> Strips:
    """What each choice does gives way to the facts, and never a choice."""
    facts = [*_defined(body.facts, cells, aligned=True), rule("", cells)] if body.facts else []
    choices = _options(body.choices, WHITE, GREY, cells)
    bare = _bare(body.choices, cells)
    versions = [
        [GAP, *facts, *choices],
        facts + choices,
        facts[: max(0, height - len(bare))] + bare,
    ]
    return first_to_fit(versions, height)


def seats(body: SeatsBody, look: Look, height: int) -> Strips:
    """Talk comes before the bots' descriptions, and their portraits before both."""
    cells, places = look.columns, []
    for label, text, taken in body.places:
        words = (CYAN, f"{label}  ", WHITE if taken else DARK, text)
        places += wrapped(*words, cells=cells, indent=len(label) + 2)
    heading, options = headed(body.heading, cells), _options(body.options, WHITE, GREY, cells)
    advice = headed(body.advice, cells) if options else wrapped(GREY, body.advice, cells=cells)
    choices = [options]
    if body.portraits:
        faces = _bots(body, look)
        choices = [faces[:HEIGHT] + options, faces, _bare(body.options, cells)]
    versions = [
        version
        for choice in choices
        for version in (
            [GAP, *heading, GAP, *places, GAP, *advice, GAP, *choice],
            [*heading, *places, GAP, *advice, *choice],
            [*heading, *places, *advice, *choice],
        )
    ]
    if not body.talk:
        return first_to_fit(versions, height)
    rows = first_to_fit(versions, height - 1 - _TALK_ROWS)
    return [*rows, rule("In the lobby", cells), *talk(body.talk, cells, height - len(rows) - 1)]


def _bots(body: SeatsBody, look: Look) -> Strips:
    bots = [
        (level, _caption(WHITE, key.label) + _caption(YELLOW, key.shown), key.action)
        for level, (key, _) in zip(body.portraits, body.options, strict=True)
    ]
    return gallery(bots, look)


def _caption(style: Style, text: str) -> Strips:
    return [strip(style, text.center(WIDTH))]


def names(body: NamesBody, cells: int, height: int) -> Strips:
    half = cells // 2
    online, lately = (
        [rule(title, half), *(strip(GREY, column(it, half), click=Answer(it)) for it in listed)]
        for title, listed in phrases.name_lists(body).items()
    )
    return side_by_side(online, half + 1, lately)[:height]


def message(body: MessageBody, cells: int) -> Strips:
    lead = wrapped(WHITE, body.lead, cells=cells - 2)
    details = [row for it in body.details for row in wrapped(GREY, it, cells=cells - 2) or [GAP]]
    if body.progress is None:
        sample = [*wrapped(LIGHT_CYAN, body.sample, cells=cells - 2), GAP] if body.sample else []
        return indented([GAP, *lead, GAP, *sample, *details], 1)
    progress = strip(*progress_bar(body.progress, _PROGRESS_CELLS, "▒"))
    return centred([*[GAP] * 5, *lead, GAP, *details, GAP, progress], cells)


def _options(options: Sequence[Option], label: Style, text: Style, cells: int) -> Strips:
    """Their texts begin in line, but for any that would take more than two rows so."""
    own = [len(f"{it.shown} {it.label} ") for it, _ in options]
    aligned = min(cells // 2 + 1, max(own, default=0) + 1)
    rows = []
    for (key, value), least in zip(options, own, strict=True):
        versions = []
        for indent in (aligned, min(aligned, least + 1)):
            start = f" {key.label} ".ljust(indent - len(key.shown))
            words = (YELLOW, key.shown, label, start, text, value)
            versions.append(wrapped(*words, cells=cells, indent=indent, click=key.action))
        rows += first_to_fit(versions, 2)
    return rows


def _bare(options: Sequence[Option], cells: int) -> Strips:
    keys = [strip(YELLOW, it.shown, WHITE, f" {it.label}", click=it.action) for it, _ in options]
    return flowed(keys, cells, 2)


def _defined(definitions: Sequence[Definition], cells: int, aligned: bool) -> Strips:
    """Unless they are aligned, each meaning runs on from its term."""
    widest = max((len(it.term) + 2 for it in definitions if it.term), default=0)
    indent = widest if aligned else min(widest, 1)
    rows = []
    for term, meaning in definitions:
        start = term.ljust(indent) if aligned or not term else f"{term}: "
        rows += wrapped(WHITE, start, GREY, meaning, cells=cells, indent=indent)
    return rows
