"""The solver's tables, built once for a whole run."""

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
    return directory
