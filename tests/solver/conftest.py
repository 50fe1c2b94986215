"""The tables, loaded once."""

import pytest

from doorserver.rules.rulesets import RULESETS


@pytest.fixture(scope="session")
def tables(solved):
    from doorserver.solver.tables import load

    return {name: load(rules, solved) for name, rules in RULESETS.items()}
