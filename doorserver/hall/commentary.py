"""What the game, and its bots, say about the play."""

from collections.abc import Iterator, Sequence

from doorserver.hall.state import MISSES_TO_FORFEIT, TableState
from doorserver.model.messages import Remark
from doorserver.model.players import Rating
from doorserver.model.seats import Bot, Seat
from doorserver.names import short
from doorserver.rules.events import Event, Hinted, Left, Scored, TimedOut
from doorserver.rules.game import Game
from doorserver.rules.rulesets import five_alike
from doorserver.solver.levels import LEVELS, Occasion

_NAME_CELLS = 16


def opening(state: TableState) -> tuple[Remark, ...]:
    seats, digest = state.setup.seats, state.setup.cup.hash
    greeter = next((seat for seat in seats if isinstance(seat, Bot) and not state.seq), None)
    return (
        *map(Remark, ("Dice sealed (? explains), with hash:", digest[:32], digest[32:])),
        *(_said(greeter, "start") if greeter else ()),
    )


def commentary(state: TableState, events: Sequence[Event]) -> Iterator[Remark]:
    game, seats = state.game, state.setup.seats
    for event in events:
        if isinstance(event, Scored):
            yield Remark(told(event, seats[event.seat].name, game))
            if five_alike(game.dice) or not event.points:
                yield from _said(seats[event.seat], "five_alike" if event.points else "zero")
        elif isinstance(event, Left | TimedOut | Hinted):
            yield Remark(told(event, seats[event.seat].name, game))
        game = game.apply(event)
        if isinstance(event, Left) and len(game.gone) == len(seats) - 1 and not game.over:
            yield Remark(f"{short(seats[game.seat].name, _NAME_CELLS)} has won, and may play on.")
    if game.over:
        for seat, place in zip(seats, game.places, strict=True):
            yield from _said(seat, "won" if place == 1 else "lost")


def told(event: Event, name: str, game: Game) -> str:
    """One sentence about an event that is about to happen to `game`."""
    name = short(name, _NAME_CELLS)
    match event:
        case Scored():
            extra = game.card.fill(event.box, game.dice).extra - game.card.extra
            more = f", and {extra} extra" if extra else ""
            return f"{name} took {event.points} in {game.rules.box(event.box).label}{more}."
        case TimedOut():
            return f"{name} timed out ({game.misses[event.seat] + 1} of {MISSES_TO_FORFEIT})."
        case Hinted():
            return f"{name} took a hint."
        case Left():
            return f"{name} {event.why}."
    kept = " ".join(str(event.dice[slot]) for slot in sorted(event.held))
    return f"{name} kept {kept} and rolled." if kept else f"{name} rolled."


def rating_remark(name: str, before: Rating, after: Rating) -> Remark:
    change = round(after.value) - round(before.value)
    rated = "provisionally rated" if after.provisional else "rated"
    return Remark(f"{short(name, _NAME_CELLS)} is {rated} {after.value:.0f} ({change:+}).")


def _said(seat: Seat, occasion: Occasion) -> Iterator[Remark]:
    if isinstance(seat, Bot):
        yield Remark(LEVELS[seat.level].remark(occasion), seat.name)
