"""Who sits where."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence

from doorserver.model.players import Player
from doorserver.model.seats import Bot, Local, Person, Seat
from doorserver.names import tagged
from doorserver.solver.levels import LEVELS


def person(player: Player) -> Seat:
    return Person(player.name, player.id, rating=str(player.rating))


def local(owner: Player, name: str) -> Seat:
    return Local(name, owner.id)


def bots(levels: Iterable[str]) -> list[Seat]:
    seats: list[Seat] = []
    seen = Counter[str]()
    for level in levels:
        seen[level] += 1
        name = LEVELS[level].name + (f" {seen[level]}" if seen[level] > 1 else "")
        seats.append(Bot(tagged(name, "bot"), level))
    return seats


def drawn(seats: Sequence[Seat]) -> list[Seat]:
    return secrets.SystemRandom().sample(seats, len(seats))
