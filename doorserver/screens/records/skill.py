"""A profile's page on how well its player chooses: accuracy, the costliest habit, and drills."""

from collections.abc import Awaitable, Callable
from functools import partial
from statistics import fmean

from doorserver.model.careers import Career
from doorserver.model.habits import Habit
from doorserver.pages.blocks import Blocks, Chart, Fact, Facts, Heading, Item, Paragraph, Tone
from doorserver.pages.keys import key
from doorserver.screens.widgets.pager import Tab, listed

Drilling = Callable[[Habit], Awaitable[None]]

_DRILL = key("X", "drill this habit", brief="drill")
_MEANING = Paragraph(
    "Perfect choices have an accuracy of 100%, whatever the dice do. Each game that is finished"
    " with no hints counts, and a daily game when its day is over.",
    Tone.QUIET,
)


def skill_tab(career: Career, drill: Drilling | None) -> Tab[Item]:
    """`drill` is given on the caller's own."""
    extras = {_DRILL: partial(drill, career.habit)} if drill and career.habit else {}
    return Tab("Skill", listed(lambda: skill_items(career)), lambda _, it: it, extras=extras)


def skill_items(career: Career) -> list[Item]:
    games, (right, tried) = len(career.accuracy), career.drills
    accuracy = habit = "not known yet"
    if games:
        accuracy = (
            f"{fmean(career.accuracy):.0f}% in the last {f'{games} games' if games > 1 else 'game'}"
        )
        habit = "none"
    if career.habit:
        cost = career.habits[career.habit] / games
        habit = f"{career.habit.value}, which gives away {cost:.1f} points a game"
    facts = {
        "Accuracy": accuracy,
        "Costliest habit": habit,
        "Drills": f"{right} right of {tried}" if tried else "none tried",
    }
    items: list[Item] = [Facts(tuple(Fact(*it, Tone.LEAD) for it in facts.items()))]
    if games > 1:
        heading = Heading("Accuracy in %, oldest game first")
        items.append(Blocks((heading, Chart(career.accuracy, full=100))))
    return [*items, _MEANING]
