"""One snapshot of the hall, shared by everyone in the lobby."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from attrs import frozen

from doorserver.hall.callers import Online
from doorserver.hall.context import Context
from doorserver.hall.offers import Offer, Offers
from doorserver.hall.table import Table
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
    target: Offer | Table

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
    def __init__(self, context: Context, online: Online, offers: Offers, tables: Tables) -> None:
        self._context, self._online, self._offers, self._tables = context, online, offers, tables
        self.topic = context.lobby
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
        for table in self._attended():
            game = table.state.game
            state = f"round {game.round}" + f", {table.watchers} watching" * bool(table.watchers)
            names = tuple(seat.name for seat in table.state.setup.seats)
            yield Listing(names, game.rules.id, state, table)

    def _attended(self) -> Iterator[Table]:
        return (table for table in self._tables.on_show.values() if table.present)

    async def load_wall(self) -> None:
        posts = await self._context.db.read(social.wall, 0, 0, WALL_LINES)
        self.wall = tuple(reversed(posts))
        self.topic.changed()

    def post(self, remark: Remark) -> None:
        self.wall = (*self.wall, remark)[-WALL_LINES:]
        self._context.write_later(social.write_on_wall, *remark)
        self.topic.changed()
