"""The score card: upright, or folded with the top boxes beside the others."""

from collections.abc import Sequence
from typing import NamedTuple

from doorserver.model.names import headings
from doorserver.pages.actions import Pick
from doorserver.pages.table import BOX_LETTERS, Cards
from doorserver.render import phrases
from doorserver.render.cells.boxes import beside, stack, text
from doorserver.render.cells.stage import picture
from doorserver.render.rendering import Memo
from doorserver.rules.card import Card
from doorserver.rules.rulesets import TOP_BOXES, Ruleset
from doorserver.term.frame import Box, Line, line, recent
from doorserver.term.style import (
    BLUE,
    CYAN,
    GREY,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    RED,
    WHITE,
    YELLOW,
    Style,
    on,
)
from doorserver.text import width as width_of

LABELS = 15  # columns, in an upright card
_PICKED = WHITE | on(RED)
_RULE, _TOP, _BONUS, _EXTRA, _TOTAL = "-", "=top", "=bonus", "=extra", "=total"  # no box's ids
_FIGURES = 12  # columns, that a player's figures need at most
_BRIEF = {
    "ones": "1s",
    "twos": "2s",
    "threes": "3s",
    "fours": "4s",
    "fives": "5s",
    "sixes": "6s",
    "one_pair": "Pair",
    "two_pairs": "2 pair",
    "three_kind": "3 kind",
    "four_kind": "4 kind",
    "five_kind": "5 kind",
    "full_house": "House",
    "chance": "All",
    "small_straight": "Sm.str",
    "large_straight": "Lg.str",
}


class Panel(NamedTuple):
    """Some rows of the card: their labels, and a column for each player."""

    rules: Ruleset
    rows: tuple[str, ...]  # each a box's id, a sum or a rule
    labels: int  # columns
    each: int  # for each player; with 3, the player to move has one more for a bracket
    ruled: bool


