"""A drill's page: the position, the question, and then the verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from doorserver.model.drills import AS_GOOD, Drill
from doorserver.pages.actions import ROLL, Command, Marks
from doorserver.pages.keys import GO_BACK, Keys, key
from doorserver.pages.page import Page
from doorserver.pages.table import Cards, Puzzle, TableBody
from doorserver.rules.game import Game
from doorserver.screens.table import keys
from doorserver.screens.wording import roll_words, round_words, suggestion_of
from doorserver.text import counted

if TYPE_CHECKING:
    from doorserver.solver.advice import Choice

_BEST_FEW = 3
SKIP = key("Z", "skip")
GO_ON = Command("next drill")
_ANSWERED = Keys.of(key("Enter", "next drill", GO_ON, also=["N", "Z"]), GO_BACK, has_line=True)


class Answered(NamedTuple):
    chosen: Choice
    ranked: Sequence[Choice]  # every legal choice, the best first

    @property
    def cost(self) -> float:
        return self.ranked[0].value - self.chosen.value

    @property
    def right(self) -> bool:
        return self.cost < AS_GOOD


class Attempt(NamedTuple):
    """What the caller has done about a drill so far."""

    marks: Marks = Marks()
    answered: Answered | None = None


def drill_page(drill: Drill, attempt: Attempt, name: str, by_face: bool) -> Page:
    game, answered = drill.game, attempt.answered
    puzzle = _solved(drill, answered) if answered else _posed(drill)
    cards = Cards((name,), game, attempt.marks.pick, by_face=by_face, own=0)
    return Page(
        "Drill",
        TableBody(cards, puzzle, attempt.marks.held),
        _ANSWERED if answered else _keys(game, by_face),
        round_words(game),
        roll_words(game, by_face),
        moment=(drill.game, bool(answered)),
        costly=(GO_ON, ROLL),
    )


def _keys(game: Game, by_face: bool) -> Keys:
    (roll, hold, pick), unshown = keys.of_a_turn(len(game.rules.boxes), by_face)
    rest = (pick, SKIP, GO_BACK)
    bar = (roll, hold, *rest) if game.rolls_left else rest
    return Keys((roll, hold, *rest, *unshown), (bar,), has_line=True)


def _heading(drill: Drill) -> str:
    return f"Your game of {drill.slip.day}" if drill.slip else "A lesson"


def _posed(drill: Drill) -> Puzzle:
    game, slip = drill.game, drill.slip
    if slip is None:
        lead = "The obvious choice is not the best here."
    elif slip.missed:
        lead = "Here it is again."
    else:
        lead = f"You gave away {slip.cost:.1f} points here."
    if not game.rolls_left:
        return Puzzle(_heading(drill), f"{lead} No rolls are left: which box?", "")
    question = f"With {counted(game.rolls_left, 'roll')} left, hold and roll, or score a box?"
    return Puzzle(_heading(drill), f"{lead} {question}", f"ROLL #{game.rolls + 1}")


def _solved(drill: Drill, answered: Answered) -> Puzzle:
    game, shown = drill.game, list(answered.ranked[:_BEST_FEW])
    if answered.chosen not in shown:
        shown.append(answered.chosen)
    answers = tuple(suggestion_of(it, game) for it in shown)
    own = shown.index(answered.chosen)
    return Puzzle(_heading(drill), _verdict(drill, answered), "", answers, own)


def _verdict(drill: Drill, answered: Answered) -> str:
    if not answered.right:
        reason = _reason(drill.game, answered.ranked[0], answered.chosen)
        again = "It will come back." if drill.slip else ""
        return " ".join(filter(None, (f"That gives away {answered.cost:.1f}.", reason, again)))
    praise = "Right!" if answered.chosen == answered.ranked[0] else "Right: as good as the best."
    if drill.slip is None:
        return praise
    left = drill.waiting - 1
    return f"{praise} That one is done, and {f'{left} more to go' if left else 'it was your last'}."


def _reason(game: Game, best: Choice, chosen: Choice) -> str:
    """Only what the two choices themselves show."""
    if not chosen.box:
        return "Rolling again risks more than it can win." if best.box else ""
    if not best.box:
        return "Another roll is worth more than those points."
    if game.options[chosen.box] <= game.options[best.box]:
        return ""
    return "Fewer points now leave more to come."
