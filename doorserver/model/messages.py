"""What passes between players: talk, and challenges by post."""

from typing import NamedTuple

from attrs import frozen

from doorserver.model.games import Terms
from doorserver.names import short

TALK_LIMIT = 200  # characters


class Remark(NamedTuple):
    text: str
    name: str = ""  # empty for the game's own commentary
    player: int = 0  # below 0 for a guest, and 0 for the game itself


class WallLine(NamedTuple):
    id: int
    remark: Remark


@frozen
class Challenge:
    challenger: int
    name: str  # the challenger's
    invitee: int
    terms: Terms

    @property
    def wording(self) -> str:
        return f"{short(self.name, 16)} challenges you by post."