def upright(rules: Ruleset, seats: int, width: int, height: int) -> tuple[Panel, ...]:
    """The card as one panel; or as none, if it is too tall even with no rules across it."""
    top, lower = _halves(rules)
    for rows in ((*top, _RULE, *lower, _RULE), (*top, _RULE, *lower), (*top, *lower)):
        if len(rows) + 2 <= height:
            return (Panel(rules, (*rows, _TOTAL), LABELS, (width - LABELS) // seats, True),)
    return ()


def folded(rules: Ruleset, seats: int, width: int) -> tuple[Panel, ...]:
    """The card as two panels, with whole labels if they fit. The players have what is left."""
    for left, right, least in ((12, 15, 8), (8, 14, 4), (8, 8, 4), (4, 8, 4)):
        each = min(_FIGURES, (width - 1 - left - right) // (2 * seats))
        if each >= least:
            break
    top, lower = _halves(rules)
    if each > 3:  # or the totals would touch; the list of players has them too
        top, lower = ((*top, _TOTAL), lower) if len(top) < len(lower) else (top, (*lower, _TOTAL))
    return Panel(rules, top, left, each, False), Panel(rules, lower, right, each, False)


def card(cards: Cards, panels: Sequence[Panel], memo: Memo) -> Box:
    heads = memo(_heads, cards.names, cards.game.seat, cards.game.over, panels[0])
    left, *folded = [_panel(cards, panel, heads) for panel in panels]
    if not folded:
        return left
    return beside(left, picture(_fold, max(left.height, folded[0].height)), *folded)


def _fold(height: int) -> list[Line]:
    return [line(BLUE, "│")] * height


def column_names(names: Sequence[str], panel: Panel) -> tuple[list[str], bool]:
    """The players' headings, and whether they are numbers. A lone folded card needs none."""
    return headings(names, panel.each - 1) if panel.ruled or names[1:] else ([""], False)


def _halves(rules: Ruleset) -> tuple[tuple[str, ...], tuple[str, ...]]:
    boxes = tuple(box.id for box in rules.boxes)
    bonus, extra = (_TOP, _BONUS) if rules.bonus else (), (_EXTRA,) if rules.extra else ()
    return (*boxes[:TOP_BOXES], *bonus), (*boxes[TOP_BOXES:], *extra)


def _panel(cards: Cards, panel: Panel, heads: Box) -> Box:
    columns = []
    for seat, (card, head) in enumerate(zip(cards.game.cards, heads.parts, strict=True)):
        column = _column(panel, head.width, card, cards.last_box(seat))
        if seat == cards.mover and (pays := cards.pays):
            rows = list(column.lines)
            for y, row in enumerate(panel.rows):
                if row in pays:
                    style = _PICKED if row == cards.pick else LIGHT_RED
                    rows[y] = _cell(f"({pays[row]})", style, head.width, panel.ruled)
            column = Box(head.width, len(rows), lines=rows)
        columns.append(column)
    return beside(_labels(panel, cards.pick, heads.width), stack(heads, beside(*columns)))


@recent(512)
def _labels(panel: Panel, pick: str, figures: int) -> Box:
    """A panel's labels. A click picks a box anywhere in its row, so it reaches over the figures."""
    rules, width, lead = panel.rules, panel.labels, " " * panel.ruled
    is_brief = width < (8 if rules.boxes[0].id in panel.rows else 14)
    sums = phrases.sum_labels(rules, briefly=width < 12)
    named = dict(zip((_TOP, _BONUS, _EXTRA, _TOTAL), sums, strict=True))
    if len(named[_BONUS]) > width:
        named[_BONUS] = f"+{rules.bonus}"
    rows = [line(width=width)]
    for row in panel.rows:
        if row in rules.index:
            letter, label = BOX_LETTERS[rules.index[row]], rules.box(row).on_card
            label = _BRIEF.get(row, label) if is_brief else label
            words = (YELLOW, f"{lead}{letter} ", GREY, label)
            if row == pick:
                words = (YELLOW | on(RED), f">{letter} " if lead else f"{letter}>", _PICKED, label)
            rows.append(line(*words, width=width))
        elif row == _RULE:
            rows.append(line(BLUE, "─" * width))
        else:
            rows.append(line(WHITE if row == _TOTAL else CYAN, lead * 3 + named[row], width=width))
    picks = (Pick(rules.index[row]) if row in rules.index else None for row in ("", *panel.rows))
    clicks = stack(*(Box(width + figures, 1, click=pick) for pick in picks))
    return Box(width, len(rows), clicks.parts, clicks.places, layered=True, lines=rows)


@recent(8192)
def _column(panel: Panel, width: int, card: Card, last: str) -> Box:
    """One player's column: what is filled, and the sums."""
    rules, ruled, end = panel.rules, panel.ruled, " " * (width > 3)  # a closing bracket's place
    shown = {
        box.id: (f"{points}{end}", WHITE)
        for box, points in zip(rules.boxes, card.points, strict=True)
        if points is not None
    }
    if last:
        shown[last] = f"{card[last]}{'<' if end else ''}", LIGHT_CYAN
    bonus = phrases.bonus_or_pace(card, briefly=width < 11)
    extra = f"{card.extra}" if width > 5 else f"x{card.extra // (rules.extra or 1)}"
    shown[_TOP], shown[_TOTAL] = (f"{card.top}{end}", CYAN), (f"{card.total}{end}", YELLOW)
    shown[_BONUS] = bonus + end, LIGHT_GREEN if card.bonus else CYAN
    shown[_EXTRA] = extra + end if card.extra else "", LIGHT_GREEN
    rule, blank = line(BLUE, "┼" + "─" * (width - 1)), _cell("", GREY, width, ruled)
    rows = [
        _cell(*shown[row], width, ruled) if row in shown else rule if row == _RULE else blank
        for row in panel.rows
    ]
    return Box(width, len(rows), lines=rows)


def _heads(names: Sequence[str], seat: int, is_over: bool, panel: Panel) -> Box:
    """The players' names, with that of the player to move lit."""
    heads = []
    for at, name in enumerate(column_names(names, panel)[0]):
        width = panel.each + (panel.each == 3 and at == seat)
        gap = " " * max(0, _edge(width) - (width > 3) - panel.ruled - width_of(name))
        ink = WHITE | on(BLUE) if name and at == seat and not is_over else GREY
        heads.append(text(BLUE, "│" * panel.ruled, ink, gap + name, width=width))
    return beside(*heads)


@recent(4096)
def _cell(figure: str, style: Style, width: int, ruled: bool) -> Line:
    return line(BLUE, "│" * ruled, style, figure.rjust(_edge(width) - ruled), width=width)


def _edge(width: int) -> int:
    """Where a column's figures end."""
    return max(min(width, _FIGURES), width // 2)
