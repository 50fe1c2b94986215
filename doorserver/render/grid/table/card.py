"""The score card: its labels, and a column for each player."""

from functools import cache

from doorserver.names import initialled, short_apart, told_apart
from doorserver.pages.actions import Pick
from doorserver.pages.table import BOX_LETTERS, Cards
from doorserver.rules.card import Card
from doorserver.rules.rulesets import TOP_BOXES, TOP_TARGET, Dice, Ruleset
from doorserver.term.frame import Line, Pane, Region, line
from doorserver.term.recent import recent
from doorserver.term.style import BLUE, CYAN, DARK, GREY, LIGHT_GREEN, RED, WHITE, YELLOW, Style, on
from doorserver.text import cut, width

CARD_WIDTH = 39
_LABELS = 15
_PAYS = RED | on(GREY)
_PICKED = WHITE | on(RED)
_ROWS = 20  # between the names and the status
_RULE, _TOP, _BONUS, _EXTRA, _TOTAL = "-", "=top", "=bonus", "=extra", "=total"  # no box's ids


def card_panes(cards: Cards) -> tuple[Pane, ...]:
    game = cards.game
    mover, dice = None if game.over else game.seat, () if cards.tumbling else game.dice
    return _card(cards.names, game.cards, mover, dice, cards.pick)


@recent(64)
def _card(
    names: tuple[str, ...], cards: tuple[Card, ...], mover: int | None, dice: Dice, pick: str
) -> tuple[Pane, ...]:
    """It is the same for everyone at the table, and so is drawn for the first of them."""
    cells = (CARD_WIDTH - _LABELS) // len(names)
    panes = [_labels(cards[0].rules, pick)]
    for place, (name, card) in enumerate(zip(_headings(names, cells - 1), cards, strict=True)):
        column = _column(_LABELS + place * cells, cells - 1, name, card)
        panes.append(_to_move(column, name, card, dice, pick) if place == mover else column)
    return tuple(panes)


def _headings(names: tuple[str, ...], cells: int) -> list[str]:
    if cells > 9:
        return short_apart(names, cells)
    # A narrow column has no room for a tag. The list of players beside it has.
    starts = [cut(name, cells) for name in names]
    starts = [
        initialled(name, cells) if starts.count(start) > 1 else start
        for name, start in zip(names, starts, strict=True)
    ]
    return told_apart(names, starts, cells)


@cache
def _rows(rules: Ruleset) -> tuple[str, ...]:
    """What each row under the names holds: a box's id, a sum or a rule."""
    boxes = tuple(box.id for box in rules.boxes)
    bonus = (_TOP, _BONUS) if rules.bonus else ()
    extra = (_EXTRA,) if rules.extra else ()
    rows = (*boxes[:TOP_BOXES], *bonus, _RULE, *boxes[TOP_BOXES:], *extra)
    return (*rows, _RULE, _TOTAL) if len(rows) + 2 <= _ROWS else (*rows, _TOTAL)


@cache
def _labels(rules: Ruleset, pick: str) -> Pane:
    sums = {
        _TOP: f"Top, of {TOP_TARGET}",
        _BONUS: f"Bonus {rules.bonus}",
        _EXTRA: f"Extra {rules.extra}s",
    }
    lines, regions = [line(width=_LABELS)], []
    for y, row in enumerate(_rows(rules), 2):
        if row in rules.index:
            letter, label = BOX_LETTERS[rules.index[row]], rules.box(row).label
            picked = (YELLOW | on(RED), f">{letter} ", _PICKED, label)
            parts = picked if row == pick else (YELLOW, f" {letter} ", GREY, label)
            regions.append(Region(0, y, CARD_WIDTH, 1, Pick(rules.index[row])))
            lines.append(line(*parts, width=_LABELS))
        elif row == _RULE:
            lines.append(line(BLUE, "─" * _LABELS))
        else:
            style = WHITE if row == _TOTAL else CYAN
            lines.append(line(style, f"   {sums.get(row, 'Total')}", width=_LABELS))
    return Pane(0, 1, tuple(lines), tuple(regions))


@recent(4096)
def _column(x: int, cells: int, name: str, card: Card) -> Pane:
    shown = {
        box.id: (f"{points} ", WHITE)
        for box, points in zip(card.rules.boxes, card.points, strict=True)
        if points is not None
    }
    shown[_TOP], shown[_TOTAL] = (f"{card.top} ", CYAN), (f"{card.total} ", YELLOW)
    for row, earned in ((_BONUS, card.bonus), (_EXTRA, card.extra)):
        if earned:
            shown[row] = f"{earned} ", LIGHT_GREEN
    blank, rule = _cell("", DARK, cells), _rule(cells)
    lines = [
        _cell(*shown[row], cells) if row in shown else rule if row == _RULE else blank
        for row in _rows(card.rules)
    ]
    return Pane(x, 1, (_name(name, cells, False), *lines))


def _to_move(column: Pane, name: str, card: Card, dice: Dice, pick: str) -> Pane:
    """The column with its name lit, and with what the dice would pay."""
    cells, rows = len(column.lines[0].cells) - 1, _rows(card.rules)
    lines = list(column.lines[1:])
    for box, points in card.options(dice).items() if dice else ():
        style = _PICKED if box == pick else _PAYS if points else RED
        lines[rows.index(box)] = _cell(f"({points})", style, cells)
    return Pane(column.x, column.y, (_name(name, cells, True), *lines))


@recent(8192)
def _cell(text: str, style: Style, cells: int) -> Line:
    if style == _PAYS:  # only the figure is lit, so that it is not taken for the pick
        return line(
            BLUE, "│" + " " * (min(cells, 11) - len(text)), style, text, GREY, width=cells + 1
        )
    return line(BLUE, "│", style, text.rjust(min(cells, 11)), width=cells + 1)


@cache
def _rule(cells: int) -> Line:
    return line(BLUE, "┼" + "─" * cells)


@recent(4096)
def _name(name: str, cells: int, moving: bool) -> Line:
    gap = " " * max(0, min(cells, 11) - 1 - width(name))
    return line(BLUE, "│", WHITE | on(BLUE) if moving else GREY, gap + name, width=cells + 1)
