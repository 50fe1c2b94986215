"""Holding dice and picking a box, which cost nothing and can be undone.

Each function raises Refused, with the reason, if the game does not allow it.
"""

from doorserver.errors import Refused
from doorserver.pages.actions import RELEASE_ALL, Action, Hold, HoldFace, Marks, Pick, Step
from doorserver.rules.events import NONE_HELD, Held
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Dice


def is_a_mark(action: Action | None) -> bool:
    return isinstance(action, Marks | Hold | HoldFace | Pick | Step) or action == RELEASE_ALL


def marked(game: Game, marks: Marks, action: Action) -> Marks:
    """The marks after an action for which `is_a_mark` holds. To hold a die drops the pick."""
    match action:
        case Marks(_, pick):
            if pick:
                game.points_for(pick)
            return action
        case Pick(place):
            box = game.rules.boxes[place].id if place < len(game.rules.boxes) else ""
            game.points_for(box)
            return Marks(marks.held, box)
        case Step(by):
            return Marks(marks.held, _box_beyond(game, marks.pick, by))
    _check_holding(game)
    match action:
        case Hold(slot):
            return Marks(marks.held ^ {slot})
        case HoldFace(face):
            return Marks(_with_one_more(game.dice, marks.held, face))
    return Marks(NONE_HELD)


def keeping(game: Game, faces: tuple[int, ...]) -> Marks:
    """Hold just one die for each of these faces."""
    if faces:
        _check_holding(game)
    slots: set[int] = set()
    for face in set(faces):
        alike = [slot for slot, shown in enumerate(game.dice) if shown == face]
        if len(alike) < faces.count(face):
            raise Refused(_too_few(len(alike), face))
        slots.update(alike[: faces.count(face)])
    return Marks(frozenset(slots))


def _check_holding(game: Game) -> None:
    if not game.dice:
        raise Refused("Roll first.")
    if not game.rolls_left:
        raise Refused("No rolls left: pick a box.")


def _with_one_more(dice: Dice, held: Held, face: int) -> Held:
    """One more die with this face; or, if all of them are held, none."""
    slots = frozenset(slot for slot, shown in enumerate(dice) if shown == face)
    if not slots:
        raise Refused(_too_few(0, face))
    free = slots - held
    return held | {min(free)} if free else held - slots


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
