"""The columns of every list: each one's heading, and what sort of thing it holds."""

from enum import Enum, auto
from typing import NamedTuple


class Content(Enum):
    RANK = auto()
    NAME = auto()  # or several
    NUMBER = auto()
    DATE = auto()
    KEY = auto()
    TERM = auto()  # a word or two
    WORDS = auto()  # any number
    LABEL = auto()  # of a setting or a fact
    VALUE = auto()  # of one
    COMMENT = auto()  # about the cell before it, and often empty


class Column(NamedTuple):
    heading: str
    content: Content
    needs_heading: bool = False  # to be understood by itself, as every number does

    def with_heading(self, cell: object) -> str:
        """The cell's text, with its heading if it needs one, for where headings are not shown."""
        if isinstance(cell, tuple):
            return ", ".join(cell)
        if cell == "" or not (self.needs_heading or self.content is Content.NUMBER):
            return str(cell)
        colon = ":" if isinstance(cell, str) and cell[0].isalpha() else ""
        return f"{self.heading.lower()}{colon} {cell}".strip()


RANK, PLACE = Column("Rank", Content.RANK), Column("Place", Content.RANK)
POSITION, KEY = Column("", Content.RANK), Column("", Content.KEY)

PLAYER, BOAT = Column("Player", Content.NAME), Column("Boat", Content.NAME)
WINNER, NAME = Column("Winner", Content.NAME), Column("", Content.NAME)

DATE, DAY = Column("Date", Content.DATE), Column("Day", Content.DATE)
MONTH = Column("Month", Content.DATE)

SCORE, TOTAL = Column("Score", Content.NUMBER), Column("Total", Content.NUMBER)
AVERAGE, BEST = Column("Average", Content.NUMBER), Column("Best", Content.NUMBER)
GAMES, PLAYERS = Column("Games", Content.NUMBER), Column("Players", Content.NUMBER)
POINTS, RACES = Column("Points", Content.NUMBER), Column("Races", Content.NUMBER)
RATING, STREAK = Column("Rating", Content.NUMBER), Column("Days", Content.NUMBER)
WON, DRAWN = Column("Won", Content.NUMBER), Column("Drawn", Content.NUMBER)
LOST, NUMBER = Column("Lost", Content.NUMBER), Column("", Content.NUMBER)
GIVEN_AWAY = Column("Given away", Content.NUMBER)
GIVEN_AWAY_A_GAME = Column("Points given away a game", Content.NUMBER)
ACTUAL, PERFECT = Column("Actual", Content.NUMBER), Column("Perfect", Content.NUMBER)
MARGIN = Column("Margin", Content.NUMBER)

BOARD, FINISH = Column("Board", Content.TERM), Column("Place", Content.TERM)
MODE, RULES = Column("Game", Content.TERM), Column("Rules", Content.TERM)
LADDER, FLEET_BOT = Column("Scores", Content.TERM), Column("The fleet", Content.TERM)
TERM = Column("", Content.TERM)

RESULT, WINNING_BOARD = Column("Result", Content.WORDS), Column("Best board", Content.WORDS)
NEWEST_FIRST, TEXT = Column("The newest first", Content.WORDS), Column("", Content.WORDS)
COMMENT = Column("", Content.COMMENT)
