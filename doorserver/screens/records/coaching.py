"""The coach's words on a finished game: its grades, and how it was won."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from doorserver.model.coaching import Grade, percent
from doorserver.model.names import short_apart
from doorserver.pages.blocks import Graph
from doorserver.text import counted

if TYPE_CHECKING:
    from doorserver.solver.review import Contest, Decision, Review, TurningPoint


def verdict_on(decision: Decision) -> str:
    """A decision's grade, and what was better."""
    grade, better = decision.grade, decision.best.words(decision.game)
    if grade is Grade.BEST:
        return "Nothing was better."
    if grade is Grade.GAMBLE:
        ours, theirs = map(percent, decision.wins)
        rise = "a little" if ours == theirs else f"from {theirs} to {ours}"
        return (
            f"A good gamble: it raised the chance to win {rise}."
            f" For points: {better}, worth {decision.cost:.1f} more."
        )
    lead = "Fine. A little better" if grade is Grade.FINE else f"A {grade.value}. Better"
    return f"{lead}: {better}, worth {decision.cost:.1f} more."


def grades_of(review: Review) -> str:
    """How many choices had each grade, such as "28 best, 4 fine, 2 slips"."""
    counts = Counter(decision.grade for decision in review.decisions)
    adjectives = (Grade.BEST, Grade.FINE)
    return ", ".join(
        f"{counts[grade]} {grade.value}"
        if grade in adjectives
        else counted(counts[grade], grade.value)
        for grade in Grade
        if counts[grade]
    )


def graph_of(contest: Contest, whole_names: Sequence[str], seat: int) -> Graph:
    names, point = tuple(short_apart(whole_names, 16)), contest.turning_point
    if point is None:
        return Graph(names, contest.chances, seat, 0, "")
    story = f"{_course(contest, names, point)} {_turning_point(contest, names, point)}"
    return Graph(names, contest.chances, seat, point.turn, story)


def _course(contest: Contest, names: Sequence[str], point: TurningPoint) -> str:
    chances, name = [by_seat[point.winner] for by_seat in contest.chances], names[point.winner]
    result = "won" if chances[-1] == 1 else "drew"
    if percent(min(chances)) == percent(chances[0]):
        return f"{name} {result}, with a chance that never fell below {percent(chances[0])}."
    return f"{name} {result}, from a chance as low as {percent(min(chances))}."


def _turning_point(contest: Contest, names: Sequence[str], point: TurningPoint) -> str:
    around = contest.chances[point.turn - 1 : point.turn + 1]
    before, after = (percent(chances[point.winner]) for chances in around)
    name, swing = names[point.seat], f"went from {before} to {after}"
    if point.seat != point.winner:
        swing = f"{names[point.winner]} {swing}"
    if not (decision := point.decision):
        return f"The turning point was when {name} left: {swing}."
    game, box = decision.game, decision.chosen.box or ""
    if point.cause == "luck":
        cause = "good luck" if point.is_gain else "bad luck"
        deed = f"got {game.options[box]} in {game.rules.box(box).label}"
    else:
        cause, deed = "a choice", f"chose to {decision.chosen.words(game)}"
    return f"The turning point was {cause}: in round {game.round} {name} {deed}, and {swing}."
