"""A profile's scores and boxes, beside perfect play's, under one ruleset at a time."""

from collections import deque

from doorserver.model.careers import CARDS, FIVE_ALIKES, Career
from doorserver.model.par import AVERAGES, BONUS, EXTRA, par_of
from doorserver.pages import columns
from doorserver.pages.blocks import Chart, Item, Paragraph, Row, Rows
from doorserver.pages.columns import Column, Content
from doorserver.pages.keys import key
from doorserver.rules.rulesets import RULESETS, Ruleset
from doorserver.screens.widgets.pager import Tab, listed
from doorserver.screens.wording import tenths

_UNKNOWN = "-"
_NO_SCORES = Paragraph(
    "No scores under these rules yet. Each game that is finished with no hints is counted and"
    " charted here. A daily game is added when its day is over."
)


def figure_tabs(career: Career, usual: Ruleset) -> list[Tab[Item]]:
    """They open at the rules that the player has played most, or else at the usual ones."""

    def precedence(rules: Ruleset) -> tuple[int, bool]:
        return career.sums.get(rules.id, {}).get(CARDS, 0), rules is usual

    order = deque(sorted(RULESETS.values(), key=precedence, reverse=True))

    async def next_rules() -> None:
        order.rotate(-1)

    extras = {key("R", "rules"): next_rules}
    return [
        Tab("Scores", listed(lambda: _scores(career, order[0])), lambda _, it: it, extras=extras),
        Tab("Boxes", listed(lambda: _boxes(career, order[0])), lambda _, it: it, extras=extras),
    ]


def _scores(career: Career, rules: Ruleset) -> list[Item]:
    sums, scores = career.sums.get(rules.id, {}), career.scores.get(rules.id, ())
    cards = sums.get(CARDS, 0)
    points = sum(sums.get(name, 0) for name in AVERAGES[rules.id])
    average = tenths(points / cards) if cards else _UNKNOWN
    rows = [Row(("Games", cards, "")), Row(("Average", average, tenths(par_of(rules))))]
    if rules.bonus:
        rate = f"{sums[BONUS] / rules.bonus / cards:.0%}" if cards else _UNKNOWN
        rows.append(Row(("Bonus rate", rate, f"{AVERAGES[rules.id][BONUS] / rules.bonus:.0%}")))
    rows.append(Row(("Five alikes", sums.get(FIVE_ALIKES, 0), "")))
    table = Rows((_named_for(rules), columns.ACTUAL, columns.PERFECT), tuple(rows))
    return [table, Chart(tuple(scores), par_of(rules)) if scores else _NO_SCORES]


def _boxes(career: Career, rules: Ruleset) -> list[Item]:
    sums = career.sums.get(rules.id, {})
    labels = {box.id: box.label for box in rules.boxes} | {BONUS: "Bonus", EXTRA: "Extra"}
    rows = []
    for name, par in AVERAGES[rules.id].items():
        if CARDS in sums:
            average = sums[name] / sums[CARDS]
            gap = f"{round(average, 1) - round(par, 1):+.1f}"
            rows.append(Row((labels[name], tenths(average), tenths(par), gap)))
        else:
            rows.append(Row((labels[name], _UNKNOWN, tenths(par), "")))
    return [
        Rows((_named_for(rules), columns.AVERAGE, columns.PERFECT, columns.MARGIN), tuple(rows))
    ]


def _named_for(rules: Ruleset) -> Column:
    return Column(f"{rules.id} rules", Content.TERM)
