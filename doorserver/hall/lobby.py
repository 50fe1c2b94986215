"""One snapshot of the hall, shared by everyone in the lobby."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from attrs import frozen

from doorserver.hall.callers import Online
from doorserver.hall.house import House
from doorserver.hall.offers import Offer, Offers
from doorserver.hall.room import Room
from doorserver.hall.tables import Tables
from doorserver.model.messages import Remark
from doorserver.store import social

SHOWN = 12  # of each list
WALL_LINES = 30


class Listing(NamedTuple):
    """A table that may be joined or watched."""

    names: tuple[str, ...]
    rules: str
    state: str
    target: Offer | Room

    @property
    def open(self) -> bool:
        return isinstance(self.target, Offer)


@frozen(eq=False)
class Snapshot:
    tables: tuple[Listing, ...]
    table_count: int
    online: tuple[tuple[str, str], ...]  # name and doing, the latest arrival first
    online_count: int
    wall: tuple[Remark, ...]


class Lobby:
    def __init__(self, house: House, online: Online, offers: Offers, tables: Tables) -> None:
        self._house, self._online, self._offers, self._tables = house, online, offers, tables
        self.topic = house.lobby
        self.wall: tuple[Remark, ...] = ()
        self._snapshot = Snapshot((), 0, (), 0, ())
        self._edition = -1

    @property
    def snapshot(self) -> Snapshot:
        if self._edition != self.topic.edition:
            self._edition = self.topic.edition
            callers = islice(reversed(self._online.values()), SHOWN)
            self._snapshot = Snapshot(
                tuple(islice(self.listings(), SHOWN)),
                sum(1 for _ in self._offers) + sum(1 for _ in self._attended()),
                tuple((caller.player.name, caller.doing) for caller in callers),
                len(self._online),
                self.wall,
            )
        return self._snapshot

    def listings(self) -> Iterator[Listing]:
        for offer in self._offers:
            names = tuple(player.name for player in offer.members)
            yield Listing(
                names, offer.terms.rules.id, f"{offer.taken} of {offer.size}, waiting", offer
            )
        for room in self._attended():
            game = room.table.game
            state = f"round {game.round}" + f", {room.watchers} watching" * bool(room.watchers)
            names = tuple(seat.name for seat in room.table.setup.seats)
            yield Listing(names, game.rules.id, state, room)

    def _attended(self) -> Iterator[Room]:
        return (room for room in self._tables.on_show.values() if room.present)

    async def load_wall(self) -> None:
        posts = await self._house.db.read(social.wall, 0, 0, WALL_LINES)
        self.wall = tuple(reversed(posts))
        self.topic.changed()

    def post(self, remark: Remark) -> None:
        self.wall = (*self.wall, remark)[-WALL_LINES:]
        self._house.jot(social.write_on_wall, *remark)
        self.topic.changed()
