"""A table that waits for players."""

import asyncio
from itertools import count

from attrs import Factory, define, evolve

from doorserver.clock import Timer
from doorserver.hall.callers import Caller
from doorserver.hall.muster import Muster
from doorserver.hall.table import Table
from doorserver.hall.topics import Topic
from doorserver.model.games import Terms
from doorserver.model.players import Player
from doorserver.names import short

_numbers = count(1)


@define(eq=False)
class Offer:
    terms: Terms
    size: int
    members: list[Player] = Factory(list)
    bots: list[str] = Factory(list)  # levels
    guests: bool = True  # may join
    invited: tuple[Player, ...] = ()  # if there are any, nobody else may join
    id: str = Factory(lambda: str(next(_numbers)))
    topic: Topic = Factory(Topic)
    expiry: Timer | None = None
    starting: asyncio.Task[Table] | None = None  # once it is full, and all are there
    closed: str = ""  # why it never will be
    elsewhere: set[Caller] = Factory(set)  # members who keep their seat from another screen
    muster: Muster | None = None  # while it is full, and waits for those
    late: list[Caller] = Factory(list)  # who have lost their seat to a muster
    hailed: bool = False  # it has had its turn to be told to everyone

    @property
    def taken(self) -> int:
        return len(self.members) + len(self.bots)

    @property
    def full(self) -> bool:
        return self.taken >= self.size

    @property
    def terms_so_far(self) -> Terms:
        """As they would be with those who are seated: a guest or a bot leaves a game unrated."""
        has_no_account = bool(self.bots) or any(player.guest for player in self.members)
        return evolve(self.terms, rated=False) if has_no_account else self.terms

    @property
    def is_open(self) -> bool:
        """Whether it waits for anyone."""
        return not (self.invited or self.full or self.closed)

    @property
    def challenger(self) -> int:
        return self.members[0].id

    @property
    def wording(self) -> str:
        wish = "wants a rematch" if self.terms.sheet else "challenges you to a game"
        return f"{short(self.members[0].name, 20)} {self.terms.mode.captioned(wish)}."

    def arrival(self, reader: Player) -> str:
        """That it is full, as one of its members is told."""
        others = [player for player in self.members if player.id != reader.id]
        return (
            f"{short(others[0].name, 16)} is here." if len(others) == 1 else "Your table is full."
        )

    def settled(self) -> bool:
        return bool(self.starting or self.closed)

    def admits(self, player: Player) -> bool:
        if self.invited:
            return any(player.id == invited.id for invited in self.invited)
        return self.guests or not player.guest
