"""Who is on, and the one place in memory where each player's name is kept."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol
from weakref import WeakValueDictionary

from attrs import define, evolve

from doorserver.hall.context import Context
from doorserver.model.news import Remark
from doorserver.model.players import Changed, Player, Rating
from doorserver.store import players


class Connection(Protocol):
    """What the hall can do to a caller's connection."""

    def wake(self) -> None: ...
    def ring(self) -> None: ...
    def tell(self, notice: str, subject: str = "") -> None: ...
    def mention(self, notice: str, item: int = 0) -> None: ...
    def end(self, farewell: str) -> None: ...
    def cut_off(self, reason: str) -> None: ...


@define(eq=False)
class Presence:
    """A player as they are now. An id has one, from call to call, while anything refers to it."""

    player: Player
    ignored: frozenset[int] = frozenset()
    caller: "Caller | None" = None

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def away(self) -> bool:
        return self.caller is None or self.caller.away


@define(eq=False)
class Caller:
    """One call of a player who has logged in. Only this package changes it."""

    presence: Presence
    connection: Connection
    way: str  # such as "telnet"
    address: str  # empty for a caller who came through a board
    since: float
    doing: str = "lobby"
    away: bool = False  # their connection has gone quiet, and may yet come back

    @property
    def player(self) -> Player:
        return self.presence.player

    @property
    def whereabouts(self) -> str:
        return "away" if self.away else self.doing

    def hears(self, remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
        if not (ignored := self.presence.ignored):
            return remarks
        return tuple(remark for remark in remarks if remark.player not in ignored)


class Online(dict[int, Caller]):
    """The callers who are on, by player, in order of arrival. `follow` hears of changed players."""

    def __init__(self, context: Context, follow: Callable[[Changed], Awaitable[None]]) -> None:
        self._db, self._follow = context.db, follow
        self._known = WeakValueDictionary[int, Presence]()

    def presence_of(self, player: Player) -> Presence:
        return self._known.setdefault(player.id, Presence(player))

    def among(self, several: Iterable[int]) -> list[Caller]:
        return [self[player] for player in several if player in self]

    def hang_up(self, player: int, farewell: str) -> None:
        for caller in self.among([player]):
            caller.connection.end(farewell)

    def set_rating(self, player: int, rating: Rating) -> None:
        if known := self._known.get(player):
            known.player = evolve(known.player, rating=rating)

    async def reread(self, *several: int) -> None:
        """Take in a change that the store has made to these players' names, rights or seats."""
        changed = await self._db.read(players.by_ids, several)
        for player in filter(None, changed.values()):
            if known := self._known.get(player.id):
                own = known.player  # whose options may not be written yet
                known.player = evolve(player, options=own.options, last_call=own.last_call)
        await self._follow(changed)
