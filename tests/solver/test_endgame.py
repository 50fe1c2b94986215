"""The row numbers that the endgame carries through a maximum."""

import numpy as np
import pytest
from attrs import evolve

from doorserver.rules.rulesets import YACHTZEE
from doorserver.solver.endgame import _TAG, _tagged
from doorserver.solver.lattice import KEEPS
from doorserver.solver.states import Space


def assert_each_row_is_named_when_it_is_best(rows):
    worth = 1 + np.eye(rows) / 1e9
    assert list(_tagged(worth).max(axis=0) & _TAG) == list(range(rows))


def test_the_best_keep_is_named_whichever_it_is():
    assert_each_row_is_named_when_it_is_best(len(KEEPS))


def test_the_best_ending_is_named_on_a_card_of_fifteen_boxes():
    # Of the boxes that there are, this one scores in the most ways, and jokers add to them.
    sums = [evolve(YACHTZEE.box("three_kind"), id=f"sum{number}") for number in range(8)]
    rules = evolve(YACHTZEE, boxes=(*YACHTZEE.boxes[:6], YACHTZEE.box("five_kind"), *sums))
    assert len(rules.boxes) == 15
    assert_each_row_is_named_when_it_is_best(len(Space(rules).endings))


def test_more_rows_than_can_be_numbered_are_refused():
    assert_each_row_is_named_when_it_is_best(_TAG + 1)
    with pytest.raises(ValueError, match="too many"):
        _tagged(np.ones((_TAG + 2, 1)))
