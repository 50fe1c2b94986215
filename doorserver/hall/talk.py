"""A line of talk, or of commentary."""

from typing import NamedTuple

TALK_LIMIT = 200  # characters


class Remark(NamedTuple):
    text: str
    name: str = ""  # empty for the game's own commentary
    player: int = 0
