"""The score cards, as one button for each box, with every player's points on it."""

from collections.abc import Iterator, Sequence

from doorserver.names import told_apart
from doorserver.pages.actions import Pick
from doorserver.pages.table import BOX_LETTERS, Cards
from doorserver.render.document import art
from doorserver.render.document.nodes import Node, el
from doorserver.render.document.parts import name, unseen
from doorserver.rules.rulesets import TOP_BOXES, TOP_TARGET
from doorserver.text import cut

_HEADING_CELLS = 4


def card(cards: Cards, may_score: bool, hinted: str | None = None) -> Node:
    """In two halves, side by side. The top boxes and their sum begin the first."""
    game = cards.game
    pays = {} if cards.tumbling or game.over else game.options
    rows = [
        _box(cards, place, pays.get(box.id), may_score, box.id == hinted)
        for place, box in enumerate(game.rules.boxes)
    ]
    rows.insert(TOP_BOXES, _top_sum(cards))
    if game.over and any(it.extra for it in game.cards):  # until then it stands by each name
        rows.append(_extra(cards))
    middle = (len(rows) + 1) // 2
    heads = el("p.heads", *map(name, _headings(cards.names)), aria_hidden=True)
    halves = (el("div", heads, *half) for half in (rows[:middle], rows[middle:]))
    kind = f"section.card.seats-{len(cards.names)}"
    return el(kind, el("h2.unseen", "Score card"), *halves, part="card")


def _headings(names: Sequence[str]) -> list[str]:
    return told_apart(names, [cut(it, _HEADING_CELLS) for it in names], _HEADING_CELLS)


def _box(cards: Cards, place: int, pays: int | None, may_score: bool, hinted: bool) -> Node:
    game = cards.game
    box, offered = game.rules.boxes[place], may_score and pays is not None
    cells: list[Node] = []
    told: list[str] = []
    for seat, (who, its) in enumerate(zip(cards.names, game.cards, strict=True)):
        points = its.points[place]
        if seat == game.seat and pays is not None:
            cells.append(el("span.pays" if pays else "span.pays.nothing", str(pays)))
            told.insert(0, f"scores {pays}" if may_score else f"{who} could score {pays}")
        else:
            cells.append(el("span", "" if points is None else str(points)))
            told.append(f"{who} {'open' if points is None else points}")
    return el(
        "button.box.hinted" if hinted else "button.box",
        el("span.label", box.label, data_key=BOX_LETTERS[place]),
        *cells,
        tap=Pick(place) if offered else None,
        part=f"box {box.id}",
        aria_label=f"{box.label}: {', '.join(told)}",
        aria_pressed=box.id == cards.pick,
    )


def _top_sum(cards: Cards) -> Node:
    bonus = cards.game.rules.bonus
    label = el("span.label", f"Top, of {TOP_TARGET}" if bonus else "Top")
    cells = (
        el("span", unseen(f" {who} "), str(its.top), *_earned("bonus", its.bonus))
        for who, its in zip(cards.names, cards.game.cards, strict=True)
    )
    return el("p.box.sum", label, *cells, part="top sum")


def _extra(cards: Cards) -> Node:
    cells = (
        el("span", unseen(f" {who} "), str(its.extra))
        for who, its in zip(cards.names, cards.game.cards, strict=True)
    )
    return el("p.box.sum", el("span.label", "Extra"), *cells, part="extra")


def players(cards: Cards, about: Sequence[str], clock: Node | None) -> Node:
    """Each name and total. The clock stands with whoever is to move."""
    game, seats = cards.game, []
    for seat, (who, its) in enumerate(zip(cards.names, game.cards, strict=True)):
        moving = seat == game.seat and not game.over
        details = (clock if moving else None, *_earned("extra", its.extra), *about[seat : seat + 1])
        total = el("b", unseen(" total "), str(its.total))
        small = el("small", *(it for detail in details if detail for it in (" ", detail)))
        face = art.portrait(level) if (level := cards.bot_at(seat)) else None
        seats.append(el("li", face, name(who), total, small, aria_current=moving or None))
    return el(f"ol.players.seats-{len(seats)}", *seats, aria_label="Players", part="players")


def _earned(what: str, points: int) -> Iterator[Node]:
    if points:
        yield el("span.good", unseen(f" {what} "), f"+{points}")
