"""The review: each total taken apart, the costliest choices, and what proves the dice."""

from doorserver.names import column, short_apart
from doorserver.pages.actions import Choose, Open
from doorserver.pages.results import MISTAKE_LETTERS, Mistake, ReviewBody
from doorserver.render import phrases
from doorserver.render.narrow.parts import choice_in, rule
from doorserver.render.strips import GAP, Strips, clickable, first_to_fit, length, strip, wrapped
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

_HEADINGS = "Total  =Par  +Luck -Given away"
_CHOICE_CELLS, _LEAST_CHOICE_CELLS = 25, 19


def review(body: ReviewBody, cells: int, height: int) -> Strips:
    """With little room, what was chosen is left to the mistake's own key."""
    players, legend = _players(body, cells), wrapped(DARK, phrases.PAR_AND_LUCK, cells=cells)
    remarks = wrapped(GREY, body.remark, cells=cells)
    if body.unplayed:
        remarks += wrapped(GREY, f"The unfinished card gave away {body.unplayed}.", cells=cells)
    full, brief = ([*_mistakes(body, cells, it), *remarks] for it in (True, False))
    proof = _proof(body, cells)
    versions = [
        [GAP, *players, *legend, GAP, *full, GAP, *proof],
        [*players, *legend, *full, *proof],
        [*players, *full, *proof],
        [*players, *legend, *brief, *proof],
        [*players, *brief, *proof],
    ]
    return first_to_fit(versions, height)


def _players(body: ReviewBody, cells: int) -> Strips:
    room = min(30, cells - 28)
    names = short_apart([it.name for it in body.players], room)
    headings = _HEADINGS if cells >= room + 33 else "Total  =Par  +Luck -Given"
    rows = [strip(width=room + 3) + strip(LIGHT_CYAN, headings)]
    for place, (name, it) in enumerate(zip(names, body.players, strict=True)):
        words = (
            *(YELLOW, f"{'>' if place == body.chosen else ' '}{place + 1} "),
            *(WHITE, column(name, room), f"{it.total:5}", GREY, f"{it.par:6.1f}"),
            *(LIGHT_GREEN if it.luck >= 0 else LIGHT_RED, f"{it.luck:+7.1f}"),
            *(WHITE, f"{it.given_away:7.1f}"),
        )
        rows.append(strip(*words, click=Choose(place)))
    return rows


def _mistakes(body: ReviewBody, cells: int, in_full: bool) -> Strips:
    if not body.mistakes:
        return [rule("Costliest choices", cells), strip(LIGHT_GREEN, "None: each was the best.")]
    title = "Costliest: round, dice, choice" if in_full else "Costliest, and what was better"
    rows = [rule(title, cells)]
    for place, it in enumerate(body.mistakes):
        rows += _mistake(place, it, cells, in_full)
    return rows


def _mistake(place: int, it: Mistake, cells: int, in_full: bool) -> Strips:
    click, dice = Open(place), "".join(map(str, it.dice))
    start = strip(YELLOW, MISTAKE_LETTERS[place], CYAN, f"{it.round:3} ", WHITE, f"{dice} ")
    cost = strip(WHITE, f"{it.cost:5.1f}")
    spare = cells - length(start + cost)
    room = min(_CHOICE_CELLS, spare // 2 if spare >= 2 * _LEAST_CHOICE_CELLS else spare)
    chosen = strip(GREY, choice_in(it.chosen, room - 1), width=room)
    better = strip(LIGHT_GREEN, choice_in(it.better, room - 1), width=room)
    if not in_full:
        rows = [start + better + cost]
    elif length(start + chosen + better + cost) <= cells:
        rows = [start + chosen + better + cost]
    else:
        rows = [start + chosen + cost, strip(CYAN, "better ".rjust(length(start))) + better]
    return [clickable(row, click) for row in rows]


def _proof(body: ReviewBody, cells: int) -> Strips:
    half = len(body.hash) // 2
    game, seed = f"Game {body.game}", f"Seed {phrases.seed_or_secret(body.seed)}"
    rows = [f"{game}  {seed}"] if len(f"{game}  {seed}") <= cells else [game, seed]
    if len(f"Hash {body.hash}") <= cells:
        rows.append(f"Hash {body.hash}")
    else:
        rows += [f"Hash {body.hash[:half]}", f"     {body.hash[half:]}"]
    return [strip(DARK, row) for row in rows]
