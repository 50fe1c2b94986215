"""Holding dice and picking a box, which cost nothing and can be undone.

Each function raises Refused, with the reason, if the game does not allow it.
"""

from collections import Counter
from functools import lru_cache

from doorserver.errors import Refused
from doorserver.pages.actions import RELEASE_ALL, Action, Hold, Marks, Pick, Refusal, Step
from doorserver.rules.events import NONE_HELD, Held
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Dice

_MARKS = (Marks, Hold, Pick, Step, Refusal)


def is_a_mark(action: Action | None) -> bool:
    return isinstance(action, _MARKS) or action == RELEASE_ALL


def marked(game: Game, marks: Marks, action: Action) -> Marks:
    """The marks after an action for which `is_a_mark` holds. To hold a die drops the pick."""
    match action:
        case Marks(_, pick):
            if pick:
                game.points_for(pick)
            return action
        case Refusal(reason):
            raise Refused(reason)
        case Pick(place):
            box = game.rules.boxes[place].id
            game.points_for(box)
            return Marks(marks.held, box)
        case Step(by):
            return Marks(marks.held, _box_beyond(game, marks.pick, by))
    check_holding(game)
    return Marks(marks.held ^ {action.slot} if isinstance(action, Hold) else NONE_HELD)


@lru_cache(4096)
def held_after(digits: str, held: Held, names: Dice) -> Held:
    """`names` has each die's digit. A digit holds one more such die, or else releases them all.

    A list with every held die in it is the dice to keep, and so is one that begins with 0.
    """
    typed = [int(digit) for digit in digits.removeprefix("0")]
    if digits.startswith("0") or Counter(names[slot] for slot in held) <= Counter(typed):
        held = NONE_HELD
    for digit in typed:
        slots = frozenset(slot for slot, name in enumerate(names) if name == digit)
        if not slots:
            raise Refused(_too_few(0, digit))
        held = held | {min(slots - held)} if slots - held else held - slots
    return held


def keeping(game: Game, faces: tuple[int, ...]) -> Marks:
    """Hold just one die for each of these faces."""
    if faces:
        check_holding(game)
    for face in faces:
        if game.dice.count(face) < faces.count(face):
            raise Refused(_too_few(game.dice.count(face), face))
    return Marks(held_after("".join(map(str, faces)), NONE_HELD, game.dice))


def check_holding(game: Game) -> None:
    if not game.dice:
        raise Refused("Roll first.")
    if not game.rolls_left:
        raise Refused("No rolls left: pick a box.")


def _box_beyond(game: Game, pick: str, step: int) -> str:
    """The next legal one, or the last."""
    legal = list(game.options)
    if not legal:
        raise Refused("Roll first.")
    at = legal.index(pick) + step if pick in legal else min(step, 0)
    return legal[at % len(legal)]


def _too_few(count: int, face: int) -> str:
    if not count:
        return f"No die shows {face}."
    return f"Only one die shows {face}." if count == 1 else f"Only {count} dice show {face}."
