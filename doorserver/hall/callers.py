"""A caller who has logged in, as the hall knows them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from attrs import Factory, define

from doorserver.hall.table import Table
from doorserver.model.games import Terms
from doorserver.model.messages import Challenge, Remark
from doorserver.model.news import NewsItem
from doorserver.model.players import Player

if TYPE_CHECKING:
    from doorserver.hall.offer import Offer

CALLED_AGAIN = "You have called in again elsewhere, so this call is over."


class Connection(Protocol):
    """What the hall can do to a caller's connection."""

    def wake(self) -> None: ...
    def ring(self) -> None: ...
    def tell(self, notice: str) -> None: ...
    def mention(self, notice: str, item: int = 0) -> None: ...
    def end(self, farewell: str) -> None: ...
    def cut_off(self, reason: str) -> None: ...


class Invitation(Protocol):
    @property
    def challenger(self) -> int: ...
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
    away: bool = False  # their line has gone quiet, and may yet come back
    invitations: list[Invitation] = Factory(list)  # not yet answered, the newest first
    challenges: Sequence[Challenge] = ()  # by post, to this caller
    challenged: dict[int, str] = Factory(dict)  # by post, and yet to answer: each name, by id
    news: tuple[NewsItem, ...] = ()  # that their lobby lists until they hang up; the newest first
    table_news: tuple[NewsItem, ...] = ()  # that the table at which they sit is showing
    told: frozenset[int] = frozenset()  # items that have reached their screen in this call
    ignored: frozenset[int] = frozenset()
    last_daily: str = ""  # the day of the last daily game that they began
    held: "Offer | None" = None  # where they keep a seat, while they do something else
    lost_a_seat: bool = False  # and has been told so, since they last took one
    guest_tables: list[Table] = Factory(list)  # all of a guest's, finished too; the oldest first

    @property
    def whereabouts(self) -> str:
        return "away" if self.away else self.doing

    def hears(self, remarks: tuple[Remark, ...]) -> tuple[Remark, ...]:
        if not self.ignored:
            return remarks
        return tuple(remark for remark in remarks if remark.player not in self.ignored)

    def invite(self, invitation: Invitation) -> None:
        self.invitations.insert(0, invitation)
        self.connection.ring()
        self.connection.tell("")  # a notice would cover it

    def tell_of_lost_seat(self, notice: str) -> None:
        self.lost_a_seat = True
        self.connection.tell(notice)

    def took_a_seat(self) -> None:
        if self.lost_a_seat:
            self.lost_a_seat = False
            self.connection.tell("")  # or it would seem to be about this one

    def withdraw(self, wanted: Callable[[Invitation], bool]) -> None:
        self.invitations = [it for it in self.invitations if not wanted(it)]
        self.connection.wake()


Online = dict[int, Caller]  # by player, in order of arrival
