"""Which dice or box a key means. Each raises Refused, with the reason, if it means none."""

from doorserver.errors import Refused
from doorserver.rules.events import Held
from doorserver.rules.game import Game
from doorserver.rules.rulesets import Dice


def with_faces(dice: Dice, faces: tuple[int, ...]) -> Held:
    """One die for each of these faces."""
    slots: set[int] = set()
    for face in set(faces):
        alike = [slot for slot, it in enumerate(dice) if it == face]
        if dice and len(alike) < faces.count(face):
            raise Refused(_too_few(len(alike), face))
        slots.update(alike[: faces.count(face)])
    return frozenset(slots)


def with_one_more(dice: Dice, held: Held, face: int) -> Held:
    """One more die with this face; or, if all of them are held, none."""
    slots = frozenset(slot for slot, it in enumerate(dice) if it == face)
    if dice and not slots:
        raise Refused(_too_few(0, face))
    free = slots - held
    return held | {min(free)} if free else held - slots


def box_at(game: Game, place: int) -> str:
    boxes = game.rules.boxes
    return boxes[place].id if place < len(boxes) else ""


def box_beyond(game: Game, pick: str, step: int) -> str:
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
