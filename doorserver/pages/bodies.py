"""The simpler bodies of a page."""

from pathlib import Path
from typing import NamedTuple

from doorserver.model.messages import Remark
from doorserver.model.rows import Entry, Overview
from doorserver.pages.keys import Key


class TopScores(NamedTuple):
    entries: tuple[Entry, ...]
    places: int  # of which some may be empty
    ladder: str
    new_game: str = ""  # the id of a game whose entries are marked

    @property
    def title(self) -> str:
        return f"Top {self.places}, {self.ladder}"


class Option(NamedTuple):
    """A line that has a key of its own, whose label begins it."""

    key: Key
    text: str


class Definition(NamedTuple):
    term: str  # may be empty
    meaning: str


class FormBody(NamedTuple):
    settings: tuple[Option, ...]  # each with its value
    about: tuple[Definition, ...]
    portraits: tuple[str, ...] = ()  # if it is about bots, the level of each


class MenuBody(NamedTuple):
    """Things to do, under the facts of whoever they would be done to."""

    choices: tuple[Option, ...]  # each with what it does
    facts: tuple[Definition, ...] = ()


class Place(NamedTuple):
    label: str
    text: str
    taken: bool = True  # and so the text is a name


class SeatsBody(NamedTuple):
    """A table that is filling."""

    heading: str
    places: tuple[Place, ...]
    advice: str = ""
    options: tuple[Option, ...] = ()  # which the advice introduces
    portraits: tuple[str, ...] = ()  # the options are bots, and these are their levels
    talk: tuple[Remark, ...] = ()  # the lobby's, oldest first


class NamesBody(NamedTuple):
    """Two lists of players. Each name answers the page's prompt."""

    online: tuple[str, ...]
    lately: tuple[str, ...]


class MessageBody(NamedTuple):
    lead: str
    details: tuple[str, ...]
    sample: str = ""  # characters for the caller to look at
    progress: float | None = None  # from 0 to 1


class TitleBody(NamedTuple):
    board: str
    motd: str
    art: Path | None  # the sysop's, in place of the game's own picture
    top: TopScores
    overview: Overview
    offers_charsets: bool  # Tab tries the next


class ArtBody(NamedTuple):
    """The sysop's art, by itself."""

    path: Path
