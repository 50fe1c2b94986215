"""Players: who they are, how they are rated, what they prefer, and how they call."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol

from attrs import field, frozen

UTF8, CP437, ASCII = "utf-8", "cp437", "ascii"
PLAIN = "plain"  # chosen like a charset: lines in ASCII, with no escape codes at all
PETSCII = "petscii"  # never chosen: a Commodore is known by how it calls
AUTO = "auto"
CHARSET_CHOICES = {UTF8: "UTF-8", CP437: "CP437", ASCII: "ASCII", PLAIN: "plain text, in lines"}
OWN_REALM = ""  # of this server's own accounts; any other realm is a board's tag
GUEST_REALM = "guest"  # which no tag can be, as a tag is in capitals
START_RATING = 1500
PROVISIONAL = 5  # games; an index of the store has it too
RATED_A_DAY = 3  # games between the same two players
BOT_SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.3, "instant": 0.0}  # times the usual pause


class Rating(NamedTuple):
    value: float = START_RATING
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL

    def __str__(self) -> str:
        return f"{self.value:.0f}" if self.games else ""


class RatingChange(NamedTuple):
    before: Rating
    after: Rating

    @property
    def points(self) -> int:
        return round(self.after.value) - round(self.before.value)


@frozen
class Options:
    charset: str = AUTO
    lines: bool = False  # sentences in place of a screen, as for a screen reader
    c128: bool = False  # their Commodore has 80 columns
    colour: bool = True
    mouse: bool = True
    bell: bool = True
    controls: str = "modern"
    rules: str = ""  # empty for the board's own default
    hot_keys: bool = False  # a command's letter acts with no Enter
    first_roll: bool = False  # is made for them
    by_face: bool = False  # dice are shown sorted, and a digit holds one with that face
    bot_speed: str = "normal"
    taught: bool = False  # has seen the instructions


@frozen
class Player:
    id: int  # never given to another; a guest keeps theirs when they take a handle
    name: str
    realm: str = OWN_REALM
    password: str | None = field(default=None, repr=False)
    options: Options = Options()
    banned: bool = False
    last_call: float | None = None
    rating: Rating = field(factory=Rating)
    user: str | None = None  # their board's number or key for them
    sysop: bool = False  # has been granted the menu; `scope_of` says what that gives a call

    def __str__(self) -> str:
        return self.name

    @property
    def guest(self) -> bool:
        return self.realm == GUEST_REALM


Changed = Mapping[int, Player | None]  # by id, as they are now; None for one who is gone


class KnownBy(StrEnum):
    ALIAS = "alias"
    NUMBER = "number"  # and the alias, as boards give either one to a newcomer
    KEY = "key"  # which is never given to another, and outlives a rename
    NOTHING = "nothing"  # their number was forgotten, and their alias is another's too


class BoardIdentity(NamedTuple):
    """What a board says of its caller."""

    realm: str
    alias: str
    user: str | None = None
    stable: bool = False  # `user` is a key, not a number

    @property
    def known_by(self) -> KnownBy:
        if self.user is None:
            return KnownBy.ALIAS
        return KnownBy.KEY if self.stable else KnownBy.NUMBER


class LoginKeeper(Protocol):
    """A client that holds the secret of a login from one call to the next."""

    @property
    def secret(self) -> str: ...
    @property
    def guest_secret(self) -> str:
        """The secret of the last guest in any of the same browser's tabs."""

    def keep(self, secret: str) -> None: ...
    def forget_guest(self) -> None: ...


@frozen
class Call:
    """What a way in knows about its caller."""

    way: str
    address: str  # empty when a board brings the caller
    identity: BoardIdentity | None = None  # who their board says that they are
    seconds_left: float | None = None
    ssh_key: str = ""  # the fingerprint of a key that the caller has proved
    keeper: LoginKeeper | None = None
    is_sysop: bool = False  # of the board that brings them: by local mode, or by their level
    code: str = ""  # of the private table or event to which a link has invited them
    page: str = ""  # the address of a browser's page, which is shown to nobody else


def way_and_address(way: str, address: str) -> str:
    """Where a call comes from, for the sysop. One that a board brings has no address."""
    return f"{way} {address}" if address else way
