"""Phrases that several screens use."""

from typing import TYPE_CHECKING

from doorserver.rules.game import Game
from doorserver.rules.rulesets import ROLLS, Ruleset
from doorserver.text import counted

if TYPE_CHECKING:
    from doorserver.solver.advice import Choice

DAY_SECONDS = 24 * 3600


def clock_words(seconds: int) -> str:
    for size, unit in ((DAY_SECONDS, "day"), (3600, "hour"), (60, "minute"), (1, "second")):
        if seconds and not seconds % size:
            return f"{counted(seconds // size, unit)} a turn"
    return "no clock"


def round_words(game: Game) -> str:
    return f"Round {game.round} of {len(game.rules.boxes)}"


def roll_words(game: Game) -> str:
    return f"Roll {game.rolls} of {ROLLS}: {' '.join(map(str, game.dice))}"


def choice_words(choice: "Choice", rules: Ruleset) -> str:
    if choice.box:
        return f"score {rules.box(choice.box).label}"
    return f"keep {' '.join(map(str, choice.keep))}" if choice.keep else "roll all five"


def tenths(points: float | None) -> str:
    return "" if points is None else f"{points:.1f}"
