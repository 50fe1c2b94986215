"""Phrases, keys and blocks that several screens share."""

from typing import TYPE_CHECKING

from doorserver.hall.hall import Hall
from doorserver.model.games import Person, Setup
from doorserver.model.modes import Ladder
from doorserver.pages.blocks import TopScores
from doorserver.pages.keys import key
from doorserver.pages.table import Suggestion
from doorserver.rules.game import Game
from doorserver.rules.rulesets import ROLLS
from doorserver.text import spaced

if TYPE_CHECKING:
    from doorserver.solver.advice import Choice

TAKE_HANDLE = key(
    "A", "take a handle", help="For a guest: take a handle, and keep your games and scores"
)


def round_words(game: Game) -> str:
    return f"Round {game.round} of {len(game.rules.boxes)}"


def roll_words(game: Game, by_face: bool = False) -> str:
    dice = sorted(game.dice) if by_face else game.dice
    return f"Roll {game.rolls} of {ROLLS}: {spaced(dice)}"


def suggestion_of(choice: "Choice", game: Game) -> Suggestion:
    return Suggestion(choice.words(game), choice.value, choice.held(game.dice), choice.box)


def why_no_score(setup: Setup, game: Game, seat: int) -> str:
    """Why a finished card that might have entered the high scores has not; otherwise empty."""
    if setup.terms.mode.ladder is Ladder.NONE or not game.cards[seat].complete:
        return ""
    if isinstance(setup.seats[seat], Person) and seat in game.hinted:
        return "Not in the high scores: a hint was taken."
    return ""


def tenths(points: float | None) -> str:
    return "" if points is None else f"{points:.1f}"


def top_scores(hall: Hall, ladder: str, new_game: str = "") -> TopScores:
    return TopScores(hall.records.top[ladder], hall.config.game.top_scores, ladder, new_game)
