"""The columns of every list: each one's heading, and what sort of thing it holds."""

from enum import Enum, auto

from attrs import frozen


class Content(Enum):
    RANK = auto()
    NAME = auto()  # or several
    NUMBER = auto()
    DATE = auto()
    KEY = auto()
    TERM = auto()  # a word or two
    WORDS = auto()  # any number, so it comes last
    COMMENT = auto()  # about the cell before it, and often empty


@frozen(eq=False)
class Column:
    heading: str
    content: Content


# High scores
RANK = Column("Rank", Content.RANK)
PLAYER = Column("Player", Content.NAME)
SCORE = Column("Score", Content.NUMBER)
DATE = Column("Date", Content.DATE)
MONTH = Column("Month", Content.DATE)

# Skill, ratings and boards
GIVEN_AWAY_A_GAME = Column("Points given away a game", Content.NUMBER)
REVIEWED = Column("Games", Content.NUMBER)
SO_FAR = Column("", Content.COMMENT)
POSITION = Column("", Content.RANK)
RATING = Column("Rating", Content.NUMBER)
WON = Column("Won", Content.NUMBER)
DRAWN = Column("Drawn", Content.NUMBER)
LOST = Column("Lost", Content.NUMBER)
BOARD = Column("Board", Content.TERM)
PLAYERS = Column("Players", Content.NUMBER)
GAMES = Column("Games", Content.NUMBER)
AVERAGE = Column("Average", Content.NUMBER)
BEST = Column("Best", Content.NUMBER)

# The daily game
DAILY_RANK = Column("Rank", Content.RANK)
DAY = Column("Day", Content.DATE)
DAILY_GIVEN_AWAY = Column("Given away", Content.NUMBER)
STREAK = Column("Days", Content.NUMBER)
BEST_STREAK = Column("Best", Content.NUMBER)

# The Regatta
PLACE = Column("Place", Content.RANK)
BOAT = Column("Boat", Content.NAME)
POINTS = Column("Points", Content.NUMBER)
RACES = Column("Races", Content.NUMBER)
RACE_SCORE = Column("Score", Content.NUMBER)
YOU = Column("", Content.COMMENT)
FINISH = Column("Place", Content.TERM)
WINNER = Column("Winner", Content.NAME)
WINNING_BOARD = Column("Best board", Content.WORDS)
FLEET_BOT = Column("The fleet", Content.TERM)
MANNER = Column("", Content.WORDS)

# A profile
FACT = Column("", Content.TERM)
VALUE = Column("", Content.WORDS)
CAVEAT = Column("", Content.COMMENT)
LADDER = Column("Scores", Content.TERM)
CARDS = Column("Games", Content.NUMBER)
BEST_CARD = Column("Best", Content.NUMBER)
GIVEN_AWAY = Column("Given away", Content.NUMBER)
MODE = Column("Game", Content.TERM)
RULES = Column("Rules", Content.TERM)
TOTAL = Column("Total", Content.NUMBER)
RESULT = Column("Result", Content.WORDS)
ACTUAL = Column("Actual", Content.NUMBER)
BOX_AVERAGE = Column("Average", Content.NUMBER)
PERFECT = Column("Perfect", Content.NUMBER)
MARGIN = Column("Margin", Content.NUMBER)

# Who is on, and what they are playing
CALLER = Column("", Content.NAME)
CALLER_RATING = Column("", Content.NUMBER)
WHEREABOUTS = Column("", Content.COMMENT)
SEATED = Column("", Content.NAME)
TABLE_RULES = Column("", Content.TERM)
WANTS = Column("", Content.COMMENT)
NEWEST_FIRST = Column("The newest first", Content.WORDS)

# The sysop's menu
ACCOUNT = Column("", Content.NAME)
STANDING = Column("", Content.WORDS)

# Help
KEY = Column("", Content.KEY)
LETTER = Column("", Content.KEY)
BOX = Column("", Content.TERM)
TEXT = Column("", Content.WORDS)
