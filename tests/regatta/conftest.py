import pytest

from doorserver.hall.coach import Coach
from tests.regatta.sailing import FLEET_SCORES


@pytest.fixture
def known_fleet(monkeypatch):
    async def total_alone(self, level, rules, cup):
        return FLEET_SCORES[level]

    monkeypatch.setattr(Coach, "total_alone", total_alone)
