"""The solver's tables, built once for a whole run."""

from functools import cache

import pytest
from filelock import FileLock

from doorserver.rules.rulesets import RULESETS
from doorserver.solver.build import use_one_thread

use_one_thread()


@pytest.fixture(scope="session")
def solved(request, tmp_path_factory):
    """A directory holding the tables of all four rulesets. Copy it to change it."""
    from doorserver.solver.tables import build, load

    root = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):
        root = root.parent  # each xdist worker has a directory of its own within the run's
    directory = root / "solved" / "solver"
    with FileLock(root / "solved.lock"):
        for rules in RULESETS.values():
            if load(rules, directory) is None:
                build(rules, directory, lambda fraction: None)
    load_once = cache(load)

    def load_shared(rules, place):
        """Or each of thousands of boards would read 30 MB, and leave it to the collector."""
        return load_once(rules, directory) if place.resolve() == directory else load(rules, place)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("doorserver.solver.tables.load", load_shared)
        yield directory
