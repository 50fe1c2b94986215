"""The columns of every list: each one's heading, and what sort of thing it holds."""

from enum import Enum, auto

from attrs import frozen


class Holds(Enum):
    RANK = auto()
    NAME = auto()  # or several
    NUMBER = auto()
    DATE = auto()
    KEY = auto()
    TERM = auto()  # a word or two
    WORDS = auto()  # any number, so it comes last
    ASIDE = auto()  # about the cell before it, and often empty


@frozen(eq=False)
class Column:
    heading: str
    holds: Holds


# High scores
RANK = Column("Rank", Holds.RANK)
PLAYER = Column("Player", Holds.NAME)
SCORE = Column("Score", Holds.NUMBER)
SCORED_ON = Column("Date", Holds.DATE)
MONTH = Column("Month", Holds.DATE)

# Skill, ratings and boards
GIVEN_AWAY_A_GAME = Column("Points given away a game", Holds.NUMBER)
REVIEWED = Column("Games", Holds.NUMBER)
SO_FAR = Column("", Holds.ASIDE)
POSITION = Column("", Holds.RANK)
RATING = Column("Rating", Holds.NUMBER)
WON = Column("Won", Holds.NUMBER)
DRAWN = Column("Drawn", Holds.NUMBER)
LOST = Column("Lost", Holds.NUMBER)
BOARD = Column("Board", Holds.TERM)
PLAYERS = Column("Players", Holds.NUMBER)
GAMES = Column("Games", Holds.NUMBER)
AVERAGE = Column("Average", Holds.NUMBER)
BEST = Column("Best", Holds.NUMBER)

# The daily game
DAILY_RANK = Column("Rank", Holds.RANK)
DAY = Column("Day", Holds.DATE)
DAILY_GIVEN_AWAY = Column("Given away", Holds.NUMBER)
STREAK = Column("Days", Holds.NUMBER)
BEST_STREAK = Column("Best", Holds.NUMBER)

# A profile
FACT = Column("", Holds.TERM)
VALUE = Column("", Holds.WORDS)
CAVEAT = Column("", Holds.ASIDE)
LADDER = Column("Scores", Holds.TERM)
CARDS = Column("Games", Holds.NUMBER)
BEST_CARD = Column("Best", Holds.NUMBER)
GIVEN_AWAY = Column("Given away", Holds.NUMBER)
DATE = Column("Date", Holds.DATE)
MODE = Column("Game", Holds.TERM)
RULES = Column("Rules", Holds.TERM)
TOTAL = Column("Total", Holds.NUMBER)
RESULT = Column("Result", Holds.WORDS)

# Who is on, and what they are playing
CALLER = Column("", Holds.NAME)
CALLER_RATING = Column("", Holds.NUMBER)
WHEREABOUTS = Column("", Holds.ASIDE)
SEATED = Column("", Holds.NAME)
TABLE_RULES = Column("", Holds.TERM)
CALL = Column("", Holds.ASIDE)
NEWEST_FIRST = Column("The newest first", Holds.WORDS)

# Help
KEY = Column("", Holds.KEY)
LETTER = Column("", Holds.KEY)
BOX = Column("", Holds.TERM)
TEXT = Column("", Holds.WORDS)
