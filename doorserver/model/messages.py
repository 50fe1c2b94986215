"""What passes between players: talk, and challenges by post."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import frozen

from doorserver.model.games import Terms
from doorserver.model.players import Changed
from doorserver.names import short

TALK_LIMIT = 200  # characters


class Remark(NamedTuple):
    text: str
    name: str = ""  # empty for the game's own commentary
    player: int = 0  # 0 for the game itself


def renamed(remarks: Iterable[Remark], changed: Changed) -> Iterator[Remark]:
    """Under their speakers' new names, and without those of players who are gone."""
    for remark in remarks:
        if remark.player not in changed:
            yield remark
        elif speaker := changed[remark.player]:
            yield remark if remark.name == speaker.name else remark._replace(name=speaker.name)


class WallLine(NamedTuple):
    id: int
    remark: Remark

    @property
    def speaker(self) -> str:
        return self.remark.name or "the sysop"


@frozen
class Challenge:
    challenger: int
    name: str  # the challenger's
    invitee: int
    terms: Terms

    @property
    def wording(self) -> str:
        return f"{short(self.name, 16)} challenges you by post."
