"""Who sits where."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence

from doorserver.names import tagged
from doorserver.solver.levels import LEVELS
from doorserver.store.players import Player
from doorserver.store.records import Seat, Sitter


def person(player: Player) -> Seat:
    return Seat(Sitter.PERSON, player.name, player.id, rating=str(player.rating))


def local(owner: Player, name: str) -> Seat:
    return Seat(Sitter.LOCAL, name, owner.id)


def bots(levels: Iterable[str]) -> list[Seat]:
    seats, seen = [], Counter[str]()
    for level in levels:
        seen[level] += 1
        name = LEVELS[level].name + (f" {seen[level]}" if seen[level] > 1 else "")
        seats.append(Seat(Sitter.BOT, tagged(name, "bot"), source=level))
    return seats


def drawn(seats: Sequence[Seat]) -> list[Seat]:
    return secrets.SystemRandom().sample(seats, len(seats))
