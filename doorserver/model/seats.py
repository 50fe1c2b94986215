"""Who can sit at a table.

A seat's `player` is whose keyboard plays it, or None for nobody's. Its `account` is whom its result
belongs to, and its `stream` says which of the seed's dice it draws.
"""

from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen


@frozen
class Person:
    """A caller, under their own name."""

    name: str
    player: int | None
    stream: int = 0
    rating: str = ""  # as shown; not stored with the game
    guest: bool = False
    automatic: ClassVar[bool] = False

    @property
    def account(self) -> int | None:
        return None if self.guest else self.player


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
