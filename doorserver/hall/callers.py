"""A caller who has logged in, as the hall knows them."""

from collections.abc import Callable
from typing import Protocol

from attrs import Factory, define

from doorserver.store.players import Player


class Line(Protocol):
    """What the hall can do to a caller's connection."""

    def wake(self) -> None: ...
    def ring(self) -> None: ...
    def tell(self, notice: str) -> None: ...
    def end(self, farewell: str) -> None: ...


class Invitation(Protocol):
    @property
    def wording(self) -> str: ...


@define(eq=False)
class Caller:
    player: Player
    line: Line
    way: str  # such as "telnet"
    address: str  # empty for a caller who came through a board
    since: float
    doing: str = "lobby"
    invitations: list[Invitation] = Factory(list)  # not yet answered, the oldest first

    def invite(self, invitation: Invitation) -> None:
        self.invitations.append(invitation)
        self.line.ring()
        self.line.wake()

    def withdraw(self, wanted: Callable[[Invitation], bool]) -> None:
        self.invitations = [it for it in self.invitations if not wanted(it)]
        self.line.wake()


Online = dict[int, Caller]  # by player, in order of arrival
