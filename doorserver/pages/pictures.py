"""The bodies that are only for show: the pictures on the way in and on the way out."""

from enum import Enum, auto
from typing import NamedTuple


class Passage(Enum):
    ARRIVING = auto()
    LEAVING = auto()


class PictureBody(NamedTuple):
    passage: Passage
    greeting: str
    board: str  # its name
