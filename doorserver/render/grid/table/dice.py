"""The dice: red where they are rolled, white in the tray when held."""

import random
from functools import cache

from doorserver.pages.actions import Hold
from doorserver.pages.table import Cards
from doorserver.render.art.dice import UNROLLED, large_die
from doorserver.rules.events import NONE_HELD, Held
from doorserver.rules.rulesets import DICE, FACES, Dice
from doorserver.term.frame import Canvas, Pane
from doorserver.term.look import Look
from doorserver.term.recent import recent
from doorserver.term.style import BLACK, BLUE, GREEN, LIGHT_CYAN, YELLOW, on

SIDE_X, SIDE_WIDTH = 40, 39
TRAY_ROW = 11


@recent(4096)
def dice_panes(
    dice: Dice,
    held: Held,
    look: Look,
    order: tuple[int, ...] | None = None,
    marked: Held = NONE_HELD,
) -> tuple[Pane, ...]:
    """If they are shown in an `order` of slots, each is labelled with its face."""
    faces, panes = dice or (0,) * DICE, []
    for place, slot in enumerate(order or range(DICE)):
        label = str(faces[slot] or " ") if order else str(slot + 1)
        label = f">{label}<" if slot in marked else label
        panes.append(_die(place, slot, faces[slot], slot in held, look.painted, label))
    return (*panes, _tray())


def slots_in_order(cards: Cards) -> tuple[int, ...]:
    """While they tumble, only the held ones are in order, so that no place gives a face away."""
    game = cards.game
    known = game.held if cards.tumbling else range(len(game.dice))
    return tuple(sorted(range(DICE), key=lambda slot: game.dice[slot] if slot in known else 7))


def faces_shown(cards: Cards) -> Dice:
    game = cards.game
    if not cards.tumbling:
        return game.dice
    return tuple(
        face if slot in game.held else random.choice(FACES) for slot, face in enumerate(game.dice)
    )


@cache
def _die(place: int, slot: int, face: int, held: bool, painted: bool, label: str) -> Pane:
    column = Canvas(SIDE_X + 8 * place, 2, 7, 9)
    drawn = large_die(face, held, painted, UNROLLED[place])
    column.stamp(0, column.height - len(drawn) if held else 0, drawn)
    column.put(3 - len(label) // 2, 4, BLACK | on(GREEN) if len(label) > 1 else YELLOW, label)
    return column.clickable(Hold(slot)).pane()


@cache
def _tray() -> Pane:
    tray = Canvas(SIDE_X, TRAY_ROW, SIDE_WIDTH, 1)
    tray.put(0, 0, BLUE, f"└{'─' * (SIDE_WIDTH - 2)}┘")
    tray.centre(0, LIGHT_CYAN, " held ")
    return tray.pane()
