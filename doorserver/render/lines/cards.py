"""Score cards in words: the totals, a whole card, the best boxes, and what is held or picked."""

from doorserver.pages.table import BOX_LETTERS, Cards, TableBody
from doorserver.render.lines.said import Said, Script, listed
from doorserver.render.phrases import bonus_or_pace, spaced
from doorserver.rules.game import Game
from doorserver.rules.rulesets import TOP_TARGET

_BEST, _OPEN = 3, 5  # boxes that a roll names: those that pay, or else any


def totals(cards: Cards) -> str:
    """The caller's own first."""
    seats = sorted(range(len(cards.names)), key=lambda seat: seat != cards.own)
    names = [cards.names[seat] for seat in seats]
    names[0] = f"{names[0]} has" if cards.own is None else "You have"
    points = (cards.game.cards[seat].total for seat in seats)
    return listed(f"{name} {total}" for name, total in zip(names, points, strict=True)) + "."


def best_boxes(game: Game) -> str:
    paying = sorted((it for it in game.options.items() if it[1]), key=lambda it: -it[1])
    named = [f"{game.rules.box(box).label} {points}" for box, points in paying[:_BEST]]
    if named:
        return f"Pays most: {listed(named)}."
    still_open = [game.rules.box(box).label for box in game.options]
    more = f", and {len(still_open) - _OPEN} more" if len(still_open) > _OPEN else ""
    return f"Nothing pays. Open: {listed(still_open[:_OPEN])}{more}."


def card(cards: Cards, seat: int) -> list[str]:
    """The open boxes come first, with their letters and what the dice would pay in them."""
    game = cards.game
    it, rules = game.cards[seat], game.rules
    pays = game.options if seat == game.seat and not game.over else {}
    still_open, filled = [], []
    for letter, box, points in zip(BOX_LETTERS, rules.boxes, it.points, strict=False):
        if points is not None:
            filled.append(f"{box.label} {points}")
        elif box.id in pays:
            still_open.append(f"{letter} {box.label} {pays[box.id]}")
        else:
            still_open.append(f"{letter} {box.label}")
    lines = ["Your card." if seat == cards.own else f"The card of {cards.names[seat]}."]
    if still_open:
        lines.append(f"Open{', and what each pays' if pays else ''}: {listed(still_open)}.")
    if filled:
        lines.append(f"Filled: {listed(filled)}.")
    sums = [f"Top sum {it.top}, of {TOP_TARGET} for the bonus."] if rules.bonus else []
    if rules.bonus and it.bonus_is_open and it.pace:
        sums.append(f"That is {bonus_or_pace(it, briefly=False)}.")
    earned = {"Bonus": it.bonus, "Extra": it.extra}
    sums += [f"{name} {points}." for name, points in earned.items() if points]
    return [*lines, " ".join([*sums, f"Total {it.total}."])]


def holds_and_pick(body: TableBody) -> Script:
    cards, game = body.cards, body.cards.game
    if not game.rolls_left:
        yield Said("Score a box.", topic=(game.seat, game.card.filled, "last"))
    else:
        yield Said(still_held(body), topic=(game.rolls, body.held))
    if cards.pick:
        label, points = game.rules.box(cards.pick).label, game.options[cards.pick]
        yield Said(f"Picked {label}, for {points}. Type score to take it.")


def still_held(body: TableBody) -> str:
    game = body.cards.game
    faces = spaced(sorted(game.dice[slot] for slot in body.held))
    return f"Holding {faces}." if body.held and game.rolls_left else ""
