"""A caller who has logged in, as the hall knows them."""

from collections.abc import Callable, Sequence
from typing import Protocol

from attrs import Factory, define

from doorserver.model.games import Terms
from doorserver.model.messages import Challenge, NewsItem, Remark
from doorserver.model.players import Player


class Connection(Protocol):
    """What the hall can do to a caller's connection."""

    def wake(self) -> None: ...
    def ring(self) -> None: ...
    def tell(self, notice: str) -> None: ...
    def end(self, farewell: str) -> None: ...


class Invitation(Protocol):
    @property
    def wording(self) -> str: ...
    @property
    def terms(self) -> Terms: ...


@define(eq=False)
class Caller:
    player: Player
    connection: Connection
    way: str  # such as "telnet"
    address: str  # empty for a caller who came through a board
    since: float
    doing: str = "lobby"
    invitations: list[Invitation] = Factory(list)  # not yet answered, the newest first
    challenges: Sequence[Challenge] = ()  # by post, to this caller
    challenged: dict[int, str] = Factory(dict)  # by post, and yet to answer: each name, by id
    news: tuple[NewsItem, ...] = ()  # unread when this call began, or newer; the newest first
    news_read: int = 0  # the newest item that the lobby has shown
    ignored: frozenset[int] = frozenset()

    def hears(self, remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
        if not self.ignored:
            return remarks
        return tuple(remark for remark in remarks if remark.player not in self.ignored)

    def invite(self, invitation: Invitation) -> None:
        self.invitations.insert(0, invitation)
        self.connection.ring()
        self.connection.tell("")  # a notice would cover it

    def withdraw(self, wanted: Callable[[Invitation], bool]) -> None:
        self.invitations = [it for it in self.invitations if not wanted(it)]
        self.connection.wake()


Online = dict[int, Caller]  # by player, in order of arrival
