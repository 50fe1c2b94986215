"""When a game, or one seat's part in it, is neither won nor lost."""

from collections.abc import Sequence
from enum import StrEnum

from doorserver.model.seats import Local, Seat
from doorserver.rules.game import Game


class Void(StrEnum):
    """These words are stored and exported."""

    NO = ""
    CALLED_OFF = "called off"
    ABANDONED = "abandoned"


def void_of_game(seats: Sequence[Seat], game: Game) -> Void:
    if len(seats) == 1 or not game.gone:
        return Void.NO
    if any(isinstance(seats[seat], Local) for seat in game.gone):
        return Void.ABANDONED  # one key resigns for everyone at that keyboard
    played = [it for seat, it in enumerate(seats) if seat not in game.idle]
    if len(played) < 2 or all(it.automatic for it in played) or (game.over and game.deserted):
        return Void.CALLED_OFF
    return Void.NO


def void_of_seat(seats: Sequence[Seat], game: Game, seat: int) -> Void:
    idle = len(seats) > 1 and seat in game.idle
    return void_of_game(seats, game) or (Void.CALLED_OFF if idle else Void.NO)
