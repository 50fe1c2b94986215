"""The short table of high scores that several pages show."""

from doorserver.hall.hall import Hall
from doorserver.pages.blocks import TopScores


def top_scores(hall: Hall, ladder: str, new_game: str = "") -> TopScores:
    return TopScores(hall.records.top[ladder], hall.config.game.top_scores, ladder, new_game)
