"""The averages that a profile calls perfect play's are the solver's."""

import pytest

from doorserver.model.par import AVERAGES, BONUS, EXTRA, par_of
from doorserver.rules.rulesets import CLASSIC, RULESETS
from doorserver.solver.tables import load
from tools.par import averages


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_the_boxes_add_up_to_the_solvers_par(rules, solved):
    paid = [name for name, points in ((BONUS, rules.bonus), (EXTRA, rules.extra)) if points]
    assert list(AVERAGES[rules.id]) == [*rules.index, *paid]
    assert par_of(rules) == pytest.approx(load(rules, solved).par, abs=0.005)


def test_the_tool_gives_the_figures_that_are_kept(solved):
    values = load(CLASSIC, solved)
    assert averages(values.space, values.future) == pytest.approx(AVERAGES["classic"], abs=0.02)
