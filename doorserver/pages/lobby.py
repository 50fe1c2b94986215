"""The lobby's body."""

from typing import NamedTuple

from doorserver.model.messages import Challenge, Remark
from doorserver.model.rows import OpenTable, Overview
from doorserver.pages.actions import Action
from doorserver.pages.bodies import TopScores

NUMBERED_GAMES, NUMBERED_TABLES = 4, 5  # one digit for each


class OwnGame(NamedTuple):
    """An unfinished game, or a challenge that has had no answer."""

    about: str
    wants: str  # what it wants of the caller, if anything
    target: str | Challenge | int  # a game's id, a challenge, or a player who has been challenged


class Headline(NamedTuple):
    text: str
    action: Action | None = None  # if it asks something of the caller
    item: int = 0  # its id, if it is news


class LobbyBody(NamedTuple):
    motd: str
    overview: Overview
    games: tuple[OwnGame, ...]
    news: tuple[Headline, ...]
    wall: tuple[Remark, ...]
    top: TopScores

    @property
    def numbered(self) -> tuple[OwnGame | OpenTable, ...]:
        """A caller's own games come first, so that no stranger's table can take their keys."""
        return *self.games[:NUMBERED_GAMES], *self.overview.tables[:NUMBERED_TABLES]
