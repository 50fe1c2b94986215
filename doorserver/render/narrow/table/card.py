"""The score card, folded: the top boxes on the left and the others on the right."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from doorserver.names import initialled, short_apart
from doorserver.pages.actions import Pick
from doorserver.pages.table import BOX_LETTERS, Cards
from doorserver.render.strips import GAP, Strip, Strips, clickable, fitted, strip
from doorserver.rules.rulesets import TOP_BOXES, TOP_TARGET, Box
from doorserver.term.frame import Part
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, GREY, LIGHT_GREEN, RED, WHITE, YELLOW, Style, on
from doorserver.text import cut, width

_FIGURE = 3  # cells: a bracket and two digits, or three digits
_TOP, _LOWER, _BRIEF_TOP, _BRIEF_LOWER = 8, 14, 4, 8  # cells for a letter and a label
_WIDEST_PITCH, _NAMED_PITCH = 11, 9  # from the second, a name keeps its tag
_WIDEST_PADDING = 8  # after a label
# The label of a box that is not here is cut.
_BRIEF = {
    **{
        name: f"{face}s"
        for face, name in enumerate(["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"], 1)
    },
    **{f"{count} of a kind": f"{count} kind" for count in (3, 4, 5)},
    "One pair": "Pair",
    "Two pairs": "2 pair",
    "Full house": "House",
    "Sm. straight": "Sm.str",
    "Lg. straight": "Lg.str",
    "All dice": "All",
}


class Half(NamedTuple):
    label: int  # cells
    brief: bool  # whether its labels are shortened
    pitch: int  # from one player's figure to the next
    players: int

    @property
    def cells(self) -> int:
        """The last is for a closing bracket."""
        return self.label + _FIGURE + self.pitch * (self.players - 1) + 1

    def row(self, label: Strip, figures: Sequence[tuple[Style, str]]) -> Strip:
        """Figures end in line. A closing bracket hangs over, into the cell before the next."""
        parts: list[Part] = []
        x = self.label
        for place, (style, text) in enumerate(figures):
            end = self.label + _FIGURE + place * self.pitch + (1 if text.endswith(")") else 0)
            if text and not parts:
                x = min(x, end - width(text))
                label = fitted(label, x)
            if text:
                parts += GREY, " " * (end - width(text) - x), style, text
                x = end
        return fitted(label + strip(*parts), self.cells)


@recent(1024)
def card(cards: Cards, cells: int) -> tuple[Strip, ...]:
    left, right = _halves(len(cards.names), cells)
    rules = cards.game.rules
    top = [_box(cards, it, left) for it in rules.boxes[:TOP_BOXES]] + _bonus(cards, left)
    lower = [_box(cards, it, right) for it in rules.boxes[TOP_BOXES:]] + _extra(cards, right)
    if left.pitch > _FIGURE:  # or the totals would touch; the list of players has them too
        rows, half = (top, left) if len(top) < len(lower) else (lower, right)
        totals = [(YELLOW, str(it.total)) for it in cards.game.cards]
        rows.append(half.row(strip(WHITE, "Total"), totals))
    halves = zip_longest([_names(cards, left), *top], [_names(cards, right), *lower], fillvalue=GAP)
    margin = strip(width=(cells - left.cells - 1 - right.cells) // 4)
    fold = margin + strip(BLUE, "│") + margin
    return tuple(margin + fitted(one, left.cells) + fold + other for one, other in halves)


def _halves(players: int, cells: int) -> tuple[Half, Half]:
    """Whole labels if they fit, and then as much space between the players as there is."""
    for top, lower in ((_TOP, _LOWER), (_TOP, _BRIEF_LOWER), (_BRIEF_TOP, _BRIEF_LOWER)):
        room = (cells - 1 - top - lower) // 2 - _FIGURE - 1
        pitch = min(_WIDEST_PITCH, room // (players - 1)) if players > 1 else _WIDEST_PITCH
        if pitch >= _FIGURE:
            break
    spare = cells - 1 - top - lower - 2 * (_FIGURE + pitch * (players - 1) + 1)
    padding = min(_WIDEST_PADDING, spare // 2)
    left = Half(top + padding, top == _BRIEF_TOP, pitch, players)
    return left, Half(lower + padding, lower == _BRIEF_LOWER, pitch, players)


def _names(cards: Cards, half: Half) -> Strip:
    game, cells = cards.game, half.pitch - 1 if half.players > 1 else half.cells - 2
    if half.pitch >= _NAMED_PITCH:
        names = short_apart(cards.names, cells)
    else:
        names = _initials(cards.names, cells)
    styles = [GREY] * len(names)
    if not game.over:
        styles[game.seat] = WHITE | on(BLUE)
    return half.row(GAP, list(zip(styles, names, strict=True)))


def _initials(names: Sequence[str], cells: int) -> list[str]:
    """Those that nothing so short tells apart have their seats' numbers."""
    starts = [cut(name, cells).rstrip() for name in names]
    starts = [
        initialled(name, cells) if starts.count(start) > 1 else start
        for name, start in zip(names, starts, strict=True)
    ]
    return [
        f"{cut(start, cells - 1)}{seat}" if starts.count(start) > 1 else start
        for seat, start in enumerate(starts, 1)
    ]


def _box(cards: Cards, box: Box, half: Half) -> Strip:
    game = cards.game
    place, picked = game.rules.index[box.id], box.id == cards.pick
    figures = [
        (WHITE, "" if it.points[place] is None else str(it.points[place])) for it in game.cards
    ]
    if game.dice and not (cards.tumbling or game.over) and box.id in game.options:
        points = game.options[box.id]
        style = LIGHT_GREEN if points else RED
        figures[game.seat] = WHITE | on(RED) if picked else style, f"({points})"
    text = _BRIEF.get(box.label, box.label) if half.brief else box.label
    label = strip(YELLOW, BOX_LETTERS[place], GREY, f" {text}", width=half.label)
    if picked:
        label = strip(WHITE | on(RED), f"{BOX_LETTERS[place]}>{text}", width=half.label)
    return clickable(half.row(label, figures), Pick(place))


def _bonus(cards: Cards, half: Half) -> Strips:
    game, whole = cards.game, not half.brief
    if not game.rules.bonus:
        return []
    top = strip(CYAN, f"Top/{TOP_TARGET}" if whole else "Top")
    bonus = strip(CYAN, f"Bonus {game.rules.bonus}" if whole else f"+{game.rules.bonus}")
    return [
        half.row(top, [(CYAN, str(it.top)) for it in game.cards]),
        half.row(bonus, [(LIGHT_GREEN, str(it.bonus or "")) for it in game.cards]),
    ]


def _extra(cards: Cards, half: Half) -> Strips:
    """They are counted, as their points are too long for a column."""
    game, each = cards.game, cards.game.rules.extra
    if not each:
        return []
    label = f"+{each}s" if half.brief else f"Extra {each}s"
    counts = [(LIGHT_GREEN, f"x{it.extra // each}" if it.extra else "") for it in game.cards]
    return [half.row(strip(CYAN, label), counts)]
