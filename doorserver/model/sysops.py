"""What sysops deal with: who has their menu, how far it reaches, and a hub's member boards."""

from typing import NamedTuple

from attrs import frozen

from doorserver.model.players import OWN_REALM, Call, Player

HUB_WAY = "hub"

_HOME_WAYS = ("door", "local")  # which only programs on the server's own machine can use


@frozen
class SysopScope:
    """Whom a sysop may see, and act on."""

    realm: str | None = None  # for another board's sysop, its tag

    @property
    def is_full(self) -> bool:
        return self.realm is None

    def covers(self, player: Player) -> bool:
        return self.is_full or player.realm == self.realm


def scope_of(call: Call, player: Player) -> SysopScope | None:
    """How far the sysop's menu reaches for this caller; None if they may not use it."""
    if player.banned or not (call.is_sysop or _holds_a_grant(call, player)):
        return None
    if call.way in _HOME_WAYS:
        return SysopScope()
    if call.identity:
        return SysopScope(call.identity.realm)
    return SysopScope() if call.address else None


def can_hold_a_grant(player: Player) -> bool:
    """Whether the player is known by more than an alias, which a board may give to a newcomer."""
    return player.realm == OWN_REALM or player.user is not None


def _holds_a_grant(call: Call, player: Player) -> bool:
    """Whether a grant applies. A call with only an alias plays as a numbered user, without it."""
    is_proved = call.identity is None or call.identity.user == player.user
    return player.sysop and can_hold_a_grant(player) and is_proved


class OnLine(NamedTuple):
    """A player's call."""

    way: str
    address: str  # empty if there is none to be told
    doing: str
    minutes: int


class PlayerDetails(NamedTuple):
    player: Player
    games: int  # finished or under way
    call: OnLine | None  # None if they are not on


class StoredScore(NamedTuple):
    """A high score, or a champion's that was kept at a reset."""

    game: int  # its number
    seat: int
    player: int
    name: str
    score: int
    ladder: str
    day: str


class Member(NamedTuple):
    """A board that is invited to this hub."""

    tag: str
    secret: str  # its hash
    certificate: str  # the fingerprint that its invitation pins
    invited: float
    last_call: float | None = None
    shut_out: bool = False
