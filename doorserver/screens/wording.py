"""Phrases that several screens use."""

from typing import TYPE_CHECKING

from doorserver.model.games import Setup
from doorserver.model.modes import Ladder
from doorserver.model.seats import Person
from doorserver.pages.table import Suggestion
from doorserver.rules.game import Game
from doorserver.rules.rulesets import ROLLS
from doorserver.text import spaced

if TYPE_CHECKING:
    from doorserver.solver.advice import Choice


def round_words(game: Game) -> str:
    return f"Round {game.round} of {len(game.rules.boxes)}"


def roll_words(game: Game, by_face: bool = False) -> str:
    dice = sorted(game.dice) if by_face else game.dice
    return f"Roll {game.rolls} of {ROLLS}: {spaced(dice)}"


def suggestion_of(choice: "Choice", game: Game) -> Suggestion:
    return Suggestion(choice.words(game), choice.value, choice.held(game.dice), choice.box)


def why_no_score(setup: Setup, game: Game, seat: int) -> str:
    """If a finished card that might have entered the high scores has not."""
    if setup.terms.mode.ladder is Ladder.NONE or not game.cards[seat].complete:
        return ""
    if isinstance(setup.seats[seat], Person) and seat in game.hinted:
        return "Not in the high scores: a hint was taken."
    return ""


def tenths(points: float | None) -> str:
    return "" if points is None else f"{points:.1f}"
