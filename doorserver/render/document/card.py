"""The score cards, as one button for each box, with every player's points on it.

With three or four players, the page shows one seat's points at a time.
"""

from collections.abc import Sequence

from doorserver.model.names import headings
from doorserver.pages.actions import Pick
from doorserver.pages.table import BOX_LETTERS, HURRY_SECONDS, Cards
from doorserver.render.document import parts
from doorserver.render.document.elements import Child, Node, el, place_of, with_parts
from doorserver.render.document.parts import name, unseen
from doorserver.render.phrases import bonus_or_pace, clock_face, sum_labels
from doorserver.render.rendering import Memo
from doorserver.rules.card import Card
from doorserver.rules.rulesets import TOP_BOXES, Box, Ruleset
from doorserver.term.frame import recent

_HEADING_CELLS, _SIDE_BY_SIDE = 4, 2
_Seats = tuple[int | None, int]  # the caller's own, and the one to show until they ask for another


def shows_one_card(names: Sequence[str]) -> bool:
    return len(names) > _SIDE_BY_SIDE


def card(cards: Cards, may_score: bool, hinted: str | None, memo: Memo) -> Node:
    """The card, in two halves side by side. The top boxes and their sum begin the first."""
    game, pays, names = cards.game, cards.pays, cards.names
    last = ("",) * len(names) if game.over else game.last_boxes
    usual = game.seat if may_score or cards.own is None else cards.own
    filled = zip(game.rules.boxes, *(card.points for card in game.cards), strict=True)
    whole = memo(_halves, names, game.cards, game.over, (cards.own, usual), memo)
    rows = []
    for place, (box, *points) in enumerate(filled):
        offer = (game.seat, pays[box.id], may_score) if box.id in pays else None
        is_last = tuple([last_box == box.id for last_box in last])
        marks = box.id == cards.pick, box.id == hinted, is_last
        rows.append(_box(game.rules, place, names, tuple(points), offer, *marks))
    return with_parts(whole, rows)


def _halves(
    names: Sequence[str], cards: Sequence[Card], over: bool, seats: _Seats, memo: Memo
) -> Node:
    """The card with its sums, and with only the places of its boxes."""
    rules = cards[0].rules
    top, bonus, extra, _ = sum_labels(rules, briefly=False)
    briefly = len(names) == _SIDE_BY_SIDE
    sums = [(str(card.top), _bonus(card, briefly) if rules.bonus else None) for card in cards]
    label = top, el("small", f" {bonus}") if rules.bonus else None
    rows = [memo(_sum, label, names, sums, "top sum")]
    if has_extra := over and any(card.extra for card in cards):  # until then it is by each name
        rows.append(_sum((extra,), names, [(str(card.extra),) for card in cards], "extra"))
    return with_parts(memo(_places, rules, names, has_extra, seats), rows)


def _places(rules: Ruleset, names: Sequence[str], has_extra: bool, seats: _Seats) -> Node:
    own, usual = seats
    parts = [f"box {box.id}" for box in rules.boxes] + ["extra"] * has_extra
    parts.insert(TOP_BOXES, "top sum")
    rows, middle = list(map(place_of, parts)), (len(parts) + 1) // 2
    heads = None
    if len(names) == _SIDE_BY_SIDE:
        labels = ["Them", "You"] if own else ["You", "Them"]
        if own is None:
            labels = [*headings(names, _HEADING_CELLS)[0]]
        heads = el("p.heads", *map(name, labels), aria_hidden=True)
    halves = (el("div", heads, *half) for half in (rows[:middle], rows[middle:]))
    title = el("h2.unseen", "Score card")
    kind = f"section.card.seats-{len(names)}.rows-{middle}"
    return el(kind, title, *halves, data_usual=usual, part="card")


@recent(32768)
def _box(
    rules: Ruleset,
    place: int,
    names: Sequence[str],
    filled: Sequence[int | None],
    offer: tuple[int, int, bool] | None,
    picked: bool,
    hinted: bool,
    last: Sequence[bool],
) -> Node:
    """One box. An `offer` is the seat to move, its points, and whether it is the caller's."""
    box = rules.boxes[place]
    mover, pays, may_score = offer or (None, 0, False)
    cells: list[Node] = []
    told: list[str] = []
    for seat, (who, points) in enumerate(zip(names, filled, strict=True)):
        if seat == mover:
            kind = "span.pays" if pays else "span.pays.nothing"
            cells.append(el(kind, str(pays)))
            told.insert(0, f"scores {pays}" if may_score else f"{who} could score {pays}")
        else:
            kind = "span.last" if last[seat] else "span"
            cells.append(el(kind, "" if points is None else str(points)))
            told.append(f"{who} {'open' if points is None else points}")
    label = el(
        "span.label.top" if place < TOP_BOXES else "span.label",
        box.on_card,
        data_key=BOX_LETTERS[place],
        data_box=_picture(box),
        aria_hidden=True,
        part=f"label {box.id}",  # which is then sent once, and not at every roll
    )
    return el(
        "button.box.hinted" if hinted else "button.box",
        label,
        el("i", *cells, aria_hidden=True),
        unseen(f"{box.label}: {', '.join(told)}"),
        tap=Pick(place) if may_score else None,
        part=f"box {box.id}",
        tabindex=None if may_score else -1,
        aria_pressed=picked,
    )


def _picture(box: Box) -> str:
    """The name of a box's picture. A small straight is any run of four, or else only 1-2-3-4-5."""
    return "four_in_a_run" if box.id == "small_straight" and box.score((1, 1, 2, 3, 4)) else box.id


def _bonus(card: Card, briefly: bool) -> Node | None:
    if card.bonus or not card.bonus_is_open:
        return _earned("bonus", card.bonus)
    pace = bonus_or_pace(card, briefly)
    return el("small", unseen(" against the pace for the bonus, "), pace) if pace else None


def _sum(
    label: Sequence[Child], names: Sequence[str], figures: Sequence[Sequence[Child]], part: str
) -> Node:
    cells = (el("span", unseen(f" {who} "), *own) for who, own in zip(names, figures, strict=True))
    return el("p.box.sum", el("span.label", *label), el("i", *cells), part=part)


def players(
    names: Sequence[str],
    cards: Sequence[Card],
    mover: int | None,
    bots: Sequence[str | None],
    about: Sequence[str] = (),
    seconds: int | None = None,
) -> Node:
    """Each name and total. The clock stands with whoever is to move."""
    seats = []
    for seat, (who, card) in enumerate(zip(names, cards, strict=True)):
        timer = clock(seconds) if seat == mover else None
        details = timer, _earned("extra", card.extra), *about[seat : seat + 1]
        total = el("b", unseen(" total "), str(card.total))
        small = el("small", *(child for detail in details if detail for child in (" ", detail)))
        inside = parts.portrait(bots[seat]) if bots else None, name(who), total, small
        if shows_one_card(names):
            tile = el("button", *inside, unseen(", show card"), data_does="show", data_seat=seat)
        else:
            tile = el("div", *inside)
        seats.append(el("li", tile, aria_current=seat == mover or None))
    return el(f"ol.players.seats-{len(seats)}", *seats, aria_label="Players", part="players")


def clock(seconds: int | None) -> Node | None:
    if seconds is None:
        return None
    kind = "span.clock.bad" if seconds <= HURRY_SECONDS else "span.clock"
    return el(kind, clock_face(seconds), role="timer")


def _earned(what: str, points: int) -> Node | None:
    return el("span.good", unseen(f" {what} "), f"+{points}") if points else None
