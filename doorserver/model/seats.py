"""Who can sit at a table.

A seat's `player` is whose keyboard plays it: below 0 for a guest, and None for nobody's. Its
`account` is whom its result belongs to, and its `stream` says which of the seed's dice it draws.
"""

from collections.abc import Iterable
from typing import ClassVar

from attrs import evolve, frozen

from doorserver.model.players import Player


@frozen
class Person:
    """A caller, under their own name."""

    name: str
    player: int | None
    stream: int = 0
    rating: str = ""  # as shown; not stored with the game
    automatic: ClassVar[bool] = False

    @property
    def account(self) -> int | None:
        return self.player if self.player and self.player > 0 else None


@frozen
class Local:
    """A name typed at a caller's keyboard."""

    name: str
    player: int | None
    stream: int = 0
    account: ClassVar[None] = None
    automatic: ClassVar[bool] = False


@frozen
class Bot:
    name: str
    level: str
    stream: int = 0
    player: ClassVar[None] = None
    account: ClassVar[None] = None
    automatic: ClassVar[bool] = True


@frozen
class Ghost:
    """A seat of a finished game, played again."""

    name: str
    game: str
    seat: int
    stream: int = 0
    player: ClassVar[None] = None
    account: ClassVar[None] = None
    automatic: ClassVar[bool] = True


Seat = Person | Local | Bot | Ghost


def players_in(seats: Iterable[Seat]) -> set[int]:
    return {seat.player for seat in seats if seat.player}


def taken_over(seat: Seat, guest: Player, player: Player) -> Seat:
    """As it is once that guest has become this player. A name typed for a hot seat stays."""
    if not isinstance(seat, Person | Local) or seat.player != guest.id:
        return seat
    name = player.name if seat.name == guest.name else seat.name
    return evolve(seat, player=player.id, name=name)
