"""The row numbers that the endgame carries through a maximum."""

import numpy as np
import pytest

from doorserver.solver.endgame import _tag_for, _tagged
from doorserver.solver.states import KEEPS


@pytest.mark.parametrize("endings", [1, len(KEEPS), 512, 513, 1025])
def test_the_best_keep_or_ending_is_named_whichever_it_is(endings):
    tag = _tag_for(endings)
    for rows in (len(KEEPS), endings):
        worth = 1 + np.eye(rows) / 1e9
        assert list(_tagged(worth, tag).max(axis=0) & tag) == list(range(rows))
