"""The bodies of the lobby, the title and the pictures."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from doorserver.model.modes import Mode
from doorserver.model.news import Challenge, Remark
from doorserver.model.rows import OWN_NUMBERS, OpenTable, Overview
from doorserver.model.ships_log import Logbook
from doorserver.pages.actions import Action, Command
from doorserver.pages.blocks import TopScores
from doorserver.pages.keys import Key

NUMBERED_GAMES, NUMBERED_TABLES = len(OWN_NUMBERS), 5  # that the smallest window lists
SHIPS_LOG = Command("ship's log")  # which a click on it asks for
EMPTY_LOG = "All quiet. Records, five alikes and wins are written here, and yours could be first."


class TitleBody(NamedTuple):
    board: str
    motd: str
    art: Path | None  # the sysop's, in place of the game's own picture
    top: TopScores
    overview: Overview
    offers_charsets: bool  # Tab tries the next, or on a Commodore the other width


class ArtBody(NamedTuple):
    """The sysop's art, by itself."""

    path: Path


class Passage(Enum):
    ARRIVING = auto()
    LEAVING = auto()


class PictureBody(NamedTuple):
    passage: Passage
    greeting: str
    board: str  # its name


class Place(NamedTuple):
    """A caller's own place at a private table or an event."""

    code: str


class OwnGame(NamedTuple):
    """An unfinished game, a place, or a challenge that has had no answer."""

    about: str
    wants: str  # what it wants of the caller, if anything
    target: str | Place | Challenge | int  # the first is a game's id, the last a player challenged
    mode: Mode | None = None  # of a game


class Headline(NamedTuple):
    text: str
    action: Action | None = None  # if it asks something of the caller
    item: int = 0  # its id, if it is news


class MenuItem(NamedTuple):
    """One of the few things to do now."""

    key: Key
    state: str  # how it stands for this caller, in at most 17 cells
    inviting: bool = False  # something waits there for the caller
    sentence: str = ""  # the same for the ear, if it is worth saying


class LobbyBody(NamedTuple):
    motd: str
    overview: Overview
    games: tuple[OwnGame, ...]
    news: tuple[Headline, ...]
    wall: tuple[Remark, ...]
    top: TopScores
    menu: tuple[MenuItem, ...]
    log: Logbook
    has_called: bool = True  # before this call

    @property
    def news_heading(self) -> str:
        return "Since your last call" if self.has_called else "Your news"

    @property
    def numbered(self) -> tuple[OwnGame | OpenTable, ...]:
        """What `Open` counts in: the entries that every window shows."""
        return *self.games[:NUMBERED_GAMES], *self.overview.tables[:NUMBERED_TABLES]

    def number_of(self, row: int) -> int:
        """The number that opens an entry. Own games have numbers that no table can take."""
        entry = self.numbered[row]
        return entry.number if isinstance(entry, OpenTable) else OWN_NUMBERS[row]
