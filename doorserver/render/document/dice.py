"""The dice: red where they are rolled, and white when held."""

from doorserver.pages.actions import Hold
from doorserver.pages.table import TableBody
from doorserver.render.art.dice import UNROLLED
from doorserver.render.document.nodes import Node, el
from doorserver.render.document.parts import die
from doorserver.render.grid.table.dice import slots_in_order
from doorserver.rules.rulesets import DICE


def dice(body: TableBody) -> Node:
    """A die that tumbles is sent with no face."""
    cards, game = body.cards, body.cards.game
    known = game.held if cards.tumbling else range(len(game.dice))
    faces = {slot: game.dice[slot] for slot in known}
    slots = slots_in_order(cards) if cards.by_face else range(DICE)
    buttons = (_die(body, place, slot, faces.get(slot, 0)) for place, slot in enumerate(slots))
    return el("div.dice", *buttons, role="group", aria_label="Dice", part="dice")


def _die(body: TableBody, place: int, slot: int, face: int) -> Node:
    if face:
        shown, words = die(face), str(face)
    elif body.cards.tumbling:
        shown, words = el("span.face.tumbling"), "rolling"
    else:
        shown, words = el("span.face", UNROLLED[place]), "not rolled"
    return el(
        "button.die.hinted" if body.best and slot in body.best.keep else "button.die",
        shown,
        tap=Hold(slot) if body.turn and body.turn.may_release else None,
        key=f"die {slot}",
        aria_label=f"Die {place + 1}: {words}",
        aria_pressed=slot in body.held,
        data_sets=slot not in body.held,
    )
