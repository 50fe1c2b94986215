"""The columns of the Regatta's lists."""

from doorserver.pages.columns import Column, Content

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
