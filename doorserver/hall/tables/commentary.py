"""What the game, and its bots, say about the play."""

from collections.abc import Iterator, Sequence

from doorserver.hall.tables.state import MISSES_TO_FORFEIT, TableState
from doorserver.model.games import Bot, Seat, Void, void_of_game
from doorserver.model.names import short, short_apart
from doorserver.model.news import Remark
from doorserver.model.players import RATED_A_DAY
from doorserver.rules.game import Event, Game, Hinted, Left, Rolled, Scored, TimedOut
from doorserver.rules.rulesets import five_alike
from doorserver.solver.levels import LEVELS, Occasion
from doorserver.store.results import Outcome

_NAME_CELLS = 16
OVER_LIMIT = Remark(f"Not rated: the same two players get only {RATED_A_DAY} rated games a day.")


def opening(state: TableState) -> tuple[Remark, ...]:
    seats = state.setup.seats
    bots = [seat for seat in seats if isinstance(seat, Bot)]
    greeting = _bot_remarks(bots[0], "start") if bots and state.seq == 0 else ()
    return *greeting, *_how_it_stands(seats, _names(seats), state.game)


def commentary(state: TableState, events: Sequence[Event]) -> Iterator[Remark]:
    game, seats = state.game, state.setup.seats
    if all(isinstance(event, Rolled) for event in events):
        return
    names = _names(seats)
    for event in events:
        before, game = game, game.apply(event)
        if isinstance(event, Left):
            yield from _leaving(event, seats, names, before, game)
        elif not isinstance(event, Rolled):
            yield Remark(told(event, names[event.seat], before))
        if isinstance(event, Scored) and (five_alike(before.dice) or not event.points):
            yield from _bot_remarks(seats[event.seat], "five_alike" if event.points else "zero")
    if game.over and not void_of_game(seats, game):
        for seat, place in zip(seats, game.places, strict=True):
            yield from _bot_remarks(seat, "won" if place == 1 else "lost")


def _leaving(
    left: Left, seats: Sequence[Seat], names: Sequence[str], before: Game, game: Game
) -> Iterator[Remark]:
    if void_of_game(seats, before):
        return  # there is nothing left to resign
    if left.why == "resigned" and len(seats) == len(game.gone) > 1:
        yield Remark(f"{names[left.seat]} stopped there.")
    elif void_of_game(seats, game) is not Void.ABANDONED:  # which one key does for every name
        yield Remark(told(left, names[left.seat], before))
    yield from _how_it_stands(seats, names, game)


def _how_it_stands(seats: Sequence[Seat], names: Sequence[str], game: Game) -> Iterator[Remark]:
    if void := void_of_game(seats, game):
        yield Remark(f"The game is {void}, and counts as neither won nor lost.")
    elif 0 < len(game.gone) == len(seats) - 1 and not game.over:
        yield Remark(f"{names[game.seat]} has won, and may play on.")


def told(event: Event, name: str, game: Game) -> str:
    """One sentence about an event that is about to happen to `game`."""
    name = short(name, _NAME_CELLS)
    match event:
        case Scored():
            extra = game.card.fill(event.box, game.dice).extra - game.card.extra
            more = f", and {extra} extra" if extra else ""
            return f"{name} took {event.points} in {game.rules.box(event.box).label}{more}."
        case TimedOut() if len(game.cards) == 1:  # in an event, where that forfeits nothing
            return f"{name} timed out."
        case TimedOut():
            return f"{name} timed out ({game.misses[event.seat] + 1} of {MISSES_TO_FORFEIT})."
        case Hinted():
            return f"{name} took a hint."
        case Left():
            return f"{name} {event.why}."
    kept = " ".join(str(event.dice[slot]) for slot in sorted(event.held))
    return f"{name} kept {kept} and rolled." if kept else f"{name} rolled."


def rating_remarks(seats: Sequence[Seat], outcome: Outcome) -> Iterator[Remark]:
    if outcome.over_limit:
        yield OVER_LIMIT
    for seat, name in zip(seats, _names(seats), strict=True):
        if change := outcome.ratings.get(seat.account or 0):
            rated = "provisionally rated" if change.after.provisional else "rated"
            yield Remark(f"{name} is {rated} {change.after.value:.0f} ({change.points:+}).")


def _names(seats: Sequence[Seat]) -> list[str]:
    return short_apart([seat.name for seat in seats], _NAME_CELLS)


def _bot_remarks(seat: Seat, occasion: Occasion) -> Iterator[Remark]:
    if isinstance(seat, Bot):
        yield Remark(LEVELS[seat.level].remark(occasion), seat.name)
