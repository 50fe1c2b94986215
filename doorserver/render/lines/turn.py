"""What a player has held and picked in their own turn."""

from doorserver.pages.table import TableBody
from doorserver.render.lines.said import Said, Script
from doorserver.render.phrases import spaced


def holds_and_pick(body: TableBody, before: TableBody | None) -> Script:
    cards, game = body.cards, body.cards.game
    if not game.rolls_left:
        yield Said("Score a box.", topic=(game.seat, game.card.filled, "last"))
    elif before is None or before.cards.game.rolls != game.rolls:
        yield Said(still_held(body))
    elif before.held != body.held:
        yield Said(_holding(body), topic=body.held)
    if cards.pick:
        label, points = game.rules.box(cards.pick).label, game.options[cards.pick]
        yield Said(f"Picked {label}, for {points}. Type score to take it.")


def _holding(body: TableBody) -> str:
    dice, slots = body.cards.game.dice, sorted(body.held)
    if not slots:
        return "Holding nothing."
    if body.cards.by_face:
        return f"Holding {_faces(body)}."
    places = f"{'die' if len(slots) == 1 else 'dice'} {spaced(slot + 1 for slot in slots)}"
    return f"Holding {places}, showing {spaced(dice[slot] for slot in slots)}."


def still_held(body: TableBody) -> str:
    return f"Holding {_faces(body)}." if body.held and body.cards.game.rolls_left else ""


def _faces(body: TableBody) -> str:
    return spaced(sorted(body.cards.game.dice[slot] for slot in body.held))
