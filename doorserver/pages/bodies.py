"""The bodies that are mostly a picture."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from doorserver.model.rows import Overview
from doorserver.pages.blocks import TopScores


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
